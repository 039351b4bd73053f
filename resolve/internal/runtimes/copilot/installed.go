package copilot

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/resolve/internal/driver/precedence"
	"skillsp/resolve/internal/driver/settings"
)

// An install copies a plugin to installed-plugins, and records that in config.json. A plugin of a marketplace
// in a local folder is not copied: it runs in place, and only the settings name it.

// pluginPolicy is what the settings say about plugins.
type pluginPolicy struct {
	switches     map[string]plugins.Switch // by PLUGIN@MARKETPLACE
	marketplaces map[string]string         // the folder of each by its name; "" for a remote one
	listedByUser bool                      // the user's settings have enabledPlugins, so a marketplace's plugin needs an entry there
}

func (p *pluginPolicy) read(f settings.File) {
	p.listedByUser = p.listedByUser || f.Layer == driver.UserLayer && f.Root.Get("enabledPlugins") != nil
	for _, pair := range f.Root.Get("enabledPlugins").Entries() {
		p.switches[pair.Key.Text] = plugins.Switch{At: f.At(pair.Span()), On: pair.Value.IsBool(true)}
	}
	for _, pair := range f.Root.Get("extraKnownMarketplaces").Entries() {
		dir := pair.Value.Get("source", "path").Str()
		switch {
		case pair.Value.Get("source", "source").Str() != "directory" || dir == "":
			p.marketplaces[pair.Key.Text] = ""
		case filepath.IsAbs(dir):
			p.marketplaces[pair.Key.Text] = filepath.Clean(dir)
		default:
			p.marketplaces[pair.Key.Text] = filepath.Join(f.Project, dir)
		}
	}
}

// addInstalled adds the copies in the order of their installs, and then the plugins that run in place, by name.
// Of two commands with the same ID, that of the earlier plugin wins.
func (p *pluginPolicy) addInstalled(s *driver.Setup, home string) {
	count := 0
	install := func(plugin *plugins.Plugin, name string, by plugins.Switch) {
		count++
		for _, src := range plugin.Install(name, by) {
			if src.Shape.Commands {
				src.Rank -= count
			}
		}
	}
	config := settings.Peek(s, settings.JSON, driver.UserLayer, home, "config.json")
	for _, record := range config.Root.Get("installedPlugins").Elements() {
		dir := record.Get("cache_path").Str()
		if !filepath.IsAbs(dir) || p.marketplaces[record.Get("marketplace").Str()] != "" {
			continue
		}
		if plugin := pluginFormat.Copy(s, filepath.Clean(dir)); plugin != nil {
			install(plugin, record.Get("name").Str(), p.switchOf(config, record))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.switches)) {
		name, market, _ := strings.Cut(key, "@")
		if p.marketplaces[market] == "" {
			continue
		}
		// While it is off, a plugin in the project counts only as its author's working copy.
		plugin := pluginFormat.Listed(s, p.marketplaces[market], name)
		if plugin != nil && (p.switches[key].On || !files.Within(s.Project, plugin.Dir)) {
			install(plugin, name, p.switches[key])
		}
	}
	slices.SortStableFunc(s.Sources, func(a, b *driver.Source) int { return a.Rank - b.Rank })
}

// switchOf returns the setting that decides about a copy.
func (p *pluginPolicy) switchOf(config settings.File, record *tree.Node) plugins.Switch {
	market, enabled := record.Get("marketplace").Str(), record.Get("enabled")
	if by, ok := p.switches[record.Get("name").Str()+"@"+market]; ok && market != "" {
		return by
	}
	if enabled != nil && (market == "" || !p.listedByUser) {
		return plugins.Switch{At: config.Setting(record, "enabled"), On: enabled.IsBool(true)}
	}
	return plugins.Switch{At: config.Setting(record, "name"), Unnamed: true}
}

// identify gives a plugin's skill the ID that it gets if another plugin has a skill of the same name.
func identify(m *driver.Member) {
	if m.Source.PluginName != "" && !m.Summary.Command {
		m.Alias = m.Source.PluginName + ":" + m.FirstID
	}
}

// separatePlugins lets each plugin keep its skill, under a prefix, if several plugins have one ID and no
// skill of the user or the project takes it. The drafts are merged, and in the order of their precedence.
func separatePlugins(drafts []*driver.Draft) {
	byAlias := map[string]*driver.Draft{}
	for _, d := range slices.Backward(drafts) {
		winner := d.ShadowedBy
		if winner == nil || d.Alias == "" || winner.Alias == "" || d.Alias == winner.Alias {
			continue
		}
		d.ID, winner.ID = d.Alias, winner.Alias
		d.Status, d.Reason, d.ShadowedBy = d.Summary.Status, d.Summary.Reason, nil
		if first := byAlias[d.Alias]; first != nil {
			precedence.MergeByID([]*driver.Draft{d, first})
		} else {
			byAlias[d.Alias] = d
		}
	}
}
