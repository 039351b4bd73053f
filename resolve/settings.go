package resolve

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
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// settings is one of a runtime's settings files. One that is missing or
// malformed has no root.
type settings struct {
	*setup
	path  string // "" if the text comes from the environment
	layer layer
	src   string
	root  *tree.Node
}

// format is the syntax of a settings file.
type format struct{ parse func(string) tree.Document }

var jsonFormat = &format{tree.ParseJSON}

// parsePlainJSON takes a byte-order mark, but no comment and no trailing comma.
func parsePlainJSON(src string) tree.Document {
	doc, body := tree.ParseJSON(src), strings.TrimPrefix(src, text.BOM)
	fault, faulty := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(body), new(json.RawMessage)))
	if doc.Root == nil || !faulty {
		return doc
	}
	end := len(src) - len(body) + int(fault.Offset)
	return tree.Document{Problems: []tree.Problem{{
		Span: text.Span{Start: end - 1, End: end}, Cause: "plain JSON has no comments and no comma after the last item", Advice: "Remove them.",
	}}}
}

func (f *format) of(file *files.File) tree.Document {
	return memo.Of(&file.Derived, f, func() tree.Document { return f.parse(file.Text) })
}

// peekSettings is readSettings that records nothing, so it may follow the set-up.
func (s *setup) peekSettings(format *format, layer layer, dir string, rel ...string) settings {
	f := settings{setup: s, path: under(dir, rel...), layer: layer}
	if dir != "" {
		file := s.View.Read(f.path)
		f.src, f.root = file.Text, format.of(file).Root
	}
	return f
}

// readSettings reads a file below dir, and records that it has a say. A folder
// that is left out holds none.
func (s *setup) readSettings(format *format, layer layer, dir string, rel ...string) settings {
	f := settings{setup: s, path: under(dir, rel...), layer: layer}
	if dir == "" || slices.Contains(s.settingsPaths, f.path) {
		return f
	}
	s.settingsPaths = append(s.settingsPaths, f.path)
	file := s.View.Read(f.path)
	doc := format.of(file)
	f.src = file.Text
	switch ignores := (Note{Kind: "settings-syntax", Impact: Drops, Effect: "ignore this file"}); {
	case errors.Is(file.Err, fs.ErrNotExist):
	case file.Err != nil:
		f.note(text.Span{}, Note{Kind: "file-unreadable", Impact: Alters, Cause: "skillsp cannot read these settings: " + file.Err.Error()})
	case len(doc.Problems) > 0:
		p := doc.Problems[0]
		if ignores.Cause, ignores.Advice = p.Cause, p.Advice; p.Limit {
			ignores.Impact, ignores.Effect, ignores.Cause = Alters, "", "These settings are left out: "+p.Cause
		}
		f.note(p.Span, ignores)
	case doc.Root != nil && !doc.Root.Is(tree.Map):
		ignores.Cause = "it holds " + doc.Root.Kind.String() + ", not a map of settings"
		f.note(text.LineAt(f.src, doc.Root.Span.Start), ignores)
	default:
		f.root = doc.Root
	}
	return f
}

func (f settings) note(span text.Span, n Note) {
	if n.Path, n.Span = f.path, span; f.path != "" {
		f.notes = append(f.notes, n)
	}
}

// at returns a place in the file, labelled with what stands there.
func (f settings) at(span text.Span) Place {
	return Place{f.path, span, text.CodePoints.Cut(squeeze(span.In(f.src)), 120)}
}

// setting returns the place of a key with its value.
func (f settings) setting(parent *tree.Node, key string) Place {
	pair, _ := parent.Pair(key)
	return f.at(pair.Span())
}

// misshapen notes a value that the runtime cannot use.
func (f settings) misshapen(n *tree.Node, what, want string) {
	f.note(n.Span, Note{Kind: "settings-shape", Impact: Drops, Effect: "ignore this value", Cause: what + " is " + n.Kind.String() + ", not " + want})
}

// list returns the items of a setting that has to be a list.
func (f settings) list(n *tree.Node, what string) []*tree.Node {
	if n != nil && n.Kind != tree.List && n.Kind != tree.Null {
		f.misshapen(n, what, "a list")
	}
	return n.Elements()
}

// strings returns the strings of a setting that has to be a list of them.
func (f settings) strings(n *tree.Node, what string) []*tree.Node {
	return slices.DeleteFunc(slices.Clone(f.list(n, what)), func(item *tree.Node) bool {
		if item.Kind != tree.String {
			f.misshapen(item, "an entry of "+what, "a string")
		}
		return item.Kind != tree.String
	})
}

// cite quotes a setting, and says where it stands.
func (s *Site) cite(at Place) string {
	if at.Path == "" {
		return at.Label + " in the environment"
	}
	return at.Label + " (" + s.Where(at.Path, at.Span) + ")"
}

// Where writes a place for a message: "opencode.json:4".
func (s *Site) Where(path string, span text.Span) string {
	src := s.View.Read(path).Text
	return s.Show(path) + ":" + strconv.Itoa(1+strings.Count(src[:min(span.Start, len(src))], "\n"))
}

// settingsBase returns the folder to which a file would apply, if it is named
// as one of the runtime's project settings.
func (r *Runtime) settingsBase(path string) (base string, ok bool) {
	for _, name := range r.settingsFiles {
		if rest, ok := strings.CutSuffix(path, string(filepath.Separator)+filepath.FromSlash(name)); ok {
			return filepath.Clean(rest + string(filepath.Separator)), true
		}
	}
	return "", false
}

// settingsReader returns the set-up in which a runtime reads a file, or nil.
func (s *Site) settingsReader(r *Runtime, path string) *setup {
	if here := s.setup(r); slices.Contains(here.settingsPaths, path) {
		return here
	}
	if base, ok := r.settingsBase(path); ok {
		if there := s.world.Site(base).setup(r); slices.Contains(there.settingsPaths, path) {
			return there
		}
	}
	return nil
}

// IsSettings reports whether some runtime takes a file for its settings.
func (s *Site) IsSettings(path string) bool {
	return slices.ContainsFunc(runtimes, func(r *Runtime) bool { return s.settingsReader(r, path) != nil })
}

// SettingsNotes returns what a runtime has to say about one of its settings files.
func (s *Site) SettingsNotes(r *Runtime, path string) []Note {
	setup := s.settingsReader(r, path)
	if setup == nil {
		return nil
	}
	notes := slices.DeleteFunc(slices.Clone(setup.notes), func(n Note) bool { return n.Path != path })
	for _, m := range setup.mentions {
		if m.Path == path {
			notes = append(notes, setup.resolution(r).unmatched(m)...)
		}
	}
	return notes
}
