package opencode

import (
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

var loads = driver.Loads{
	Project: schema.Roles{
		schema.Commands: ".opencode/commands/ .opencode/command/", schema.Subagents: ".opencode/agents/ .opencode/agent/",
		schema.Modules: ".opencode/plugins/ .opencode/plugin/ .opencode/tools/ .opencode/tool/", schema.Package: ".opencode/package.json",
	},
	SettingsKeys: schema.Roles{
		schema.Servers: "mcp", schema.LanguageServers: "lsp", schema.Modules: "plugin plugins", schema.Downloads: "provider.*.npm",
		schema.Runs: "formatter.*", schema.Template: "command.*.template commands.*.template", schema.Shell: "shell",
		schema.SkillFolders: "skills", schema.Settings: "agent.* agents.*", schema.Permissions: "permission permissions",
		schema.Harmless: `small_model default_agent instructions keybinds tui watcher username share autoupdate compaction logLevel
			disabled_providers enabled_providers provider.*.name provider.*.models prompt system mode color variant
			command.*.description command.*.agent command.*.model commands.*.description commands.*.agent commands.*.model`,
	},
	SubagentKeys: schema.Roles{schema.Permissions: "permission permissions"},
}
