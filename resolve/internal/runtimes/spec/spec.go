// Package spec models the open Agent Skills format. It knows no other runtime, and
// no internals of the engine.
package spec

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/listing"
	"skillsp/schema/rule"
)

// Runtime is the open Agent Skills format. It defines no folders and no
// precedence, so it judges each skill alone, in any folder.
var Runtime = &driver.Model{
	Name: "spec", Title: "Agent Skills",

	Names:    []string{"agentskills.io", "skills-ref", "npx skills", "gh skill"},
	Actor:    message.New("a client of the open format"),
	IsFormat: true,
	Folder:   ".agents", Markers: []string{".agents"},
	Shape:     &driver.Shape{Depth: 1},
	Read:      reader.Read,
	SetUp:     setUp,
	AppliesIn: func(*files.View, string) bool { return true },
	Fields:    skillFields,
}

var reader = &frontmatter.Reader{Parse: parse, Unit: text.CodePoints, StrictUTF8: true, Interpret: read}

func setUp(s *driver.Setup) {
	s.Merge = func([]*driver.Draft) {}
	s.Lister = driver.Lister{Entry: entryOf, Frame: listing.AvailableSkills}
}

func parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	block, _, ok := frontmatter.Fenced(strings.TrimPrefix(src, text.BOM), frontmatter.IsDashes)
	if !ok {
		return nil, false
	}
	fields, ok := yaml.Unique(block)
	return fields, ok && (fields == nil || fields.Is(tree.Map))
}

func read(r *frontmatter.File) {
	r.Describe(r.Text("description"))
	if name := strings.TrimSpace(r.Text("name")); name != "" {
		r.ID = name
		readName(r, name)
	}
	if strings.HasPrefix(r.Doc.Text, text.BOM) {
		// The format says nothing about this, but both reference validators refuse it.
		r.AddNote(driver.Note{
			Rule: rule.FileEncoding, Span: r.Doc.Anchor(), Impact: driver.Drops, Evidence: driver.Inferred,
			Effect: message.New("fail validation"), Cause: frontmatter.BOMCause, Advice: frontmatter.BOMAdvice,
			Fixes: []change.Set{change.Sure(frontmatter.BOMTitle, r.Path, text.Edit{Span: text.Span{End: len(text.BOM)}})},
		})
	}
	pairs := r.Doc.Front.Root.Get("metadata").Entries()
	if i := slices.IndexFunc(pairs, func(p tree.Pair) bool { return !p.Value.Is(tree.String) }); i >= 0 {
		r.NoteOn("metadata", driver.Note{
			Rule: rule.FieldType, Span: pairs[i].Key.Span, Impact: driver.Remark,
			Cause: message.New("The open format allows only strings in metadata, and %s is %s", text.Excerpt(pairs[i].Key.Text), pairs[i].Value.Kind.Message()),
		})
	}
}

func readName(r *frontmatter.File, name string) {
	problem := frontmatter.NameSyntaxProblem(name)
	switch {
	case !problem.IsZero():
		note := r.BadName(name, problem)
		note.Convention = true
		r.Drop("name", note)
	case !frontmatter.IsASCII(name):
		note := r.BadName(name, message.New("The open format's validators disagree on letters outside a to z, as in %s", text.Quote(name)))
		note.Impact = driver.Advice
		r.NoteOn("name", note)
		fallthrough
	default:
		r.CheckFolderName(name)
	}
}

var escapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#x27;")

// entryOf follows the reference library's to-prompt command.
func entryOf(d *driver.Draft) driver.EntryText {
	return d.EntryOf(strings.Join([]string{
		"<skill>",
		"<name>", escapes.Replace(d.ID), "</name>",
		"<description>", escapes.Replace(strings.TrimSpace(d.Summary.Description)), "</description>",
		"<location>", filepath.ToSlash(d.Path), "</location>",
		"</skill>",
	}, "\n"))
}
