package plugins

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema"
	"skillsp/schema/rule"
)

// File is a manifest or a marketplace, with its problems. One that does not parse has no root.
type File struct {
	settings.File
	Found   []driver.Note
	Refusal *driver.Exclusion // the first problem that fails the install

	refused message.Message // the effect of such a problem
}

// strictJSON accepts no comment, no trailing comma and no byte-order mark.
var strictJSON = &settings.Format{Parse: func(src string) tree.Document {
	doc := settings.ParsePlainJSON(src)
	problem := tree.Problem{Span: text.LineAt(src, 0)}
	switch {
	case len(doc.Problems) > 0:
		return tree.Document{Problems: doc.Problems}
	case !doc.Root.Is(tree.Map):
		problem.Cause = message.New("the file does not contain a JSON object")
		problem.Advice = message.New(`Start with {"name": "…"}.`)
	case strings.HasPrefix(src, text.BOM):
		problem.Cause, problem.Advice = frontmatter.BOMCause, frontmatter.BOMAdvice
		problem.Title, problem.Repair = frontmatter.BOMTitle, &text.Edit{Span: text.Span{End: len(text.BOM)}}
	default:
		return doc
	}
	return tree.Document{Problems: []tree.Problem{problem}}
}}

func readFile(s *driver.Setup, format *Format, path string, refused message.Message) *File {
	f := &File{File: settings.Peek(s, strictJSON, driver.PluginLayer, path), refused: refused}
	if err := s.View.Read(path).Err; err != nil {
		f.Note(text.Span{}, driver.Note{
			Rule: rule.FileUnreadable, Impact: driver.Alters, Cause: message.New("skillsp cannot read this file: %s", err),
		})
		return f
	}
	if f.Root != nil {
		note, garbled := driver.Garbled(f.Src)
		if garbled && format.AcceptsInvalidUTF8 {
			f.Note(note.Span, note)
		} else if garbled {
			f.Root = nil
			f.Refuse(note.Span, note)
		}
		return f
	}
	p := strictJSON.Parse(f.Src).Problems[0]
	note := driver.Note{Rule: rule.ManifestSyntax, Cause: p.Cause, Advice: p.Advice}
	if p.Repair != nil {
		note.Fixes = []change.Set{change.Sure(p.Title, path, *p.Repair)}
	}
	if p.Limit {
		f.Note(p.Span, driver.Note{Rule: rule.FileUnreadable, Impact: driver.Alters, Cause: message.New("This file is left out: %s", p.Cause)})
	} else {
		f.Refuse(p.Span, note)
	}
	return f
}

// Note records a note on a part of the file.
func (f *File) Note(span text.Span, n driver.Note) {
	n.Rule = cmp.Or(n.Rule, rule.ManifestIgnored)
	n.Path, n.Span = f.Path, span
	if len(f.Found) <= driver.MaxSameKind {
		f.Found = append(f.Found, n)
	}
}

// Refuse records a problem that fails the install.
func (f *File) Refuse(span text.Span, n driver.Note) {
	n.Rule, n.Impact, n.Effect = cmp.Or(n.Rule, rule.ManifestInvalid), driver.Drops, f.refused
	f.Note(span, n)
	f.Refusal = cmp.Or(f.Refusal, f.refusal(span, n.Cause))
}

func (f *File) refusal(span text.Span, cause message.Message) *driver.Exclusion {
	return &driver.Exclusion{
		Verb: message.New("makes the install fail: %s", cause), By: driver.Place{Path: f.Path, Span: span, Label: message.New("an error")},
		Reported: true,
	}
}

// OpeningBrace returns the span for a note about a whole object: its opening brace.
func OpeningBrace(n *tree.Node) text.Span {
	return text.Span{Start: n.Span.Start, End: n.Span.Start + 1}
}

// Require refuses an object that is missing one of the keys, and reports whether it has all of them.
func (f *File) Require(n *tree.Node, what message.Message, keys ...string) bool {
	for _, key := range keys {
		if value := n.Get(key); value == nil || value.Is(tree.Null) {
			f.Refuse(OpeningBrace(n), driver.Note{Cause: message.New("%s has no %s", what, key), Advice: message.New("Add one.")})
			return false
		}
	}
	return true
}

// CheckTypes refuses each strict field whose value has a wrong type. Null counts as absent.
func (f *File) CheckTypes(n *tree.Node, fields []schema.Field) {
	for _, field := range fields {
		value := n.Get(field.Name)
		switch {
		case value == nil || value.Is(tree.Null) || !field.Strict:
		case !field.Type.Takes(value.Kind):
			f.Refuse(value.Span, driver.Note{Cause: message.New("%s is %s, not a %s", field.Name, value.Kind.Message(), field.Type.Message())})
		default:
			f.CheckTypes(value, field.Nested)
		}
	}
}

// NotePath records that a path in the file loads nothing.
func (f *File) NotePath(n *tree.Node, note driver.Note) {
	note.Rule = rule.ManifestPath
	note.Impact = cmp.Or(note.Impact, driver.Drops)
	note.Effect = cmp.Or(note.Effect, message.New("load nothing from this path"))
	f.Note(n.Span, note)
}

// DotSlashFix returns the fix that puts ./ before a path.
func (f *File) DotSlashFix(n *tree.Node) []change.Set {
	return []change.Set{change.Guess(message.New("Start the path with ./"), f.Path, text.Edit{Span: n.Span, New: tree.QuoteJSON("./" + n.Text)})}
}

// Strings returns the strings of a value that is absent, one string or a list of them.
func Strings(n *tree.Node) (all []*tree.Node, ok bool) {
	switch {
	case n == nil || n.Is(tree.Null):
		return nil, true
	case n.Is(tree.String):
		return []*tree.Node{n}, true
	case n.Is(tree.List) && !slices.ContainsFunc(n.Items, func(item *tree.Node) bool { return !item.Is(tree.String) }):
		return n.Items, true
	default:
		return nil, false
	}
}
