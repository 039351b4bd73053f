package plugins

import (
	"path/filepath"
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// usualParts are the names under which some runtime finds a part of a plugin without a manifest.
var usualParts = []string{
	"skills", "commands", "agents", "hooks", skill.FileName, ".mcp.json", ".lsp.json", "output-styles", "themes", "monitors",
	"workflows", "bin", "settings.json",
}

// HasUsualPart reports whether a folder has a part of a plugin in its default place.
func HasUsualPart(s *driver.Setup, dir string) bool {
	return slices.ContainsFunc(usualParts, func(name string) bool { return s.View.Exists(files.Child(dir, name)) })
}

// EmptySource is an entry's source that names a folder without a plugin.
type EmptySource struct {
	In        settings.File // the marketplace
	Root, Dir string        // where its paths start, and the folder that the source names
	Name      string        // the entry's
	Source    *tree.Node

	// ManifestIn returns the root of a folder's manifest, or nil.
	ManifestIn func(dir string) *tree.Node
}

// Meant returns the plugin's folder, if one that is up to two folders below or above the source clearly is; else "".
func (e EmptySource) Meant() string {
	var named, described []string
	for _, dir := range e.neighbours() {
		manifest := e.ManifestIn(dir)
		hasName := filepath.Base(dir) == e.Name && (manifest != nil || HasUsualPart(e.In.Setup, dir))
		if hasName || manifest != nil && manifest.Get("name").Str() == e.Name {
			named = append(named, dir)
		} else if manifest != nil && files.Parent(dir) == e.Dir {
			described = append(described, dir)
		}
	}
	if named == nil {
		named = described
	}
	if len(named) != 1 {
		return ""
	}
	return named[0]
}

func (e EmptySource) neighbours() (dirs []string) {
	const maxFolders = 200 // every entry of a large marketplace may need this search
	below := func(dir string) (folders []string) {
		entries, _ := e.In.View.List(dir)
		for _, entry := range entries[:min(len(entries), maxFolders)] {
			if entry.Kind == files.Folder && entry.Name[0] != '.' && entry.Name != "node_modules" {
				folders = append(folders, files.Child(dir, entry.Name))
			}
		}
		return folders
	}
	dirs = below(e.Dir)
	for _, child := range slices.Clone(dirs) {
		if len(dirs) < maxFolders {
			dirs = append(dirs, below(child)...)
		}
	}
	parent := files.Parent(e.Dir)
	dirs = append(dirs, parent, files.Parent(parent))
	return slices.DeleteFunc(dirs, func(dir string) bool { return !files.Within(e.Root, dir) })
}

// Note says that the folder holds no plugin. The folder that is meant may be "".
func (e EmptySource) Note(meant string) driver.Note {
	note := driver.Note{
		Rule: rule.ManifestPath, Impact: driver.Alters, Effect: message.New("load nothing from this source"),
		Cause:  message.New("the folder %s holds no plugin", text.Quote(e.Source.Text)),
		Advice: message.New("Name the folder that has the plugin's manifest, or its folder of skills, commands or agents."),
	}
	if meant == "" {
		return note
	}
	written := "./"
	if rel, _ := files.Below(e.Root, meant); meant != e.Root {
		written += rel
	}
	edit := text.Edit{Span: e.Source.Span, New: tree.QuoteJSON(written)}
	note.Impact, note.Advice = driver.Drops, message.New("Did you mean %s?", written)
	note.Fixes = []change.Set{change.Guess(message.New("Change to %s", text.Quote(written)), e.In.Path, edit)}
	return note
}

// noteEmptySource notes a source that names a folder above or below its plugin, and reports whether it does.
func (m *Marketplace) noteEmptySource(entry, source *tree.Node, dir string) bool {
	manifestOf := func(dir string) string {
		i := slices.IndexFunc(m.format.Manifests, func(at Location) bool { return at.In(m.Setup, dir) })
		if i < 0 {
			return ""
		}
		return filepath.Join(dir, m.format.Manifests[i].Path)
	}
	namesParts := slices.ContainsFunc([]string{"skills", "commands", "agents", "hooks", "mcpServers", "lspServers"}, func(key string) bool {
		return entry.Get(key) != nil
	})
	if namesParts || manifestOf(dir) != "" || HasUsualPart(m.Setup, dir) {
		return false
	}
	empty := EmptySource{
		In: m.File.File, Root: m.Dir, Dir: dir, Name: entry.Get("name").Str(), Source: source,
		ManifestIn: func(dir string) *tree.Node { return settings.Manifest(m.Setup, manifestOf(dir)).Root },
	}
	meant := empty.Meant()
	if meant != "" {
		m.Note(source.Span, empty.Note(meant))
	}
	return meant != ""
}
