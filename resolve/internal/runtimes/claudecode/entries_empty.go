package claudecode

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/resolve/internal/driver/settings"
)

// checkFolder notes a source whose folder holds no plugin, which Claude Code installs without complaint.
// It returns the folder that the author clearly means, or else the given one.
func (m *marketplace) checkFolder(f *checker, entry *tree.Node, dir string) string {
	if f.refusal != nil || m.mayHoldPlugin(entry, dir) {
		return dir
	}
	source := entry.Get("source")
	empty := plugins.EmptySource{
		In: m.File, Root: m.dir, Dir: dir, Name: entry.Get("name").Str(), Source: source,
		ManifestIn: func(dir string) *tree.Node { return manifestAt(m.Setup, dir).Root },
	}
	meant := empty.Meant()
	if named := namedPaths(meant, entry); meant != "" && named != nil && !slices.ContainsFunc(named, m.View.Exists) {
		meant = "" // the entry's paths would lead nowhere from there either
	}
	note := empty.Note(meant)
	switch {
	case meant != "":
		f.add(source.Span, note)
		f.refusal = pluginRefusal(f.Path, source.Span, note.Cause)
		return meant
	case len(namedPaths(dir, entry)) > 0: // each of them has a note
	case holdsSkills(m.Setup, dir):
		note.Advice = message.New(`It holds skills: add "skills": "./" to the entry.`)
		note.Mistake = "skills as source"
		f.add(source.Span, note)
	default:
		f.add(source.Span, note)
	}
	return dir
}

// mayHoldPlugin reports whether an entry brings anything, or something else explains why it does not.
func (m *marketplace) mayHoldPlugin(entry *tree.Node, dir string) bool {
	if manifestAt(m.Setup, dir).Path != "" || plugins.HasUsualPart(m.Setup, dir) {
		return true
	}
	if len(m.NamesIn(dir)) == 0 {
		return true // a submodule that is not checked out
	}
	for _, key := range []string{"commands", "hooks", "mcpServers", "lspServers", "monitors", "experimental", "settings", "dependencies"} {
		isInline := func(n *tree.Node) bool {
			return len(n.Entries()) > 0 || key == "dependencies" || urlScheme().MatchString(n.Str())
		}
		if slices.ContainsFunc(oneOrMore(entry.Get(key)), isInline) {
			return true
		}
	}
	return slices.ContainsFunc(namedPaths(dir, entry), m.View.Exists) ||
		m.View.IsFile(files.Child(dir, manifestName)) || len(misplacedParts(m.Setup, dir)) > 0
}

// namedPaths returns the files and folders that a manifest or an entry names.
func namedPaths(dir string, parent *tree.Node) (paths []string) {
	for _, key := range pathKeys {
		paths = append(paths, settings.PathsIn(dir, parent.Get(key.name))...)
	}
	return paths
}
