package claudecode

import (
	"cmp"
	"slices"

	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/porting"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema"
)

var portingFacts = driver.Porting{
	Layout: portLayout, Expansions: rewrites.Expansions(),
	Kinds: map[driver.PartKind]driver.Support{
		driver.Skill: withOptions, driver.Command: withOptions, driver.Subagent: withOptions,
		driver.Hooks:   {Variables: hookVariables, Check: checkPortedHooks},
		driver.Servers: {Variables: slices.Concat(hookVariables, withOptions.Variables)}, driver.LanguageServers: {Variables: hookVariables},
	},
	Package: driver.Package{
		Manifest: pluginFolder + "/" + manifestName, Marketplace: pluginFolder + "/" + marketplaceName,
		Install: func(name string) string { return installer.FromOwnMarketplace("./"+name, name) },
	},
}

var withOptions = driver.Support{Variables: porting.Variables("user_config.*")}

// otherParts are the parts that are not Markdown: the default place of each, and the key that adds to it.
var otherParts = []struct {
	kind      driver.PartKind
	path, key string
}{
	{driver.Hooks, hooksPath, "hooks"}, {driver.Servers, ".mcp.json", "mcpServers"}, {driver.LanguageServers, ".lsp.json", "lspServers"},
	{driver.Monitors, "monitors/monitors.json", "monitors"}, {driver.OutputStyles, "output-styles", "outputStyles"},
	{driver.Workflows, "workflows", "workflows"}, {driver.Settings, "settings.json", "settings"}, {driver.Programs, "bin", ""},
}

// portLayout joins the plugins that share a folder.
func portLayout(s *driver.Setup, dir string) driver.Layout {
	all := pluginsIn(s, dir)
	layout := driver.Layout{
		Own: all != nil, Keys: []string{"userConfig", "dependencies", "channels", "defaultEnabled"},
		Places: map[driver.PartKind][]driver.Holder{},
	}
	if all == nil {
		all = []*plugin{newPlugin(s, dir, settings.File{Setup: s}, tree.MapOf(nil))}
	}
	layout.Manifest = cmp.Or(all[0].manifest.Path, all[0].market.Path)
	if !slices.ContainsFunc(all, func(p *plugin) bool { return p.exclusion == nil }) {
		layout.Refusal = all[0].exclusion
	}
	for _, p := range all {
		layout.Sources = slices.Concat(layout.Sources, p.rankedSources(s, false), p.rankedSources(s, true))
		for _, part := range otherParts {
			places := porting.At(dir, part.path)
			if part.key != "" {
				own := cmp.Or(p.manifest.Root.Get(part.key), p.manifest.Root.Get("experimental", part.key))
				places = slices.Concat(places, porting.Named(dir, p.manifest.Path, own), porting.Named(dir, p.market.Path, p.entry.Get(part.key)))
			}
			layout.Places[part.kind] = append(layout.Places[part.kind], places...)
		}
	}
	return layout
}

func checkPortedHooks(p *driver.PortedPart) {
	names := func(fields schema.Fields) (all []string) {
		for _, field := range fields {
			all = append(all, field.Name)
		}
		return all
	}
	handler, _ := hookGroupFields.Lookup("hooks")
	kind, _ := handler.Nested.Lookup("type")
	porting.Hooks{Events: names(eventFields), Types: kind.Values, Keys: names(handler.Nested)}.Check(p)
}
