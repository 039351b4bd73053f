package frontmatter

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"skillsp/internal/change"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/rule"
)

// This file compares what a runtime parses with what the author meant. A
// runtime supplies only its parser. To find whether a defect causes a difference,
// this code repairs the other defects and parses the file again.

// YAML reads a block of YAML, and reports whether it is valid.
type YAML func(block string) (*tree.Node, bool)

// Unique also refuses a repeated key, as most parsers do.
func (yaml YAML) Unique(block string) (*tree.Node, bool) {
	root, ok := yaml(block)
	return root, ok && len(root.Duplicates()) == 0
}

func (r *File) parse(src string, meant *tree.Node) (*tree.Node, driver.Misreading) {
	if !utf8.ValidString(src) {
		if r.reader.StrictUTF8 {
			return nil, driver.Misreading{Rejected: true}
		}
		if !tree.IsUTF16(src) {
			src, _ = unicode.UTF8.NewDecoder().String(src) // it replaces bad bytes, and never fails
		}
	}
	if r.Command && !r.Doc.Front.Found {
		return nil, driver.Misreading{} // a command needs no frontmatter
	}
	fields, ok := r.reader.Parse(src, r.yaml)
	if !ok {
		return nil, driver.Misreading{Rejected: true}
	}
	if !fields.Is(tree.Map) {
		fields = nil
	}
	var h driver.Misreading
	for _, pair := range meant.Entries() {
		key := pair.Key.Text
		field, known := r.catalogue.Lookup(key)
		switch {
		case fields == meant || !known || field.Inert || h.Affects(key):
		case fields.Get(key) == nil:
			h.Lost = append(h.Lost, key)
		case !slices.Contains(r.reader.OwnFields, key) && !alike(meant.Get(key), fields.Get(key), field):
			h.Changed = append(h.Changed, key)
		}
	}
	return fields, h
}

// yaml parses a block. It reuses the document's tree if the block is the same text.
func (r *File) yaml(block string) (*tree.Node, bool) {
	front := r.Doc.Front
	if len(front.Problems) == 0 && sameBlock(block, front.Inner.In(r.Doc.Text)) {
		return front.Root, true
	}
	const long = 8 << 10 // a shorter block is not worth caching
	if len(block) < long {
		return tree.StrictYAML(block)
	}
	parsed := memo.Of(&r.File.Derived, blockKey{strings.TrimLeft(block, "\r\n")}, func() (p parsedBlock) {
		p.root, p.valid = tree.StrictYAML(block)
		return p
	})
	return parsed.root, parsed.valid
}

type blockKey struct{ block string }

type parsedBlock struct {
	root  *tree.Node
	valid bool
}

func sameBlock(a, b string) bool { return strings.TrimLeft(a, "\r\n") == strings.TrimLeft(b, "\r\n") }

// alike reports whether a value was read as meant, ignoring white space.
func alike(meant, read *tree.Node, field schema.Field) bool {
	switch {
	case read == nil || meant.Kind != read.Kind && (meant.Kind >= tree.List || field.Type.Takes(meant.Kind) && !field.Type.Takes(read.Kind)):
		return false
	case meant.Kind == tree.List:
		return slices.EqualFunc(meant.Items, read.Items, func(a, b *tree.Node) bool { return alike(a, b, schema.Field{}) })
	case meant.Kind == tree.Map:
		return !slices.ContainsFunc(meant.Pairs, func(p tree.Pair) bool {
			_, matters := nested(field, p.Key.Text)
			return (matters || field.Nested == nil) && !alike(meant.Get(p.Key.Text), read.Get(p.Key.Text), schema.Field{})
		})
	case strings.HasSuffix(read.Text, "\r") && (field.Name == "name" || field.Values != nil && !field.Open):
		return false
	default:
		return meant.Text == read.Text || text.Squeeze(meant.Text) == text.Squeeze(read.Text)
	}
}

func nested(field schema.Field, key string) (schema.Field, bool) {
	i := slices.IndexFunc(field.Nested, func(f schema.Field) bool { return f.Name == key })
	if i < 0 {
		return schema.Field{}, false
	}
	return field.Nested[i], true
}

// reject skips a file whose frontmatter the runtime cannot use.
func (r *File) reject() {
	r.fatal = true
	if r.Doc.Front.Found {
		r.Status = driver.Skipped
		return
	}
	r.Drop("", r.noFrontmatter())
}

// explain notes each defect that matters to this runtime.
func (r *File) explain(all defects) {
	blamed := r.blame(all)
	failure := r.failure(all, blamed)
	for i, d := range all.list {
		if failure.hides(d) {
			continue
		}
		note := driver.Note{Rule: d.rule, Span: d.span, Cause: d.cause, Advice: d.advice}
		if d.repair != nil && !d.title.IsZero() {
			edits := []text.Edit{*d.repair}
			if failure == &all.list[i] {
				edits = append(edits, failure.laterRepairs(all)...)
			}
			fix := change.Guess(d.title, r.Path, edits...)
			fix.Safe, fix.KeepsValues = d.safe, !d.rewrites
			note.Fixes = []change.Set{fix}
		}
		switch {
		case blamed[i].Any():
			r.noteMisreading(note, blamed[i], d.taught)
		case !d.otherwise.IsZero():
			note.Impact, note.Effect = d.otherwiseImpact, d.otherwise
			r.AddNote(note)
		}
	}
	if r.Misreading.Any() && r.Doc.Front.Found && !slices.ContainsFunc(blamed, driver.Misreading.Any) {
		first := append(slices.Concat(r.Misreading.Lost, r.Misreading.Changed), "")[0]
		r.noteMisreading(driver.Note{
			Rule: rule.YAMLMisread, Span: r.Doc.ValueSpan(first),
			Cause:  message.New("its parser does not accept the YAML as it is written"),
			Advice: message.New(`Write each field as key: "value", on one line.`),
		}, r.Misreading, false)
	}
}

// blame returns, for each defect, the misreading that it causes.
func (r *File) blame(all defects) []driver.Misreading {
	blamed := make([]driver.Misreading, len(all.list))
	if !r.Misreading.Any() || !r.Doc.Front.Found {
		return blamed
	}
	// with returns the misreading that remains when only some defects are left in.
	with := func(left func(int) bool) driver.Misreading {
		var edits []text.Edit
		for i, d := range all.list {
			if d.repair != nil && !left(i) && !slices.ContainsFunc(edits, func(e text.Edit) bool { return e.Overlaps(d.repair.Span) }) {
				edits = append(edits, *d.repair)
			}
		}
		if edits == nil {
			return r.Misreading
		}
		_, h := r.parse(text.Apply(r.Doc.Text, edits), all.meant)
		return h
	}
	beyondRepair := with(func(int) bool { return false }).Any()
	// Telling the defects apart takes a parse for each.
	const maxParsed = 100 << 10
	tooLong := len(all.list)*r.Doc.Front.End > maxParsed
	for i, d := range all.list {
		switch {
		case !beyondRepair && d.repair != nil && tooLong:
			blamed[i] = r.Misreading
		case beyondRepair && (d.masks || d.repair == nil && !d.otherwise.IsZero()):
			blamed[i] = r.Misreading
		case !beyondRepair && d.repair != nil:
			blamed[i] = with(func(j int) bool { return j == i })
		}
	}
	if beyondRepair || slices.ContainsFunc(blamed, driver.Misreading.Any) {
		return blamed
	}
	// Only a combination of defects causes the misreading. Blame each one whose repair alone ends it.
	for i := range all.list {
		if !with(func(j int) bool { return j != i }).Any() {
			blamed[i] = r.Misreading
		}
	}
	return blamed
}

// noteMisreading completes a note with what a defect does to the skill.
func (r *File) noteMisreading(note driver.Note, h driver.Misreading, taught bool) {
	note.Impact, note.Evidence = driver.Drops, r.reader.Quirks
	keys := slices.Concat(h.Lost, h.Changed)
	switch {
	case r.fatal && (h.Rejected || slices.Contains(keys, "name") || slices.Contains(keys, "description")):
		note.Effect = driver.SkipEffect
		r.Reason = note.Cause
	case h.Rejected:
		return // another defect hides the effect of this one
	case r.Fields == nil:
		note.Effect = message.New("lose every field")
		keys = slices.DeleteFunc(keys, func(key string) bool { return key == "name" })
		if len(keys) > 0 {
			note.Effect = message.New("lose every field, %s included", message.And(keys))
			note.LostKeys = keys
		}
	case len(h.Lost) > 0:
		note.Effect = message.New("lose %s", message.And(keys))
		note.LostKeys = keys
	case len(keys) > 1:
		note.Impact, note.Effect = driver.Alters, message.New("misread %s", message.And(keys))
	default:
		note.Impact = driver.Alters
		note.Effect = message.New("read %s as %s", keys[0], shown(r.Fields.Get(keys[0]), r.Doc.Front.Root.Get(keys[0])))
	}
	if len(h.Lost) > 0 && !r.Consequence.IsZero() {
		note.Effect = message.New("%s, and so %s", note.Effect, r.Consequence)
	}
	if taught {
		note.Impact = driver.Advice
	}
	if r.Status == driver.Hidden && r.Fields == nil {
		r.Reason = note.Cause
	}
	r.AddNote(note)
}

// shown describes a misread value.
func shown(read, meant *tree.Node) message.Message {
	switch {
	case read == nil || read.Kind != tree.String:
		return cmp.Or(read, &tree.Node{}).Kind.Message()
	case !meant.Is(tree.String):
		return message.New("the text %s", text.Quote(read.Text))
	}
	const tail = 40
	runes := []rune(text.Mask(read.Text))
	if len(runes) > tail && strings.HasPrefix(read.Text, text.CodePoints.Cut(meant.Text, tail/2)) {
		return text.Quote("…" + string(runes[len(runes)-tail:]))
	}
	return text.Quote(read.Text)
}
