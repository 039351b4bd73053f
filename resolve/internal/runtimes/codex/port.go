package codex

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/porting"
)

// Seen in runs of 0.177.3: hooks/list of its app server, mcp list, and what a server is started with.
var portingFacts = driver.Porting{
	Layout: portLayout, Amend: applySideFile,
	Kinds: map[driver.PartKind]driver.Support{
		driver.Command: porting.Always(message.New("it turns a command into a skill, whose name starts with source-command-")),
		driver.Hooks:   {Variables: slices.Concat(pluginVariables, porting.Variables("CLAUDE_PLUGIN_ROOT")), MoreVariables: true, Check: portedHooks.Check},
	},
	Package: driver.Package{
		Manifest: ownManifest.Path, Marketplace: ownMarketplace.Path,
		Install: func(name string) string { return installer.FromOwnMarketplace("./"+name, name) },
	},
}

var portedHooks = porting.Hooks{
	Events: []string{
		"SessionStart", "SessionEnd", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse", "PreCompact", "PostCompact",
		"SubagentStart", "SubagentStop", "Stop", "Interrupt",
	},
	Types: []string{"command", "mcp_tool"}, SkippedTypes: []string{"prompt", "agent"}, Keys: []string{"async"},
	Caveat: message.New("it runs a hook only after the user has trusted it, and its tools have names of their own"),
}

func portLayout(s *driver.Setup, dir string) driver.Layout {
	layout, root := pluginFormat.Layout(s, dir)
	hooks := root.Get("hooks")
	if hooks.Is(tree.Map) && hooks.Get("hooks") == nil {
		hooks = nil // it ignores a bare map of events
	}
	layout.Places = map[driver.PartKind][]driver.Holder{
		driver.Hooks:   porting.NamedOr(dir, layout.Manifest, hooks, "hooks/hooks.json"),
		driver.Servers: porting.NamedOr(dir, layout.Manifest, root.Get("mcpServers"), ".mcp.json"),
	}
	return layout
}
