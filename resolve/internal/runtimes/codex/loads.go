package codex

import (
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

const sideFilePath = "agents/openai.yaml"

var loads = driver.Loads{
	Project: schema.Roles{schema.Instructions: ".codex/prompts/", schema.Subagents: ".codex/agents/", schema.Hooks: ".codex/hooks.json"},
	Plugin:  schema.Roles{schema.Commands: "commands/", schema.Hooks: "hooks.json", schema.Servers: ".mcp.json"},
	Skill:   schema.Roles{schema.Settings: sideFilePath},
	SettingsKeys: schema.Roles{
		schema.Runs: "notify", schema.Servers: "dependencies.tools", schema.Settings: "profiles.* agents.*.config_file",
		schema.PermissionMode: "approval_policy sandbox_mode", schema.Environment: "shell_environment_policy.set",
		schema.Harmless: `interface policy skills features history tui profile personality web_search review_model instructions
			developer_instructions model_instructions_file model_reasoning_effort model_reasoning_summary model_verbosity service_tier
			project_root_markers project_doc_fallback_filenames nickname_candidates agents.*.description agents.*.nickname_candidates`,
	},
	ManifestKeys: schema.Roles{schema.Manifest: "extensions.*", schema.Harmless: "interface policy logo"},
}
