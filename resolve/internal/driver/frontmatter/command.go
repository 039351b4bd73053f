package frontmatter

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// This file has what any runtime's subagents and commands have in common. A
// source whose Shape has Commands is read by the runtime's Reader, against the
// Fields of its PartReader.

// IsReadme reports whether a subagent or a command is a README that is in the same folder as them.
func (r *File) IsReadme() bool {
	name := r.Stem[strings.LastIndexByte(r.Stem, ':')+1:]
	return r.Flat && strings.EqualFold(name, "README") && r.Doc.Front.Root.Get("description") == nil
}

var (
	// A command can be docs/build.md or changelog.md, so fewer names count there.
	dataFolders     = []string{"references", "fixtures", "testdata", "test-data", "__tests__", "assets"}
	documentFolders = []string{"reference", "docs", "examples", "templates", "resources", "evals"}
	documentWords   = []string{
		"readme", "claude", "agents", "changelog", "contributing", "license", "index",
		"guide", "guidelines", "conventions", "format", "template", "templates", "reference", "overview", "notes", "examples",
	}
)

// IsDocument reports whether the path of a subagent or a command shows that it is a
// README, a guide or test data, and its fields do not say otherwise.
func (r *File) IsDocument() bool {
	root := r.Doc.Front.Root
	if !r.Flat || root.Get("name") != nil || root.Get("description") != nil {
		return r.IsReadme()
	}
	folders := strings.Split(r.Stem, ":")
	name, folders := folders[len(folders)-1], folders[:len(folders)-1]
	lastWord := strings.ToLower(name[strings.LastIndexAny(name, "-_. ")+1:])
	if slices.Contains(documentWords, lastWord) && (r.Subagent && !r.addressesModel() || name == strings.ToUpper(name)) {
		return true
	}
	return r.IsReadme() || slices.ContainsFunc(folders, func(folder string) bool {
		return slices.Contains(dataFolders, folder) || r.Subagent && slices.Contains(documentFolders, folder)
	})
}

var placeholder = memo.Regexp(`^["']?(<[^<>]+>|\{\{[^{}]+\}\})["']?$`)

// IsTemplate reports whether a subagent or a command is a template: its path says so, and a field is still a placeholder.
func (r *File) IsTemplate() bool {
	if !r.Flat || !strings.Contains(strings.ToLower(r.Stem), "template") {
		return false
	}
	return slices.ContainsFunc([]string{"name", "description", "tools", "allowed-tools"}, func(key string) bool {
		value := r.Doc.Front.Root.Get(key)
		return value != nil && placeholder().MatchString(value.Span.In(r.Doc.Text))
	})
}

// addressesModel reports whether a body starts like a prompt.
func (r *File) addressesModel() bool {
	const opening = 300
	body := r.Doc.BodySpan.In(r.Doc.Text)
	body = body[:min(len(body), opening)]
	return strings.Contains(body, "You are ") || strings.Contains(body, "你是")
}

// NoteReadme notes a README or another document that is loaded anyway. The note replaces all other notes.
func (r *File) NoteReadme(what message.Message) {
	effect := message.New("load this file as %s", what)
	if r.IsReadme() {
		effect = message.New("load this README as %s", what)
	} else if r.IsTemplate() {
		effect = message.New("load this template as %s", what)
	}
	r.Notes, r.Readme = nil, true
	r.AddNote(driver.Note{
		Rule: rule.ReadmeLoaded, Span: r.Doc.Anchor(), Impact: driver.Alters, Effect: effect,
		Cause: message.New("every Markdown file in this folder counts as one"), Advice: message.New("Move it out of the folder."),
	})
}

// NoteUnread notes a key that other kinds of file have, in place of any other note on it.
// The note's Effect, if it has one, is what follows when the key is ignored.
func (r *File) NoteUnread(key string, n driver.Note) {
	if r.Fields.Get(key) == nil {
		return
	}
	r.Notes = slices.DeleteFunc(r.Notes, func(old driver.Note) bool {
		return old.Span == r.KeySpan(key) || old.Span == r.Doc.ValueSpan(key)
	})
	effect := message.New("ignore %s", key)
	if !n.Effect.IsZero() {
		effect = message.New("%s, and so %s", effect, n.Effect)
	}
	n.Rule, n.Effect = rule.FieldIgnored, effect
	r.NoteKey(key, n)
}

// Words is Items for a field whose list items are split too, as its string is.
func (r *File) Words(name string) (words []driver.Item) {
	for _, item := range r.Items(name, true) {
		for _, part := range splitItems(item.Text, true) {
			word := driver.Item{Text: part.In(item.Text), Span: item.Span}
			if item.Span.In(r.Doc.Text) == item.Text {
				word.Span.Start, word.Span.End = item.Span.Start+part.Start, item.Span.Start+part.End
			}
			words = append(words, word)
		}
	}
	return words
}
