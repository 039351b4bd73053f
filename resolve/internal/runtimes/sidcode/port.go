package sidcode

import (
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/porting"
	"skillsp/resolve/internal/driver/settings"
)

// From its guide to plugins, and the source of their loader. None of this was run.
var portingFacts = driver.Porting{
	Layout: portLayout, Expansions: rewrites.Expansions(),
	Kinds: map[driver.PartKind]driver.Support{
		driver.Command:  porting.Unmodelled(message.New("it loads a command, but what it does with the fields and the body is not known")),
		driver.Subagent: porting.Unmodelled(message.New("it loads a subagent, but what it does with the fields and the body is not known")),
		driver.Hooks:    porting.Always(message.New("it reads these hooks, but whether they run as they are written is not known")),
		driver.Servers:  {MoreVariables: true},
	},
	Package: driver.Package{Manifest: manifestName, Install: func(name string) string { return "sid-code --plugin-dir ./" + name }},
}

var (
	pluginCommands  = &driver.Shape{Depth: 64, Commands: true, Prefixes: "._", Ignored: []string{"node_modules"}, NoLinkedEntries: true}
	pluginSubagents = &driver.Shape{Depth: 64, Subagents: true, Prefixes: "._", Ignored: []string{"node_modules"}, NoLinkedEntries: true}
)

func portLayout(s *driver.Setup, dir string) (layout driver.Layout) {
	manifest := settings.Manifest(s, files.Child(dir, manifestName))
	places := func(key string, defaults ...string) []driver.Holder {
		return porting.NamedOr(dir, manifest.Path, manifest.Root.Get(key), defaults...)
	}
	for _, src := range pluginSources(s, dir) {
		layout.Manifest, layout.Refusal = manifest.Path, src.Exclusion
		layout.Sources = append(layout.Sources, &src)
	}
	if layout.Manifest == "" {
		layout.Sources = porting.Sources(dir, s.Model.Shape, porting.At(dir, "skills"))
	}
	layout.Sources = append(layout.Sources, porting.Sources(dir, pluginCommands, places("commands", "commands"))...)
	layout.Sources = append(layout.Sources, porting.Sources(dir, pluginSubagents, places("agents", "agents"))...)
	layout.Places = map[driver.PartKind][]driver.Holder{driver.Hooks: places("hooks", "hooks.json"), driver.Servers: places("mcpServers")}
	layout.Keys = []string{"dependencies"}
	layout.Own, layout.Common = layout.Manifest != "" && layout.Refusal == nil, true
	return layout
}
