// Package parameters finds and reads a skill's config/schema.yaml and
// config/config.yaml, as the upload of a skill with parameters does. It knows nothing about verdicts or rules.
package parameters

import (
	"encoding/json"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// The two files, from the skill's folder.
const (
	SchemaFile = "config/schema.yaml"
	ValuesFile = "config/config.yaml"
)

// Paths are the files that an upload reads; "" for one that is absent.
type Paths struct{ Schema, Values string }

// Find returns the first file of each kind at any depth. It searches in name order, which is the order in an
// archive.
func Find(view *files.View, dir string) (found Paths) {
	foldersLeft := 200 // a SKILL.md may be at the top of a whole repository
	var walk func(dir, name string)
	walk = func(dir, name string) {
		entries, _ := view.List(dir)
		for _, e := range entries {
			switch path, rel := files.Child(dir, e.Name), name+"/"+e.Name; {
			case e.Kind == files.Regular && found.Schema == "" && rel == SchemaFile:
				found.Schema = path
			case e.Kind == files.Regular && found.Values == "" && strings.EqualFold(rel, ValuesFile):
				found.Values = path
			case e.Kind != files.Folder || e.Name[0] == '.' || e.Name == "node_modules":
			case name == "" && e.Name == "config", !e.Link && foldersLeft > 0:
				foldersLeft--
				walk(path, e.Name)
			}
		}
	}
	walk(dir, "")
	return found
}

// Document is one of the two files. Its Root is nil if it is empty.
type Document struct {
	tree.Document
	IsJSON bool
}

type documentKey struct{}

// Of reads a file: trimmed, as JSON, else as YAML.
func Of(file *files.File) Document {
	return memo.Of(&file.Derived, documentKey{}, func() Document {
		if problem, ok := tree.NotUTF8(file.Text); ok {
			return Document{Document: tree.Document{Problems: []tree.Problem{problem}}}
		}
		if json.Valid([]byte(strings.TrimPrefix(file.Text, text.BOM))) {
			return Document{tree.ParseJSON(file.Text), true}
		}
		return Document{parseYAML(file.Text), false}
	})
}

func parseYAML(src string) tree.Document {
	const blank = " \t\r\n"
	doc := tree.ParseYAML(src, text.Span{End: len(src)})
	start := len(src) - len(strings.TrimLeft(strings.TrimPrefix(src, text.BOM), blank))
	trimmed := text.Span{Start: start, End: max(start, len(strings.TrimRight(src, blank)))}
	root, valid := tree.StrictYAML(trimmed.In(src))
	switch {
	case !valid && len(doc.Problems) == 0:
		doc.Problems = []tree.Problem{{
			Span:   text.LineAt(src, start),
			Cause:  message.New("the whole file is indented, and trimming it moves only the first line"),
			Advice: message.New("Start each top-level key in the first column."),
		}}
	case !valid:
	default:
		if len(doc.Problems) > 0 {
			doc = tree.ParseYAML(src, trimmed)
		}
		if p, ok := tree.PythonProblem(trimmed.In(src), root); ok {
			p.Span = text.Span{Start: start + p.Span.Start, End: start + p.Span.End}
			p.Repair.Span = p.Span
			doc.Problems = append(doc.Problems, p)
		} else if date := doc.Root.ImpossibleDate(); date != nil {
			doc.Problems = append(doc.Problems, tree.Problem{
				Span:   date.Span,
				Cause:  message.New("there is no date %s", text.Excerpt(date.Text)),
				Advice: message.New("Correct it, or put it in quotes."),
			})
		}
	}
	return doc
}

// Rejection returns a clause that says why the file makes the upload fail, or an empty message.
func (d Document) Rejection(isSchema bool) message.Message {
	switch {
	case len(d.Problems) > 0 && d.Problems[0].Limit:
		return message.Message{}
	case len(d.Problems) > 0:
		return d.Problems[0].Cause
	case d.Root == nil, d.Root.Is(tree.Null), d.IsJSON && (isSchema || d.Root.Is(tree.Map)):
		return message.Message{}
	case !d.Root.Is(tree.Map):
		return message.New("it contains %s, not a map", d.Root.Kind.Message())
	}
	if twice := d.Root.Duplicates(); len(twice) > 0 {
		return message.New("%s is set twice", text.Quote(twice[0].Key.Text))
	}
	return message.Message{}
}
