package resolve

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

// This file compares what a runtime parses with what the author meant. A
// runtime supplies only its parser; which defect is to blame for a difference
// is found by repairing the others and parsing again.

// yamlParser reads a block of YAML, and reports whether it is valid.
type yamlParser func(block string) (*tree.Node, bool)

// unique also refuses a repeated key, as most parsers do.
func (yaml yamlParser) unique(block string) (*tree.Node, bool) {
	root, ok := yaml(block)
	return root, ok && len(root.Duplicates()) == 0
}

// harm is how a runtime's fields differ from the author's.
type harm struct {
	rejected      bool
	lost, changed []string
}

func (h harm) any() bool { return h.rejected || len(h.lost)+len(h.changed) > 0 }

func (h harm) hit(key string) bool {
	return slices.Contains(h.lost, key) || slices.Contains(h.changed, key)
}

func (r *reading) parse(src string, meant *tree.Node) (*tree.Node, harm) {
	if !utf8.ValidString(src) {
		if r.runtime.strictUTF8 {
			return nil, harm{rejected: true}
		}
		if !isUTF16(src) {
			src, _ = unicode.UTF8.NewDecoder().String(src) // it replaces, and never fails
		}
	}
	if r.command && !r.doc.Front.Found {
		return nil, harm{} // a command needs no frontmatter
	}
	fields, ok := r.runtime.parse(src, r.yaml)
	if !ok {
		return nil, harm{rejected: true}
	}
	if !fields.Is(tree.Map) {
		fields = nil
	}
	var h harm
	for _, pair := range meant.Entries() {
		key := pair.Key.Text
		switch field, known := schema.Lookup(r.runtime.Name, key); {
		case fields == meant || !known || field.Inert || h.hit(key):
		case fields.Get(key) == nil:
			h.lost = append(h.lost, key)
		case !alike(meant.Get(key), fields.Get(key), field):
			h.changed = append(h.changed, key)
		}
	}
	return fields, h
}

// yaml parses a block. An ordinary one has been parsed already.
func (r *reading) yaml(block string) (*tree.Node, bool) {
	front := r.doc.Front
	if len(front.Problems) == 0 && sameBlock(block, front.Inner.In(r.doc.Text)) {
		return front.Root, true
	}
	return tree.StrictYAML(block)
}

func sameBlock(a, b string) bool { return strings.TrimLeft(a, "\r\n") == strings.TrimLeft(b, "\r\n") }

// alike reports whether a value was read as meant, white space aside.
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
		return meant.Text == read.Text || squeeze(meant.Text) == squeeze(read.Text)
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
func (r *reading) reject() {
	r.fatal = true
	if r.doc.Front.Found {
		r.status = Skipped
		return
	}
	r.drop("", r.noFrontmatter())
}

// explain notes each defect that matters to this runtime.
func (r *reading) explain(all defects) {
	blamed := r.blame(all)
	for i, d := range all.list {
		note := Note{Kind: d.kind, Span: d.span, Cause: d.cause, Advice: d.advice}
		if d.repair != nil && d.title != "" {
			fix := change.Guess(d.title, r.path, *d.repair)
			fix.Safe = d.safe
			note.Fixes = []change.Set{fix}
		}
		switch h := blamed[i]; {
		case h.any():
			r.harmed(note, h, d.taught)
		case d.otherwise != "":
			note.Impact, note.Effect = d.otherwiseImpact, d.otherwise
			r.note(note)
		}
	}
	if r.harm.any() && r.doc.Front.Found && !slices.ContainsFunc(blamed, harm.any) {
		first := append(slices.Concat(r.harm.lost, r.harm.changed), "")[0]
		r.harmed(Note{
			Kind: "yaml-misread", Span: r.doc.ValueSpan(first),
			Cause: "its parser does not take the YAML as it is written", Advice: `Write each field as key: "value", on one line.`,
		}, r.harm, false)
	}
}

// blame returns, for each defect, the harm that it is to blame for.
func (r *reading) blame(all defects) []harm {
	blamed := make([]harm, len(all.list))
	if !r.harm.any() || !r.doc.Front.Found {
		return blamed
	}
	// with returns the harm that remains when only some defects are left in.
	with := func(left func(int) bool) harm {
		var edits []text.Edit
		for i, d := range all.list {
			if d.repair != nil && !left(i) && !slices.ContainsFunc(edits, func(e text.Edit) bool { return e.Overlaps(d.repair.Span) }) {
				edits = append(edits, *d.repair)
			}
		}
		_, h := r.parse(text.Apply(r.doc.Text, edits), all.meant)
		return h
	}
	beyondRepair := with(func(int) bool { return false }).any()
	for i, d := range all.list {
		switch {
		case beyondRepair && (d.masks || d.repair == nil && d.otherwise != ""):
			blamed[i] = r.harm
		case !beyondRepair && d.repair != nil:
			blamed[i] = with(func(j int) bool { return j == i })
		}
	}
	if beyondRepair || slices.ContainsFunc(blamed, harm.any) {
		return blamed
	}
	// Only a combination does harm: blame those whose repair alone ends it.
	for i := range all.list {
		if !with(func(j int) bool { return j != i }).any() {
			blamed[i] = r.harm
		}
	}
	return blamed
}

// harmed completes a note with what a defect does to the skill.
func (r *reading) harmed(note Note, h harm, taught bool) {
	note.Impact, note.Evidence = Drops, r.runtime.quirks
	switch keys := slices.Concat(h.lost, h.changed); {
	case r.fatal && (h.rejected || slices.Contains(keys, "name") || slices.Contains(keys, "description")):
		note.Effect, r.reason = skipEffect, note.Cause
	case h.rejected:
		return // another defect keeps this one from counting
	case r.fields == nil:
		note.Effect = "lose every field"
		if keys = slices.DeleteFunc(keys, func(key string) bool { return key == "name" }); len(keys) > 0 {
			note.Effect += ", " + text.Join(keys, "and") + " included"
		}
	case len(h.lost) > 0:
		note.Effect = "lose " + text.Join(keys, "and")
	case len(keys) > 1:
		note.Impact, note.Effect = Alters, "misread "+text.Join(keys, "and")
	default:
		note.Impact, note.Effect = Alters, "read "+keys[0]+" as "+shown(r.fields.Get(keys[0]), r.doc.Front.Root.Get(keys[0]))
	}
	if taught {
		note.Impact = Advice
	}
	if r.status == Hidden && r.fields == nil {
		r.reason = note.Cause
	}
	r.note(note)
}

// shown describes a misread value.
func shown(read, meant *tree.Node) string {
	switch {
	case read == nil || read.Kind != tree.String:
		return cmp.Or(read, &tree.Node{}).Kind.String()
	case !meant.Is(tree.String):
		return "the text " + text.Quote(read.Text)
	}
	const tail = 40
	if runes := []rune(read.Text); len(runes) > tail && strings.HasPrefix(read.Text, text.CodePoints.Cut(meant.Text, tail/2)) {
		return text.Quote("…" + string(runes[len(runes)-tail:]))
	}
	return text.Quote(read.Text)
}
