package gemini

import (
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

var loads = driver.Loads{
	Project: schema.Roles{schema.Commands: ".gemini/commands/", schema.Subagents: ".gemini/agents/"},
	Plugin:  schema.Roles{schema.Commands: "commands/", schema.Subagents: "agents/", schema.Hooks: "hooks/hooks.json"},
	SettingsKeys: schema.Roles{
		schema.Runs:         "tools.discoveryCommand tools.callCommand mcp.serverCommand",
		schema.AllowedTools: "tools.allowed", schema.PermissionMode: "general.defaultApprovalMode",
		schema.Harmless: "envVar skills context contextFileName ui output privacy tools.core tools.exclude mcp.allowed mcp.excluded",
	},
	ManifestKeys: schema.Roles{schema.Harmless: "contextFileName excludeTools"},
}
