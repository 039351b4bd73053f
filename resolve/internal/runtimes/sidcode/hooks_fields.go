package sidcode

import (
	"slices"
	"strings"
	"unicode"

	"skillsp/resolve/internal/driver/hookcheck"
	"skillsp/schema"
)

var hooksField = schema.Field{
	Name: "hooks", Type: schema.Map, Sensitive: true, Lenient: true, Nested: eventFields,
	Help: "Hooks that become active when the skill is called: `Event: [{matcher, hooks: [{command}]}]`. " +
		"After a call by the model they are removed when the call returns, so they see tools only with `context: fork`.",
}

var eventFields = hookcheck.WithEntries(hookEntryFields, withSnakeCase(schema.Fields{
	{Name: "PreToolUse", Type: schema.List, Matches: toolNames, Help: "Runs before a tool call."},
	{Name: "PostToolUse", Type: schema.List, Matches: toolNames, Help: "Runs after a tool call succeeds."},
	{Name: "PostToolUseFailure", Type: schema.List, Matches: toolNames, Help: "Runs after a tool call fails."},
	{Name: "PostToolBatch", Type: schema.List, Help: "Runs after a batch of tool calls."},
	{Name: "PermissionRequest", Type: schema.List, Matches: toolNames, Help: "Runs when a tool call needs permission."},
	{Name: "PermissionDenied", Type: schema.List, Matches: toolNames, Help: "Runs when a tool call is denied."},
	{Name: "UserPromptSubmit", Type: schema.List, Help: "Runs before the model gets a prompt."},
	{Name: "UserPromptExpansion", Type: schema.List, Help: "Runs when a typed command expands into a prompt."},
	{Name: "SessionStart", Type: schema.List, Matches: []string{"startup", "resume"}, Help: "Runs when a session starts or resumes."},
	{Name: "SessionEnd", Type: schema.List, Help: "Runs when a session ends."},
	{Name: "Stop", Type: schema.List, Help: "Runs when the model finishes its answer."},
	{Name: "StopFailure", Type: schema.List, Help: "Runs when an error ends the turn."},
	{Name: "SubagentStart", Type: schema.List, Help: "Runs when a subagent starts."},
	{Name: "SubagentStop", Type: schema.List, Help: "Runs when a subagent finishes."},
	{Name: "PreCompact", Type: schema.List, Help: "Runs before the context is compacted."},
	{Name: "PostCompact", Type: schema.List, Help: "Runs after the context is compacted."},
	{Name: "Notification", Type: schema.List, Help: "Runs when a notification is sent."},
	{Name: "ConfigChange", Type: schema.List, Help: "Runs when the settings change."},
	{Name: "CwdChanged", Type: schema.List, Help: "Runs when the working directory changes."},
	{Name: "DirectoryAdded", Type: schema.List, Help: "Runs when a working directory is added."},
	{Name: "TaskCreated", Type: schema.List, Help: "Runs when a task is created."},
	{Name: "TaskCompleted", Type: schema.List, Help: "Runs when a task is marked as done."},
	{Name: "InstructionsLoaded", Type: schema.List, Help: "Runs when a file of instructions is loaded."},
	{Name: "TeammateIdle", Type: schema.List, Help: "Runs when a teammate goes idle."},
	{Name: "Elicitation", Type: schema.List, Help: "Runs when an MCP server asks the user for input."},
	{Name: "ElicitationResult", Type: schema.List, Help: "Runs after the user answers an MCP server."},
	{Name: "PreModelSwitch", Type: schema.List, Help: "Runs before the model is changed."},
	{Name: "PostModelSwitch", Type: schema.List, Help: "Runs after the model is changed."},
	{Name: "AfterAgent", Type: schema.List, Help: "Runs after the agent has finished."},
	{Name: "BeforeModel", Type: schema.List, Help: "Runs before a request to the model."},
	{Name: "AfterModel", Type: schema.List, Help: "Runs after the model answers a request."},
}))

// withSnakeCase gives each event its second spelling.
func withSnakeCase(events schema.Fields) schema.Fields {
	for i := range events {
		events[i].Aliases = []string{snakeCase(events[i].Name)}
	}
	return events
}

// snakeCase turns PreToolUse into pre_tool_use, and LSP into lsp.
func snakeCase(name string) string {
	var out strings.Builder
	for i, c := range name {
		if i > 0 && unicode.IsUpper(c) && unicode.IsLower(rune(name[i-1])) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(c))
	}
	return out.String()
}

// hookEntryFields are the keys of an item under an event, which is a group of handlers or a handler itself.
var hookEntryFields = slices.Concat(schema.Fields{
	{
		Name: "matcher", Type: schema.String, Default: "all",
		Help: "Selects when the hooks run. For tool events, write whole tool names such as `Edit|Write` or `edit|write`, " +
			"or a regular expression. Matching ignores the tool's arguments.",
	},
	{
		Name: "hooks", Type: schema.List, Nested: hookHandlerFields,
		Help: "The hooks to run when `matcher` matches. The keys of a single hook may be written here in place of this list.",
	},
}, hookHandlerFields)

var (
	forCommand = []string{"command"}
	forModel   = []string{"prompt", "agent"}
	forURL     = []string{"http", "url"}
)

var hookHandlerFields = schema.Fields{
	{Name: "type", Type: schema.String, Values: []string{"command", "http", "url", "prompt", "agent"}, Default: "command", Help: "The kind of hook."},
	{
		Name: "command", Type: schema.String, OnlyFor: forCommand,
		Help: "For `command` hooks: the shell command, which runs in the user's project. Start the path of a bundled script with `\"${SKILL_DIR}\"`.",
	},
	{
		Name: "args", Type: schema.List, Items: schema.String, OnlyFor: forCommand,
		Help: "For `command` hooks: the arguments. If this field is set, `command` is the name of one program, which runs without a shell.",
	},
	{Name: "env", Type: schema.Map, OnlyFor: forCommand, Help: "For `command` hooks: further environment variables."},
	{Name: "prompt", Type: schema.String, OnlyFor: forModel, Help: "For `prompt` and `agent` hooks: the prompt to send to the model."},
	{Name: "model", Type: schema.String, OnlyFor: forModel, Help: "For `prompt` and `agent` hooks: the model that answers."},
	{Name: "tools", Type: schema.List, OnlyFor: []string{"agent"}, Help: "For `agent` hooks: the tools that the agent gets."},
	{Name: "url", Type: schema.String, OnlyFor: forURL, Help: "For `http` and `url` hooks: the URL that the event is sent to."},
	{Name: "method", Type: schema.String, OnlyFor: forURL, Help: "For `http` and `url` hooks: the method of the request."},
	{Name: "headers", Type: schema.Map, OnlyFor: forURL, Help: "For `http` and `url` hooks: the headers of the request."},
	{
		Name: "allowedEnvVars", Type: schema.List, OnlyFor: forURL,
		Help: "For `http` and `url` hooks: the environment variables that `headers` may use.",
	},
	{
		Name: "if", Type: schema.String,
		Help: "A permission rule, such as `Bash(git *)`, that the tool call has to match. On an event without a tool call, the hook never runs.",
	},
	{Name: "timeout", Type: schema.Number, Help: "The time limit in seconds."},
	{Name: "async", Type: schema.Boolean, Default: "false", OnlyFor: forCommand, Help: "For `command` hooks: if true, the hook runs in the background."},
	{
		Name: "asyncRewake", Type: schema.Boolean, Default: "false", OnlyFor: forCommand,
		Help: "For `command` hooks: if true, the hook runs in the background, and can wake the model.",
	},
	{Name: "once", Type: schema.Boolean, Default: "false", Help: "If true, the hook runs only once."},
	{Name: "sequential", Type: schema.Boolean, Default: "false", Help: "If true, the hooks run one after another."},
	{
		Name: "shell", Type: schema.String, Values: []string{"bash", "sh"}, Default: "sh", OnlyFor: forCommand,
		Help: "For `command` hooks: the shell that runs the command.",
	},
	{Name: "name", Type: schema.String, Help: "A name for the hook."},
	{Name: "statusMessage", Type: schema.String, Help: "A message shown while the hook runs."},
}

var hookVariables = []schema.Variable{
	{Name: "${SKILL_DIR}", Meaning: schema.SkillFolder, Help: "The skill's folder."},
	{Name: "${CLAUDE_SKILL_DIR}", Meaning: schema.SkillFolder, Help: "The skill's folder."},
	{Name: "${SID_CODE_SKILL_DIR}", Meaning: schema.SkillFolder, Help: "The skill's folder."},
	{Name: "${CLAUDE_PLUGIN_ROOT}", Meaning: schema.SkillFolder, Help: "The skill's folder, in a plugin too."},
	{Name: "${SID_CODE_PLUGIN_ROOT}", Meaning: schema.SkillFolder, Help: "The skill's folder, in a plugin too."},
	{Name: "${CLAUDE_PROJECT_DIR}", Meaning: schema.ProjectFolder, Help: "The project's folder."},
	{Name: "${SID_CODE_PROJECT_DIR}", Meaning: schema.ProjectFolder, Help: "The project's folder."},
	{Name: "${SID_CODE_CWD}", Help: "The current folder."},
	{Name: "${SID_CODE_SKILL_NAME}", Help: "The skill's name."},
	{Name: "${SID_CODE_HOOK_EVENT}", Help: "The event's name."},
	{Name: "${SID_CODE_SESSION_ID}", Help: "The ID of the session."},
	{Name: "${SID_CODE_TOOL_NAME}", Help: "On a tool event: the tool's own name, such as `bash`."},
	{Name: "${SID_CODE_TOOL_INPUT}", Help: "On a tool event: the tool's input."},
	{Name: "${SID_CODE_TOOL_OUTPUT}", Help: "After a tool call: the tool's output."},
	{Name: "${SID_CODE_TOOL_IS_ERROR}", Help: "After a tool call: whether it failed."},
	{Name: "${SID_CODE_TOOL_USE_ID}", Help: "On a tool event: the ID of the call."},
	{Name: "${SID_CODE_USER_INPUT}", Help: "The user's prompt, on an event that has one."},
	{Name: "${SID_CODE_MODEL}", Help: "The model, on an event that has one."},
	{Name: "${SID_CODE_STOP_REASON}", Help: "Why the model stopped, on an event that has a reason."},
	{Name: "${SID_CODE_AGENT_ID}", Help: "The subagent's ID, on an event that has one."},
	{Name: "${SID_CODE_AGENT_TYPE}", Help: "The subagent's type, on an event that has one."},
}
