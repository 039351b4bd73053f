package resolve

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/tree"
)

// addSidCodePlugins adds the plugins that installed.json names or, without
// that file, each one in the plugins folder.
func addSidCodePlugins(s *setup, policy *sidCodePolicy) {
	home := under(sidCodeHome(s), "plugins")
	registry := s.readSettings(jsonFormat, userLayer, home, "installed.json")
	install := func(dir string, entry *tree.Node) {
		var barred *bar
		switch {
		case entry.Get("enabled").IsBool(false):
			barred = &bar{"turns its plugin off", registry.setting(entry, "enabled")}
		case policy.marketplaces != nil:
			barred = &bar{"allows no plugin", *policy.marketplaces}
		case entry.Get("market") == nil:
			barred = policy.pluginLock
		}
		for _, src := range sidCodePlugin(s, dir) {
			added := s.add(pluginLayer, src.dir)
			if added.prefix, added.bar = src.prefix, src.bar; barred != nil {
				added.bar = barred
			}
		}
	}
	for _, plugin := range registry.root.Get("plugins").Entries() {
		if dir := plugin.Value.Get("path").Str(); filepath.IsAbs(dir) {
			install(filepath.Clean(dir), plugin.Value)
		}
	}
	if registry.root == nil {
		for _, name := range s.namesIn(home) {
			install(files.Child(home, name), nil)
		}
	}
}

// sidCodePlugin returns the sources of the plugin in dir, if there is one.
func sidCodePlugin(s *setup, dir string) []source {
	manifest := s.manifest(files.Child(dir, "plugin.json"))
	name := manifest.root.Get("name").Str()
	if name == "" {
		return nil
	}
	plugin := source{layer: pluginLayer, rank: s.nextRank(), shape: s.runtime.shape, prefix: name + ":"}
	for _, key := range []string{"description", "version"} {
		if manifest.root.Get(key).Str() == "" {
			plugin.bar = &bar{"names a plugin that has no " + key + ", so it does not load", manifest.setting(manifest.root, "name")}
		}
	}
	dirs := pathsIn(dir, manifest.root.Get("skills"))
	if manifest.root.Get("skills") == nil {
		dirs = []string{files.Child(dir, "skills")}
	}
	var sources []source
	for _, plugin.dir = range dirs {
		sources = append(sources, plugin)
	}
	return sources
}

// sidCodePluginOf returns the source that holds a file, in a plugin that is not installed.
func sidCodePluginOf(s *setup, path string) *source {
	for dir := range s.above(path) {
		sources := sidCodePlugin(s, dir)
		if i := slices.IndexFunc(sources, func(src source) bool { return files.Within(src.dir, path) }); i >= 0 {
			return &sources[i]
		}
	}
	return nil
}
