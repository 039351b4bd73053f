package sidcode

import (
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

var loads = driver.Loads{
	Project:      schema.Roles{schema.Commands: ".sid-code/commands/ .claude/commands/", schema.Subagents: ".sid-code/agents/"},
	Plugin:       schema.Roles{schema.Manifest: manifestName},
	SettingsKeys: schema.Roles{schema.Harmless: "disabledSkills strictKnownMarketplaces strictPluginOnlyCustomization"},
	SkillKeys:    schema.Roles{schema.AllowedTools: "allowed-tools tools", schema.Hooks: "hooks", schema.Shell: "shell"},
}
