package copilot

import (
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

var loads = driver.Loads{
	Project: schema.Roles{
		schema.Instructions: ".github/instructions/ .github/prompts/", schema.Subagents: ".github/agents/", schema.Hooks: ".github/hooks/",
		schema.Servers: ".github/mcp.json", schema.LanguageServers: ".github/lsp.json", schema.Marketplace: "marketplace.json",
	},
	Plugin: schema.Roles{
		schema.Commands: "commands/", schema.Hooks: "hooks.json", schema.Servers: "mcp.json", schema.LanguageServers: "lsp.json",
	},
	SettingsKeys: schema.Roles{
		schema.Downloads: "extraKnownMarketplaces", schema.Dependencies: "enabledPlugins",
		schema.Harmless: "disabledSkills skillDirectories",
	},
}
