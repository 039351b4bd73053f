package claudecode

import (
	"path/filepath"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
)

// checker collects the problems of a manifest, a marketplace or one of its entries.
type checker struct {
	settings.File
	refusalEffect message.Message // the effect of a problem for which Claude Code refuses the whole file or entry
	notes         []driver.Note
	refusal       *driver.Exclusion // the exclusion for the first such problem
	noFolder      bool              // it is a refused entry whose source is not a folder

	deadPaths map[text.Span]string // the paths from which nothing loads, by where they are written
}

// readJSON reads a file in .claude-plugin. If its only errors are comments and trailing commas,
// it still has a root, so that its skills keep their IDs and are checked.
func readJSON(s *driver.Setup, dir, name string, refusalEffect message.Message) *checker {
	f := &checker{File: settings.File{Setup: s}, refusalEffect: refusalEffect}
	dir = driver.Under(dir, pluginFolder)
	if dir == "" || !s.View.IsFolder(dir) || !s.View.Exists(files.Child(dir, name)) {
		return f
	}
	file := s.View.Read(files.Child(dir, name))
	f.Path, f.Src = files.Child(dir, name), file.Text
	if file.Err != nil {
		f.add(text.Span{}, driver.Note{
			Rule: rule.FileUnreadable, Impact: driver.Drops, Cause: message.New("skillsp cannot read this file: %s", file.Err),
		})
		return f
	}
	doc := tree.ParseLargeJSON(f.Src)
	syntax := driver.Note{Rule: rule.ManifestSyntax}
	problem, lax := settings.FirstNonStandard(f.Src)
	switch {
	case len(doc.Problems) > 0 && doc.Problems[0].Limit:
		syntax.Impact, syntax.Cause = driver.Alters, message.New("skillsp leaves this file out: %s", doc.Problems[0].Cause)
		f.add(doc.Problems[0].Span, syntax)
	case len(doc.Problems) > 0:
		syntax.Cause, syntax.Advice = doc.Problems[0].Cause, doc.Problems[0].Advice
		f.refuse(doc.Problems[0].Span, syntax)
	case !doc.Root.Is(tree.Map):
		syntax.Cause, syntax.Advice = message.New("the file does not contain a JSON object"), message.New(`Start with {"name": "…"}.`)
		f.refuse(text.LineAt(f.Src, 0), syntax)
	case lax:
		f.Root = doc.Root
		syntax.Cause = problem.Cause
		syntax.Advice = problem.Advice
		commas := settings.TrailingCommas(f.Src, f.Root)
		if len(commas) > 0 && commas[0].Start < problem.Span.End {
			problem.Span = commas[0].Span
			syntax.Cause = message.New("JSON has no comma after the last item")
			syntax.Advice = message.New("Remove it.")
			fix := change.Sure(message.New("Remove each comma after a last item"), f.Path, commas...)
			fix.KeepsValues = true
			syntax.Fixes = []change.Set{fix}
		}
		f.refuse(problem.Span, syntax)
	default:
		f.Root = doc.Root
	}
	if note, ok := driver.Garbled(f.Src); ok && f.Root != nil {
		f.add(note.Span, note)
	}
	return f
}

func (f *checker) add(span text.Span, n driver.Note) {
	n.Path, n.Span = f.Path, span
	f.notes = append(f.notes, n)
}

// refuse notes a problem for which nothing loads.
func (f *checker) refuse(span text.Span, n driver.Note) {
	n.Impact, n.Effect = driver.Drops, f.refusalEffect
	if n.Rule == nil {
		n.Rule = rule.ManifestInvalid
	}
	f.add(span, n)
	if f.refusal == nil {
		f.refusal = pluginRefusal(f.Path, span, n.Cause)
	}
}

// pluginRefusal returns the exclusion of a plugin that does not load because of a problem in a file.
func pluginRefusal(path string, span text.Span, cause message.Message) *driver.Exclusion {
	by := driver.Place{Path: path, Span: span, Label: message.Verbatim(filepath.Base(path))}
	return &driver.Exclusion{Verb: message.New("stops its plugin from loading: %s", cause), By: by, Reported: true}
}

// ignore notes a key or a value that Claude Code ignores.
func (f *checker) ignore(span text.Span, impact driver.Impact, effect message.Message, n driver.Note) {
	n.Rule, n.Impact, n.Effect = rule.ManifestIgnored, impact, effect
	f.add(span, n)
}

// rewrite returns the fix that replaces a value by another string.
func (f *checker) rewrite(n *tree.Node, to string, sure bool) []change.Set {
	fix := change.Guess(message.New("Change to %s", text.Quote(to)), f.Path, text.Edit{Span: n.Span, New: tree.QuoteJSON(to)})
	fix.Safe = sure
	return []change.Set{fix}
}
