package codex

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema"
	"skillsp/schema/rule"
)

const implicitInvocation = "allow_implicit_invocation"

// sideFile is a skill's agents/openai.yaml. It is cached until it
// changes, separately from the reading of SKILL.md.
type sideFile struct {
	settings.File // without a root if Codex ignores the file
	found         []driver.Note
	invalid       bool // Codex ignores the whole file
}

// manualKeyAt is where a skill asks to be manual only with the field of other runtimes.
type manualKeyAt text.Span

type sideFileKey struct{ path string }

func applySideFile(d *driver.Draft) {
	s := d.Setup
	path := filepath.Join(filepath.Dir(d.Path), filepath.FromSlash(sideFilePath))
	f := &sideFile{}
	if s.View.IsFolder(filepath.Dir(path)) {
		file := s.View.Read(path)
		switch {
		case file.Err == nil:
			f = memo.Of(&file.Derived, sideFileKey{path}, func() *sideFile { return readSideFile(path, file.Text) })
		case !errors.Is(file.Err, fs.ErrNotExist):
			f.found = []driver.Note{{
				Rule: rule.FileUnreadable, Path: path, Impact: driver.Alters,
				Cause: message.New("skillsp cannot read this file: %s", file.Err),
			}}
		}
	}
	d.Notes = append(d.Notes, f.found...)
	policy := f.Root.Get("policy")
	products := policy.Get("products").Elements()
	manualKey, manual := d.Summary.Own.(manualKeyAt)
	switch {
	case len(products) > 0 && !slices.ContainsFunc(products, func(p *tree.Node) bool { return strings.EqualFold(p.Text, "codex") }):
		d.Status = driver.Skipped
		d.Reason = d.AddSettingEffect(f.Setting(policy, "products"), message.New("leaves Codex out"), driver.SkipEffect)
	case policy.Get(implicitInvocation).IsBool(false):
		d.Hide(d.AddSettingEffect(f.Setting(policy, implicitInvocation), message.New("makes it manual only"), message.Message{}))
	case manual && !f.invalid && policy.Get(implicitInvocation) == nil:
		d.Notes = append(d.Notes, driver.Note{
			Rule: rule.FieldIgnored, Span: text.Span(manualKey), Impact: driver.Alters,
			Effect: message.New("still let the model use this skill"),
			Cause:  message.New("it does not read %s", driver.ManualKey),
			Advice: message.New("Set policy.%s to false in agents/openai.yaml too.", implicitInvocation),
		})
	}
}

func readSideFile(path, src string) *sideFile {
	f := &sideFile{File: settings.File{Path: path, Src: src}}
	if p, ok := tree.NotUTF8(src); ok {
		f.rejectFor([]tree.Problem{p})
		return f
	}
	doc := tree.ParseYAML(src, text.Span{End: len(src)})
	f.rejectFor(doc.Problems)
	// Codex's parser takes a byte-order mark for indentation, so a second key ends the document.
	pairs := doc.Root.Entries()
	if len(pairs) > 1 && strings.HasPrefix(src, text.BOM) && pairs[0].Key.Span.Start == len(text.BOM) {
		removal := change.Sure(frontmatter.BOMTitle, path, text.Edit{Span: text.Span{End: len(text.BOM)}})
		f.reject(pairs[0].Key.Span, driver.Note{Cause: frontmatter.BOMCause, Advice: frontmatter.BOMAdvice, Fixes: []change.Set{removal}})
	}
	if !f.invalid && doc.Root != nil {
		f.check(sideFileField(), message.New("the file"), doc.Root)
		f.explainByTypo()
	}
	if !f.invalid {
		f.Root = doc.Root
	}
	return f
}

// explainByTypo names the typo, such as a no-break space, that gives valid YAML a shape for which Codex ignores the file.
func (f *sideFile) explainByTypo() {
	if !f.invalid {
		return
	}
	if typos := tree.ParseFields(f.Src, text.Span{End: len(f.Src)}, func(string) bool { return false }).Problems; len(typos) > 0 {
		f.found = nil
		f.rejectFor(typos)
	}
}

// rejectFor notes syntax errors.
func (f *sideFile) rejectFor(problems []tree.Problem) {
	for _, p := range problems {
		note := driver.Note{Cause: p.Cause, Advice: p.Advice}
		if p.Repair != nil {
			note.Fixes = []change.Set{change.Sure(p.Title, f.Path, *p.Repair)}
		}
		f.reject(p.Span, note)
		if p.Limit {
			f.found = []driver.Note{{
				Rule: rule.FileUnreadable, Path: f.Path, Span: p.Span, Impact: driver.Alters,
				Cause: message.New("This file is left out: %s", p.Cause),
			}}
		}
	}
}

// reject notes a problem for which Codex ignores the whole file.
func (f *sideFile) reject(span text.Span, n driver.Note) {
	n.Rule = rule.SideFileInvalid
	n.Path = f.Path
	n.Span = span
	n.Impact = driver.Drops
	n.Effect = message.New("ignore this whole file")
	f.found = append(f.found, n)
	f.invalid = true
}

// dropped notes a problem for which Codex ignores one value.
func (f *sideFile) dropped(span text.Span, effect message.Message, n driver.Note) {
	n.Rule, n.Impact, n.Effect = cmp.Or(n.Rule, rule.SideFileValue), driver.Alters, effect
	n.Path, n.Span = f.Path, span
	f.found = append(f.found, n)
}

// check checks a value against its field. A note calls the value by the label.
func (f *sideFile) check(field schema.Field, label message.Message, n *tree.Node) {
	switch {
	case n.Kind == tree.Null:
		f.checkEmpty(field, n)
	case field.Type == schema.String && n.Kind < tree.List:
		f.checkText(field, n)
	case !field.Type.Takes(n.Kind):
		note := driver.Note{Cause: message.New("%s is %s, not a %s", label, n.Kind.Message(), field.Type.Message())}
		if on, ok := n.Switch(); ok && field.Type == schema.Boolean {
			word := strconv.FormatBool(on)
			note.Advice = message.New("Write %s, without quotes.", word)
			note.Fixes = []change.Set{change.Sure(message.New("Write %s", word), f.Path, text.Edit{Span: n.Span, New: word})}
		}
		f.reject(n.Span, note)
	case n.Kind == tree.Number:
		if _, err := strconv.ParseUint(n.Text, 0, 16); err != nil {
			f.reject(n.Span, driver.Note{Cause: message.New("%s is not a port number", text.Excerpt(n.Text))})
		}
	case n.Kind == tree.Map:
		f.checkMap(field, n)
	}
	for _, item := range n.Elements() {
		known := func(v string) bool { return item.Text == v || item.Text == strings.ToUpper(v) }
		switch {
		case field.Type != schema.List:
		case field.Values == nil:
			f.check(schema.Field{Type: schema.Map, Nested: field.Nested}, message.New("an entry of %s", field.Name), item)
		case !slices.ContainsFunc(field.Values, known):
			f.reject(item.Span, driver.Note{Cause: message.New("%s is not %s", text.Quote(item.Span.In(f.Src)), message.Or(field.Values))})
		}
	}
}

var brandColor = memo.Regexp(`^#[0-9a-fA-F]{6}$`)

func (f *sideFile) checkEmpty(field schema.Field, n *tree.Node) {
	if field.Type == schema.List && n.Text != "" {
		f.reject(n.Span, driver.Note{Cause: message.New("%s is %s, not a list", field.Name, n.Text), Advice: message.New("Remove it.")})
	}
	line := text.LineAt(f.Src, n.Span.Start)
	_, rest, _ := strings.Cut(line.In(f.Src), field.Name+":")
	if field.Name != "" && brandColor().MatchString(strings.TrimSpace(rest)) {
		color := strings.TrimSpace(rest)
		start := line.End - len(rest) + strings.Index(rest, color)
		quoted := text.Edit{Span: text.Span{Start: start, End: start + len(color)}, New: tree.QuoteYAML(color)}
		f.dropped(quoted.Span, message.New("ignore %s", field.Name), driver.Note{
			Cause: message.New(`in YAML " #" starts a comment`), Advice: message.New("Put the value in quotes."),
			Fixes: []change.Set{change.Sure(message.New("Quote the value"), f.Path, quoted)},
		})
	}
}

func (f *sideFile) checkText(field schema.Field, n *tree.Node) {
	value := text.Squeeze(n.Text)
	length := text.CodePoints.Len(value)
	parts := strings.Split(value, "/")
	switch {
	case value == "":
	case field.MaxLength > 0 && length > field.MaxLength:
		f.dropped(n.Span, message.New("ignore %s", field.Name), driver.Note{
			Cause:  message.New("it has %s, and the limit is %s", message.Count(length, "character"), message.Number(field.MaxLength)),
			Advice: message.New("Shorten it."),
		})
	case field.Name == "brand_color" && !brandColor().MatchString(value):
		f.dropped(n.Span, message.New("ignore %s", field.Name), driver.Note{
			Cause: message.New("%s is not a colour of the form #RRGGBB", text.Quote(value)),
		})
	case !strings.HasPrefix(field.Name, "icon_"):
	case parts[0] == ".." && slices.Contains(parts, "assets"): // the skills of an installed plugin may share its assets
	case slices.Contains(parts, "..") || !strings.HasPrefix(path.Clean(value), "assets/"):
		f.dropped(n.Span, message.New("ignore %s", field.Name), driver.Note{
			Cause:  message.New("%s is not in the skill's assets folder", text.Quote(value)),
			Advice: message.New("Move the icon there."),
		})
	}
}

func (f *sideFile) checkMap(field schema.Field, n *tree.Node) {
	var unset []string
	for _, known := range field.Nested {
		value := n.Get(known.Name)
		if value == nil {
			unset = append(unset, known.Name)
		}
		if known.Required && (value == nil || value.Kind == tree.Null || value.Kind < tree.List && text.Squeeze(value.Text) == "") {
			f.dropped(text.LineAt(f.Src, n.Span.Start), message.New("ignore this entry"), driver.Note{
				Cause: message.New("it has no %s", known.Name), Advice: message.New("Add one."),
			})
		}
	}
	for _, pair := range n.Pairs {
		key := pair.Key.Text
		i := slices.IndexFunc(field.Nested, func(known schema.Field) bool { return slices.Contains(known.Keys(), key) })
		near := text.Nearest(key, unset)
		switch {
		case i >= 0 && n.Get(key) != pair.Value:
			f.reject(pair.Key.Span, driver.Note{Cause: message.New("%s is set twice", key), Advice: message.New("Keep one.")})
		case i >= 0:
			f.check(field.Nested[i], message.Verbatim(field.Nested[i].Name), pair.Value)
		case key == implicitInvocation:
			f.dropped(pair.Key.Span, message.New("ignore %s", key), driver.Note{
				Cause: message.New("it works only under policy"), Advice: message.New("Move it there."),
			})
		case near != "":
			f.dropped(pair.Key.Span, message.New("ignore this key"), driver.Note{
				Rule: rule.KeyNearMiss, Cause: message.New("%s is not a known key", text.Quote(key)),
				Advice: message.New("Did you mean %s?", near),
				Fixes:  []change.Set{change.Replacement(f.Path, pair.Key.Span, near)},
			})
		}
	}
}
