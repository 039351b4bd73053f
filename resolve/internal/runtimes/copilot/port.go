package copilot

import (
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/porting"
	"skillsp/schema"
)

// Seen in runs of 1.0.102 against a mock model. Its changelog gives the last three events, the type http and
// CLAUDE_PLUGIN_DATA.
var portingFacts = driver.Porting{
	Layout: portLayout,
	Kinds: map[driver.PartKind]driver.Support{
		driver.Command:         porting.Always(message.New("it loads a command as a skill, without the plugin's prefix")),
		driver.Subagent:        {Unmodelled: true, Fields: subagentFields, Check: checkPortedSubagent},
		driver.Hooks:           {Variables: hookVariables, Check: portedHooks.Check},
		driver.Servers:         {Variables: porting.Variables("CLAUDE_PLUGIN_ROOT"), MoreVariables: true},
		driver.LanguageServers: {MoreVariables: true, Check: checkPortedLanguageServers},
		driver.OutputStyles:    unknown, driver.Workflows: unknown, driver.Settings: unknown,
	},
	Package: driver.Package{
		Manifest: ownManifest.Path, Marketplace: ownMarketplace.Path,
		Install: func(name string) string {
			// It takes ./NAME for a repository on GitHub.
			return installer.FromOwnMarketplace(`"$PWD/`+name+`"`, name)
		},
	},
}

var hookVariables = porting.Variables("PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", "CLAUDE_PROJECT_DIR")

var unknown = porting.Always(message.New("whether it loads this is not known"))

var portedHooks = porting.Hooks{
	Events: []string{
		"SessionStart", "SessionEnd", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse", "SubagentStart", "SubagentStop",
		"Stop", "PostToolUseFailure", "PreCompact", "Notification",
	},
	MoreEvents: true, Types: []string{"command", "http"}, Keys: []string{"url"},
}

// It warns that it ignores any other field of Claude Code's subagents.
var subagentFields = schema.Fields{{Name: "name"}, {Name: "description"}, {Name: "tools"}, {Name: "model"}, {Name: "skills"}}

var subagentFiles = &driver.Shape{Subagents: true}

func portLayout(s *driver.Setup, dir string) driver.Layout {
	layout, root := pluginFormat.Layout(s, dir)
	places := func(key string, defaults ...string) []driver.Holder {
		return porting.NamedOr(dir, layout.Manifest, root.Get(key), defaults...)
	}
	layout.Sources = append(layout.Sources, porting.Sources(dir, subagentFiles, places("agents", "agents"))...)
	servers := porting.At(dir, ".mcp.json")
	if !s.View.Exists(servers[0].Path) { // this file wins over the manifest
		servers = places("mcpServers", ".mcp.json")
	}
	layout.Places = map[driver.PartKind][]driver.Holder{
		driver.Hooks: places("hooks", "hooks/hooks.json", "hooks.json"), driver.Servers: servers,
		driver.LanguageServers: places("lspServers", ".lsp.json"), driver.OutputStyles: places("outputStyles", "output-styles"),
		driver.Workflows: places("workflows", "workflows"), driver.Settings: places("settings", "settings.json"),
	}
	return layout
}

func checkPortedSubagent(p *driver.PortedPart) {
	fields := porting.StrictFields(p, "description")
	if model := fields.Get("model").Str(); model != "" && model != "inherit" {
		p.Change(message.New("it takes the field model as the name of one of its own models"))
	}
}

func checkPortedLanguageServers(p *driver.PortedPart) {
	for n := range p.Value.All() {
		if n.Get("fileExtensions") != nil {
			p.Change(message.New("it is not known whether it accepts these language servers"))
			return
		}
	}
	p.Lose(message.New("it needs each language server below the key lspServers, with fileExtensions"))
}
