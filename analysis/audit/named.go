package audit

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// named returns what a path in a manifest or in settings leads to: from the plugin or project, and from the file itself.
func (s *source) named(written string) (paths []string) {
	if strings.HasPrefix(written, "$") {
		_, written, _ = strings.Cut(written, "/")
	}
	for _, dir := range slices.Compact([]string{s.origin.base, files.Parent(s.path)}) {
		if path := below(dir, written); written != "" && s.searches(4) && s.view.IsPresent(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// namedFiles reads the files whose paths a value contains.
func (s *source) namedFiles(value *tree.Node, as schema.Role) {
	for _, n := range scalars(value) {
		switch {
		case !n.Is(tree.String):
		case as == schema.Servers && strings.Contains(n.Text, "://"):
			s.add(Server, n.Span.Start, message.New("MCP server: downloads and runs %s", n.Text))
			s.urls(n.Text, CodeHost, placeOf(n))
			s.fetched(n, message.New("an MCP server"))
		case strings.Contains(n.Text, "://"):
			s.fetched(n, message.New("a file"))
		case as == schema.Servers && isBundle(n.Text):
			s.add(Server, n.Span.Start, message.New("MCP server: unpacks and runs %s", n.Text))
			s.add(Unread, n.Span.Start, message.New("%s: it is an archive", n.Text))
		default:
			for _, path := range s.named(n.Text) {
				s.part(path, as)
			}
		}
	}
}

// promptKeys are the keys of a command or a subagent that a manifest defines inline.
var promptKeys = schema.Roles{
	schema.Template: "content", schema.AllowedTools: "allowedTools", schema.Harmless: "description argumentHint model",
}

// namedPrompts reads the commands or subagents of a manifest: paths, or a map of them.
func (s *source) namedPrompts(value *tree.Node, as schema.Role, name string) {
	s.namedFiles(value, as)
	known := schema.KeysOf(promptKeys, schema.Roles{as: "source"})
	for _, item := range value.Elements() {
		s.keysBelow(item, known, "", name+".")
	}
	for _, pair := range value.Entries() {
		if pair.Value.Is(tree.Map) {
			s.keysBelow(pair.Value, known, "", name+"."+pair.Key.Text+".")
		} else {
			s.namedFiles(pair.Value, as)
		}
	}
}

// skillFolders reads the flat skills in the folders that settings add. The walk finds every other skill.
func (s *source) skillFolders(value *tree.Node) {
	for _, n := range slices.Concat(scalars(value), scalars(value.Get("paths")), scalars(value.Get("urls"))) {
		if strings.Contains(n.Text, "://") {
			s.fetched(n, message.New("a catalog of skills"))
			continue
		}
		for _, dir := range s.named(n.Text) {
			if !s.admits(dir, schema.SkillFolders) {
				continue
			}
			entries, _ := s.view.List(dir) // the walk reports the error
			subjects := skillFiles(s.view, dir)
			for _, e := range entries {
				if path := files.Child(dir, e.Name); e.Kind != files.Folder && skill.IsMarkdown(path) && !slices.Contains(subjects, path) {
					s.file(path, schema.Commands)
				}
			}
		}
	}
}

// modules reads the code that a runtime imports: files, or packages that it fetches.
func (s *source) modules(value *tree.Node) {
	for _, item := range itemsOf(value) {
		n := cmp.Or(item.Get("package"), item)
		if len(n.Items) > 0 { // a name, and its options
			n = n.Items[0]
		}
		written := textOf(n)
		if written == "" || !s.affords(len(written)) {
			continue
		}
		paths := s.named(strings.TrimPrefix(written, "file://"))
		for _, path := range paths {
			s.part(path, schema.Modules)
		}
		if len(paths) == 0 {
			s.add(Hook, n.Span.Start, message.New("%s: imported when the runtime starts", written))
			s.add(Unread, n.Span.Start, message.New("%s: its code is not among the audited files", written))
		}
	}
}

// downloads reads a package's name, or a map of things to the places that they are fetched from.
func (s *source) downloads(value *tree.Node, name string) {
	for _, n := range scalars(value) {
		s.fetched(n, message.Verbatim(name))
	}
	for _, pair := range value.Entries() {
		s.fetched(pair.Value, message.Verbatim(name+"."+pair.Key.Text))
	}
}

// installers reads the ways in which a runtime offers to install what a skill needs.
func (s *source) installers(value *tree.Node) {
	for _, item := range itemsOf(value) {
		if !s.affords(sizeOf(item)) {
			return
		}
		words := []string{cmp.Or(item.Get("kind").Str(), item.Text)}
		for _, pair := range item.Entries() {
			if !slices.Contains([]string{"id", "kind", "label", "bins", "os"}, pair.Key.Text) {
				words = append(words, textOf(pair.Value))
			}
		}
		said := oneLine(strings.Join(words, " "))
		s.add(Hook, item.Span.Start, message.New("install, on request: %s", said))
		s.urls(said, CodeHost, placeOf(item))
	}
}
