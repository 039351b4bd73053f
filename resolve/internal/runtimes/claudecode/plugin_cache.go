package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/resolve/internal/driver/settings"
)

// An install copies a plugin to cache/MARKETPLACE/PLUGIN/VERSION, and an update
// leaves the earlier copy there. The code below decides which copy loads.

func pluginsHome(s *driver.Setup) string { return driver.Under(homeDir(s), "plugins") }

func installs(s *driver.Setup) settings.File {
	return settings.Manifest(s, driver.Under(pluginsHome(s), "installed_plugins.json"))
}

func knownMarketplace(s *driver.Setup, name string) *tree.Node {
	return settings.Manifest(s, driver.Under(pluginsHome(s), "known_marketplaces.json")).Root.Get(name)
}

var installer = plugins.Installer{AddMarketplace: "claude plugin marketplace add", Install: "claude plugin install", Direct: "claude --plugin-dir"}

// installAdvice says how to install the plugin of a source. It returns zero if the plugin runs in place.
func installAdvice(s *driver.Setup, src *driver.Source) message.Message {
	candidates := pluginsIn(s, src.Plugin)
	i := slices.IndexFunc(candidates, func(p *plugin) bool { return p.entry != nil && (src.Prefix == "" || src.Prefix == p.name+":") })
	if i < 0 {
		return installer.FromFolder(src.Plugin)
	}
	p := candidates[i]
	dir, _ := describedBy(p.market.Path, marketplaceName)
	known := knownMarketplace(s, p.market.Root.Get("name").Str())
	isLocal := known.Get("source", "source").Str() == "directory" && filepath.Clean(known.Get("installLocation").Str()) == dir
	isOn := func(own *driver.Source) bool { return own.Prefix == p.name+":" && own.Exclusion == nil }
	if isLocal && slices.ContainsFunc(s.Sources, isOn) {
		return message.Message{}
	}
	return installer.FromMarketplace(dir, p.market.Root, p.entry)
}

// installHere returns the first of a plugin's installs that applies in the launch folder, or nil.
func installHere(s *driver.Setup, list *tree.Node) *tree.Node {
	for _, install := range list.Elements() {
		project := install.Get("projectPath").Str()
		if filepath.IsAbs(install.Get("installPath").Str()) && (project == "" || files.Within(project, s.Launch)) {
			return install
		}
	}
	return nil
}

// installed returns the plugin that an entry of installed_plugins.json loads here, or nil.
func installed(s *driver.Setup, entry tree.Pair, enabled bool) *plugin {
	install := installHere(s, entry.Value)
	if install == nil {
		return nil
	}
	name, market, _ := strings.Cut(entry.Key.Text, "@")
	known := knownMarketplace(s, market)
	from := marketplaceAt(s, known.Get("installLocation").Str())
	// The plugins of a marketplace in a local folder run in place, although an install makes a copy.
	// While a plugin is off, its folder counts only as an author's working copy. A plugin inside the
	// project needs no special case: like any plugin that is being edited, it replaces its installed copy.
	if enabled && known.Get("source", "source").Str() == "directory" {
		if from.Path == "" {
			return nil
		}
		if local := from.byName[name]; local != nil && !files.Within(s.Project, local.dir) {
			return local
		}
	}
	return newPlugin(s, filepath.Clean(install.Get("installPath").Text), from.File, from.nodes[name])
}

// excludeUnusedCopy keeps the plugins of a folder from loading if it is a cached copy that is not in use here.
func (index *pluginIndex) excludeUnusedCopy(s *driver.Setup) {
	cache := driver.Under(pluginsHome(s), "cache")
	rel, cached := files.Below(cache, index.dir)
	names := strings.Split(rel, "/")
	inUse := slices.ContainsFunc(s.Stores, func(store *driver.Store) bool { return slices.Contains(store.InUse, index.dir) })
	if cache == "" || !cached || len(names) < 3 || inUse {
		return
	}
	list := installs(s)
	exclusion := &driver.Exclusion{
		Verb: message.New("does not have this cached copy turned on here"),
		By:   driver.Place{Path: list.Path, Label: message.New("the list of installed plugins")}, Unused: true,
	}
	install := installHere(s, list.Root.Get("plugins", names[1]+"@"+names[0]))
	if install.Get("version") != nil && filepath.Clean(install.Get("installPath").Text) != index.dir {
		exclusion.Verb, exclusion.By = message.New("is installed, not this cached copy"), list.Setting(install, "version")
	}
	for i, p := range index.plugins {
		unused := *p
		unused.exclusion = exclusion
		index.plugins[i] = &unused
	}
}
