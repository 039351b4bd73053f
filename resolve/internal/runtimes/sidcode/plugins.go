package sidcode

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/settings"
)

const manifestName = "plugin.json"

// addPlugins adds the plugins that installed.json names or, without
// that file, each one in the plugins folder.
func addPlugins(s *driver.Setup, policy *policy) {
	home := driver.Under(homeDir(s), "plugins")
	registry := settings.Read(s, settings.JSON, driver.UserLayer, home, "installed.json")
	store := s.AddStore(home)
	store.InUse = []string{store.Dir} // its list of plugins is there too, and gets findings
	install := func(dir string, entry *tree.Node) {
		var excluded *driver.Exclusion
		switch {
		case entry.Get("enabled").IsBool(false):
			excluded = &driver.Exclusion{Verb: message.New("turns its plugin off"), By: registry.Setting(entry, "enabled")}
		case policy.marketplaces != nil:
			excluded = &driver.Exclusion{Verb: message.New("allows no plugin"), By: *policy.marketplaces}
		case entry.Get("market") == nil:
			excluded = policy.pluginLock
		}
		for _, src := range pluginSources(s, dir) {
			added := s.AddSource(driver.PluginLayer, src.Dir)
			added.Prefix, added.Exclusion = src.Prefix, src.Exclusion
			if excluded != nil {
				added.Exclusion = excluded
			}
		}
	}
	for _, plugin := range registry.Root.Get("plugins").Entries() {
		if dir := plugin.Value.Get("path").Str(); filepath.IsAbs(dir) {
			install(filepath.Clean(dir), plugin.Value)
		}
	}
	if registry.Root == nil {
		for _, name := range s.NamesIn(home) {
			install(files.Child(home, name), nil)
		}
	}
}

// pluginSources returns the sources of the plugin in dir, if there is one.
func pluginSources(s *driver.Setup, dir string) []driver.Source {
	manifest := settings.Manifest(s, files.Child(dir, manifestName))
	name := manifest.Root.Get("name").Str()
	if name == "" {
		return nil
	}
	plugin := driver.Source{Layer: driver.PluginLayer, Rank: s.NextRank(), Shape: s.Model.Shape, Prefix: name + ":"}
	for _, key := range []string{"description", "version"} {
		if manifest.Root.Get(key).Str() == "" {
			plugin.Exclusion = &driver.Exclusion{
				Verb: message.New("names a plugin that has no %s, so it does not load", key),
				By:   manifest.Setting(manifest.Root, "name"),
			}
		}
	}
	dirs := settings.PathsIn(dir, manifest.Root.Get("skills"))
	if manifest.Root.Get("skills") == nil {
		dirs = []string{files.Child(dir, "skills")}
	}
	var sources []driver.Source
	for _, plugin.Dir = range dirs {
		sources = append(sources, plugin)
	}
	return sources
}

// pluginOf returns the source that contains a file, in a plugin that is not installed.
func pluginOf(s *driver.Setup, path string) *driver.Source {
	for dir := range folders.Above(s.Machine, path) {
		sources := pluginSources(s, dir)
		if i := slices.IndexFunc(sources, func(src driver.Source) bool { return files.Within(src.Dir, path) }); i >= 0 {
			return &sources[i]
		}
	}
	return nil
}
