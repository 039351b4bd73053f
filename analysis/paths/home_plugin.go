package paths

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/tree"
	"skillsp/resolve"
)

// pluginFolder finds the file of a plugin that a path on its author's machine means.
type pluginFolder struct {
	view  *files.View
	dir   string   // "" outside a plugin
	names []string // that its folder may have on that machine
}

func newPluginFolder(view *files.View, dir string) pluginFolder {
	if dir == "" {
		return pluginFolder{}
	}
	names := []string{filepath.Base(dir)}
	if manifest := filepath.Join(dir, resolve.PluginFormat().Files().Manifests[0]); view.IsFile(manifest) {
		names = append(names, tree.ParseJSON(view.Read(manifest).Text).Root.Get("name").Str())
	}
	return pluginFolder{view, dir, names}
}

// installedVersion matches the folder that follows a plugin's name in a cache.
var installedVersion = memo.Regexp(`^(?:v?\d+\.\d+.*|[0-9a-f]{12}|unknown|local)$`)

// fileAtEnd returns the file or folder of the plugin that a path ends with, or "". It is certain if the plugin's name
// comes before that, or if it is a file of a working copy, in a folder of the kind that plugins have. In a hidden folder,
// that may be a separate install on purpose.
func (f pluginFolder) fileAtEnd(p pathInHome) (target string, certain bool) {
	const maxNames = 40
	names := strings.Split(p.written, "/")
	if f.dir == "" || len(names) > maxNames || strings.Contains(p.written, "/path/to/") {
		return "", false
	}
	// A hidden folder with the plugin's name has its settings or its state, unless plugins are installed there.
	isCopy := slices.Contains(names, "plugins") || slices.Contains(names, "extensions")
	for i, name := range names {
		if name == "" || !slices.Contains(f.names, name) || !isCopy && (!p.named || p.isInstalled()) {
			continue
		}
		rest := names[i+1:]
		if isCopy && len(rest) > 0 && installedVersion().MatchString(rest[0]) {
			rest = rest[1:]
		}
		// After ~, a folder is mostly named to say where the plugin may be.
		if found := f.find(rest); found.Kind == files.Regular || found.Kind == files.Folder && p.named {
			return found.Path, len(rest) > 0
		}
	}
	for i, name := range names {
		isPart := slices.Contains([]string{"skills", "commands", "agents", "hooks"}, name)
		if !p.named || !isPart && !slices.Contains(bundleFolders, name) {
			continue
		}
		found := f.find(names[i:])
		if found.Kind == files.Regular || found.Kind == files.Folder && (i < len(names)-1 || !isPart && !p.isInstalled()) {
			return found.Path, found.Kind == files.Regular && !p.isInstalled()
		}
	}
	return "", false
}

func (f pluginFolder) find(names []string) Location {
	found := Descend(f.view, f.dir, strings.Join(names, "/"))
	if found.WrongCase || !files.Within(f.dir, found.Path) {
		return Location{}
	}
	return found
}
