package openclaw

import (
	"path/filepath"
	"slices"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/porting"
	"skillsp/resolve/internal/driver/settings"
)

// From its guide to bundles, as it calls the plugins of other runtimes, and from a run of 2026.9.6.
var portingFacts = driver.Porting{
	Layout: portLayout,
	Kinds: map[driver.PartKind]driver.Support{
		driver.Command:      porting.Unmodelled(asSkill),
		driver.Subagent:     porting.Unmodelled(asSkill),
		driver.OutputStyles: porting.Always(asSkill),
		driver.Servers:      {MoreVariables: true}, driver.LanguageServers: {MoreVariables: true},
		driver.Settings: porting.Always(message.New("it takes these as defaults for its own settings, which have other keys")),
	},
	Lacks:   map[driver.PartKind]message.Message{driver.Hooks: message.New("it detects a file of hooks, but does not run them")},
	Package: driver.Package{Manifest: claudeManifest, Install: func(name string) string { return "openclaw plugins install ./" + name }},
}

var asSkill = message.New("whether this works is not known: its guide calls it a skill, but its list of skills leaves it out")

const claudeManifest = ".claude-plugin/plugin.json"

// The first that exists decides the format.
var manifests = []string{"openclaw.plugin.json", ".codex-plugin/plugin.json", ".cursor-plugin/plugin.json", claudeManifest}

var (
	bundleCommands  = &driver.Shape{Depth: 6, Commands: true}
	bundleSubagents = &driver.Shape{Depth: 6, Subagents: true}
)

func portLayout(s *driver.Setup, dir string) (layout driver.Layout) {
	format := claudeManifest
	if i := slices.IndexFunc(manifests, func(path string) bool { return s.View.IsFile(filepath.Join(dir, path)) }); i >= 0 {
		format, layout.Manifest = manifests[i], filepath.Join(dir, manifests[i])
	}
	root := settings.Manifest(s, layout.Manifest).Root
	places := func(key, usual string) []driver.Holder {
		return append(porting.At(dir, usual), porting.Named(dir, layout.Manifest, root.Get(key))...)
	}
	layout.Sources = porting.Sources(dir, s.Model.Shape, places("skills", "skills"))
	layout.Places = map[driver.PartKind][]driver.Holder{driver.Servers: places("mcpServers", ".mcp.json")}
	if format == claudeManifest {
		layout.Sources = append(layout.Sources, porting.Sources(dir, bundleCommands, places("commands", "commands"))...)
		layout.Sources = append(layout.Sources, porting.Sources(dir, bundleSubagents, places("agents", "agents"))...)
		layout.Places[driver.LanguageServers] = places("lspServers", ".lsp.json")
		layout.Places[driver.OutputStyles] = places("outputStyles", "output-styles")
		layout.Places[driver.Settings] = porting.At(dir, "settings.json")
	}
	return layout
}
