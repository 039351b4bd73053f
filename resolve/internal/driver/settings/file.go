// Package settings reads a runtime's layered settings, manifests and permission
// rules, and notes their problems. It knows no runtime.
package settings

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// File is one of a runtime's settings files. One that is missing or
// malformed has no root.
type File struct {
	*driver.Setup
	Path  string // "" if the text comes from the environment
	Layer driver.Layer
	Src   string
	Root  *tree.Node
}

// Format is the syntax of a settings file.
type Format struct {
	Parse func(string) tree.Document
	// AcceptsUTF16LE says that the runtime decodes a file with that byte-order mark, as Windows PowerShell writes it.
	AcceptsUTF16LE bool
}

// JSON allows comments and trailing commas.
var JSON = &Format{Parse: tree.ParseJSON}

// ParsePlainJSON accepts a byte-order mark, but no comment and no trailing comma.
func ParsePlainJSON(src string) tree.Document {
	doc := tree.ParseJSON(src)
	if problem, lax := FirstNonStandard(src); lax && doc.Root != nil {
		return tree.Document{Problems: []tree.Problem{problem}}
	}
	return doc
}

// FirstNonStandard returns the first comment or trailing comma in a text that is otherwise valid JSON.
func FirstNonStandard(src string) (tree.Problem, bool) {
	body := strings.TrimPrefix(src, text.BOM)
	syntaxErr, invalid := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(body), new(json.RawMessage)))
	if !invalid {
		return tree.Problem{}, false
	}
	end := len(src) - len(body) + int(syntaxErr.Offset)
	return tree.Problem{
		Span: text.Span{Start: end - 1, End: end}, Cause: message.New("plain JSON has no comments and no comma after the last item"),
		Advice: message.New("Remove them."),
	}, true
}

var jsonBlanks = memo.Regexp(`^(\s|//.*|/\*(?s:.*?)\*/)*`)

// TrailingCommas returns the edits that remove each comma after the last item of a JSON list or map, in order.
func TrailingCommas(src string, root *tree.Node) (edits []text.Edit) {
	for n := range root.All() {
		var last *tree.Node
		switch {
		case len(n.Items) > 0:
			last = n.Items[len(n.Items)-1]
		case len(n.Pairs) > 0:
			last = n.Pairs[len(n.Pairs)-1].Value
		default:
			continue
		}
		at := last.Span.End + len(jsonBlanks().FindString(src[last.Span.End:n.Span.End]))
		if src[at] == ',' {
			edits = append(edits, text.Edit{Span: text.Span{Start: at, End: at + 1}})
		}
	}
	text.Sort(edits)
	return edits
}

func (f *Format) of(file *files.File) tree.Document {
	return memo.Of(&file.Derived, f, func() tree.Document { return f.Parse(file.Text) })
}

// Peek is like Read but records nothing, so it may be called after the set-up.
func Peek(s *driver.Setup, format *Format, layer driver.Layer, dir string, rel ...string) File {
	f := File{Setup: s, Path: driver.Under(dir, rel...), Layer: layer}
	if dir != "" {
		file := s.View.Read(f.Path)
		f.Src, f.Root = file.Text, format.of(file).Root
	}
	return f
}

// Read reads a file below dir, and records that it affects the runtime.
// An empty dir is a folder that is left out, and has no file.
func Read(s *driver.Setup, format *Format, layer driver.Layer, dir string, rel ...string) File {
	f := File{Setup: s, Path: driver.Under(dir, rel...), Layer: layer}
	if dir == "" || slices.Contains(s.SettingsPaths, f.Path) {
		return f
	}
	s.SettingsPaths = append(s.SettingsPaths, f.Path)
	file := s.View.Read(f.Path)
	doc := format.of(file)
	f.Src = file.Text
	ignores := driver.Note{Rule: rule.SettingsSyntax, Impact: driver.Drops, Effect: message.New("ignore this file")}
	switch {
	case errors.Is(file.Err, fs.ErrNotExist):
	case errors.Is(file.Err, files.ErrDangling) && filepath.IsAbs(s.View.Target(f.Path)) && layer == driver.ProjectLayer:
		target := text.Quote(s.View.Target(f.Path))
		cause := message.New("skillsp cannot read these settings: they are a link to %s, which is not on this machine", target)
		f.AddNote(text.Span{}, driver.Note{
			Rule: rule.FileUnreadable, Impact: driver.Advice, Cause: cause,
			Advice: message.New("If other people need them, replace the link with a copy."),
		})
	case file.Err != nil:
		f.AddNote(text.Span{}, driver.Note{
			Rule: rule.FileUnreadable, Impact: driver.Alters, Cause: message.New("skillsp cannot read these settings: %s", file.Err),
		})
	case format.AcceptsUTF16LE && strings.HasPrefix(f.Src, "\xff\xfe"):
		p, _ := tree.NotUTF8(f.Src)
		f.AddNote(p.Span, driver.Note{
			Rule: rule.FileUnreadable, Impact: driver.Alters, Cause: message.New("skillsp cannot read these settings: %s", p.Cause),
			Advice: p.Advice,
		})
	case len(doc.Problems) > 0:
		p := doc.Problems[0]
		ignores.Cause, ignores.Advice = p.Cause, p.Advice
		if p.Limit {
			ignores.Impact = driver.Alters
			ignores.Effect = message.Message{}
			ignores.Cause = message.New("These settings are left out: %s", p.Cause)
		}
		f.AddNote(p.Span, ignores)
	case doc.Root != nil && !doc.Root.Is(tree.Map):
		ignores.Cause = message.New("it contains %s, not a map of settings", doc.Root.Kind.Message())
		f.AddNote(text.LineAt(f.Src, doc.Root.Span.Start), ignores)
	default:
		f.Root = doc.Root
		if note, ok := driver.Garbled(f.Src); ok {
			f.AddNote(note.Span, note)
		}
	}
	return f
}

// AddNote records a note on a part of the file.
func (f File) AddNote(span text.Span, n driver.Note) {
	if f.Path != "" {
		n.Path, n.Span = f.Path, span
		f.Notes = append(f.Notes, n)
	}
}

// At returns a place in the file, labelled with the text that is there.
func (f File) At(span text.Span) driver.Place {
	return driver.Place{Path: f.Path, Span: span, Label: message.Verbatim(text.CodePoints.Cut(text.Squeeze(span.In(f.Src)), 120))}
}

// Setting returns the place of a key with its value.
func (f File) Setting(parent *tree.Node, key string) driver.Place {
	pair, _ := parent.Pair(key)
	return f.At(pair.Span())
}

// NoteWrongKind notes a value that the runtime cannot use, because it is not of the wanted kind.
func (f File) NoteWrongKind(n *tree.Node, what message.Message, want tree.Kind) {
	f.AddNote(n.Span, driver.Note{
		Rule: rule.SettingsShape, Impact: driver.Drops, Effect: message.New("ignore this value"),
		Cause: message.New("%s is %s, not %s", what, n.Kind.Message(), want.Message()),
	})
}

// List returns the items of a setting that has to be a list. A note names the setting by key.
func (f File) List(n *tree.Node, key string) []*tree.Node {
	if n != nil && n.Kind != tree.List && n.Kind != tree.Null {
		f.NoteWrongKind(n, message.Verbatim(key), tree.List)
	}
	return n.Elements()
}

// Strings returns the strings of a setting that has to be a list of them.
func (f File) Strings(n *tree.Node, key string) []*tree.Node {
	return slices.DeleteFunc(slices.Clone(f.List(n, key)), func(item *tree.Node) bool {
		if item.Kind != tree.String {
			f.NoteWrongKind(item, message.New("an entry of %s", key), tree.String)
		}
		return item.Kind != tree.String
	})
}

// NumberOf returns the value of a number, and 0 for anything else.
func NumberOf(n *tree.Node) float64 {
	if !n.Is(tree.Number) {
		return 0
	}
	value, _ := strconv.ParseFloat(n.Text, 64)
	return value
}
