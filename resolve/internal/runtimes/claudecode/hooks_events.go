package claudecode

import (
	"skillsp/resolve/internal/driver/hookcheck"
	"skillsp/schema"
)

// dev/conformance compares these events with the published type declarations.
var eventFields = hookcheck.WithEntries(hookGroupFields, schema.Fields{
	{
		Name: "SessionStart", Type: schema.List, Matches: []string{"startup", "resume", "clear", "compact", "fork"},
		Help: "Runs when a session starts or resumes.",
	},
	{
		Name: "Setup", Type: schema.List, Matches: []string{"init", "maintenance"},
		Help: "Runs when Claude Code is started to initialize or maintain the project.",
	},
	{Name: "UserPromptSubmit", Type: schema.List, Help: "Runs before the model gets a prompt."},
	{Name: "UserPromptExpansion", Type: schema.List, Help: "Runs when a typed command expands into a prompt."},
	{Name: "PreToolUse", Type: schema.List, Matches: toolNames, Help: "Runs before a tool call, and can block it."},
	{Name: "PermissionRequest", Type: schema.List, Matches: toolNames, Help: "Runs when a tool call needs permission."},
	{Name: "PermissionDenied", Type: schema.List, Matches: toolNames, Help: "Runs when auto mode denies a tool call."},
	{Name: "PostToolUse", Type: schema.List, Matches: toolNames, Help: "Runs after a tool call succeeds."},
	{Name: "PostToolUseFailure", Type: schema.List, Matches: toolNames, Help: "Runs after a tool call fails."},
	{Name: "PostToolBatch", Type: schema.List, Help: "Runs after a batch of parallel tool calls."},
	{Name: "Notification", Type: schema.List, Help: "Runs when a notification is sent."},
	{Name: "MessageDisplay", Type: schema.List, Help: "Runs while the model's text is shown."},
	{Name: "SubagentStart", Type: schema.List, Help: "Runs when a subagent starts."},
	{Name: "SubagentStop", Type: schema.List, Help: "Runs when a subagent finishes."},
	{Name: "TaskCreated", Type: schema.List, Help: "Runs when a task is created."},
	{Name: "TaskCompleted", Type: schema.List, Help: "Runs when a task is marked as done."},
	{Name: "Stop", Type: schema.List, Help: "Runs when the model finishes its answer."},
	{Name: "StopFailure", Type: schema.List, Help: "Runs when an API error ends the turn."},
	{Name: "Interrupt", Type: schema.List, Help: "Runs when an interrupt, such as Esc, ends the turn."},
	{Name: "TeammateIdle", Type: schema.List, Help: "Runs before a teammate goes idle."},
	{
		Name: "InstructionsLoaded", Type: schema.List, Matches: []string{"session_start", "nested_traversal", "path_glob_match", "include", "compact"},
		Help: "Runs when a CLAUDE.md or a rules file is loaded.",
	},
	{
		Name: "ConfigChange", Type: schema.List, Matches: []string{"user_settings", "project_settings", "local_settings", "policy_settings", "skills"},
		Help: "Runs when a settings file changes.",
	},
	{Name: "CwdChanged", Type: schema.List, Help: "Runs when the working directory changes."},
	{Name: "DirectoryAdded", Type: schema.List, Help: "Runs when a working directory is added."},
	{Name: "FileChanged", Type: schema.List, Help: "Runs when a watched file changes."},
	{Name: "WorktreeCreate", Type: schema.List, Help: "Runs when a git worktree is created."},
	{Name: "WorktreeRemove", Type: schema.List, Help: "Runs when a git worktree is removed."},
	{Name: "PreCompact", Type: schema.List, Matches: []string{"manual", "auto"}, Help: "Runs before the context is compacted."},
	{Name: "PostCompact", Type: schema.List, Matches: []string{"manual", "auto"}, Help: "Runs after the context is compacted."},
	{Name: "Elicitation", Type: schema.List, Help: "Runs when an MCP server asks the user for input."},
	{Name: "ElicitationResult", Type: schema.List, Help: "Runs after the user answers an MCP server."},
	{
		Name: "SessionEnd", Type: schema.List, Matches: []string{"clear", "resume", "logout", "prompt_input_exit", "other"},
		Help: "Runs when a session ends.",
	},
	{Name: "PreSkillShellCommand", Type: schema.List, Help: "Runs before a `!` command of a skill, and can block it."},
	{Name: "PreModelSwitch", Type: schema.List, Help: "Runs before the model is changed."},
	{Name: "PostModelSwitch", Type: schema.List, Help: "Runs after the model is changed."},
})
