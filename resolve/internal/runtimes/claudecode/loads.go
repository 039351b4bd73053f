package claudecode

import (
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

var loads = driver.Loads{
	Project: schema.Roles{
		schema.Commands: ".claude/commands/", schema.Subagents: ".claude/agents/", schema.Servers: ".mcp.json",
		schema.Instructions: ".claude/rules/ .claude/output-styles/",
	},
	Plugin: schema.Roles{
		schema.Commands: "commands/", schema.Subagents: "agents/", schema.Hooks: "hooks/hooks.json", schema.Programs: "bin/",
		schema.Servers: ".mcp.json", schema.LanguageServers: ".lsp.json", schema.Monitors: "monitors/monitors.json",
		schema.Settings: "settings.json",
	},
	SettingsKeys: schema.Roles{
		schema.Runs:      "apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper proxyAuthHelper fileSuggestion",
		schema.Downloads: "extraKnownMarketplaces", schema.Dependencies: "enabledPlugins",
		schema.Harmless: `agent outputStyle effortLevel attribution companyAnnouncements spinnerVerbs spinnerTipsOverride plansDirectory
			availableModels skillOverrides enabledMcpjsonServers disabledMcpjsonServers deniedMcpServers strictKnownMarketplaces
			strictPluginOnlyCustomization claudeMdExcludes autoUpdatesChannel teammateMode permissions.disableBypassPermissionsMode`,
	},
	ManifestKeys: schema.Roles{
		schema.Entries: "plugins", schema.Source: "source", schema.Dependencies: "dependencies", schema.Settings: "settings",
		schema.Hooks: "hooks", schema.Servers: "mcpServers", schema.LanguageServers: "lspServers",
		schema.Monitors: "monitors experimental.monitors",
		schema.Commands: "commands", schema.Subagents: "agents",
		// The files of skills, styles, themes and workflows are read wherever they are.
		schema.Harmless: `name version displayName description author owner homepage repository license keywords category tags metadata
			strict renames defaultEnabled userConfig channels skills outputStyles themes workflows experimental.themes`,
	},
	SkillKeys:    schema.Roles{schema.AllowedTools: "allowed-tools", schema.Hooks: "hooks"},
	SubagentKeys: schema.Roles{schema.Hooks: "hooks", schema.Servers: "mcpServers", schema.PermissionMode: "permissionMode"},
}
