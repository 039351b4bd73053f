package codex

import (
	"cmp"
	"path/filepath"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
)

// pluginPrefixes remembers the prefixes of recent folders.
type pluginPrefixes struct {
	*driver.Setup
	prefixes memo.Recent[string]
}

// identify names a skill by the real path of its file.
func (p *pluginPrefixes) identify(m *driver.Member) {
	r := m.Summary
	switch {
	case m.Source.Plugin != "": // its source has the prefix
	case r.Path == "" && homeDir(p.Setup) != "":
		m.FirstID = p.prefix(driver.Under(homeDir(p.Setup), "skills")) + r.ID
	case r.Path != "" && r.Status != driver.Skipped:
		dir := files.Parent(p.View.Real(r.Path))
		m.FirstID = p.prefix(dir) + cmp.Or(r.Name, text.Squeeze(filepath.Base(dir)))
	}
}

// prefix returns the name of the nearest plugin at or above dir, with a colon.
func (p *pluginPrefixes) prefix(dir string) string {
	return p.prefixes.Get(dir, func(string) string {
		var found settings.File
		for _, folder := range []string{".codex-plugin", ".claude-plugin", ".cursor-plugin"} {
			path := files.Child(files.Child(dir, folder), "plugin.json")
			if p.View.IsFolder(files.Parent(path)) && p.View.IsFile(path) {
				found = settings.Manifest(p.Setup, path)
				break
			}
		}
		name := found.Root.Get("name").Str()
		parent := files.Parent(dir)
		switch {
		case strings.TrimSpace(name) != "":
			return name + ":"
		case found.Root != nil:
			return filepath.Base(dir) + ":"
		case parent != dir:
			return p.prefix(parent)
		default:
			return ""
		}
	})
}
