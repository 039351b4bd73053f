package claudecode

import (
	"slices"

	"skillsp/schema"
)

var hooksFileFields = schema.Fields{
	{Name: "description", Type: schema.String, Inert: true, Help: "What the hooks are for."},
	{
		Name: "hooks", Type: schema.Map, Required: true, Nested: eventFields,
		Help: "The hooks, by event: `{Event: [{matcher, hooks: [{type, command}]}]}`.",
	},
}

// withHookGroups gives each event the keys of the entries in its list.
func withHookGroups(events schema.Fields) schema.Fields {
	events = slices.Clone(events)
	for i := range events {
		events[i].Nested = hookGroupFields
	}
	return events
}

var hookGroupFields = schema.Fields{
	{
		Name: "matcher", Type: schema.String, Default: "all",
		Help: "Selects when the hooks run. For tool events, write tool names such as `Edit|Write`, or a regular expression. " +
			"Matching is case-sensitive and ignores the tool's arguments.",
	},
	{Name: "hooks", Type: schema.List, Required: true, Nested: hookHandlerFields, Help: "The hooks to run when `matcher` matches."},
}

var hookHandlerFields = schema.Fields{
	{
		Name: "type", Type: schema.String, Required: true, Values: []string{"command", "prompt", "agent", "http", "mcp_tool"},
		Help: "The kind of hook.",
	},
	{
		Name: "command", Type: schema.String,
		Help: "For `command` hooks: the shell command, which runs in the user's project. " +
			"Start the path of a bundled script with `\"${CLAUDE_PLUGIN_ROOT}\"`.",
	},
	{
		Name: "args", Type: schema.List,
		Help: "For `command` hooks: the arguments. If this field is set, `command` is the name of one program, which runs without a shell.",
	},
	{Name: "prompt", Type: schema.String, Help: "For `prompt` and `agent` hooks: the prompt to send to the model."},
	{Name: "url", Type: schema.String, Help: "For `http` hooks: the URL that the event is posted to."},
	{Name: "headers", Type: schema.Map, Help: "For `http` hooks: the headers of the request."},
	{Name: "server", Type: schema.String, Help: "For `mcp_tool` hooks: the MCP server."},
	{Name: "tool", Type: schema.String, Help: "For `mcp_tool` hooks: the tool to call."},
	{Name: "if", Type: schema.String, Help: "A permission rule, such as `Bash(git *)`, that the tool call has to match."},
	{Name: "timeout", Type: schema.Number, Help: "The time limit in seconds. After this time, the hook is stopped."},
	{
		Name: "async", Type: schema.Boolean, Default: "false",
		Help: "For `command` hooks: if true, the hook runs in the background and cannot block anything.",
	},
	{Name: "once", Type: schema.Boolean, Default: "false", Help: "If true, a skill's hook is removed after it runs once."},
	{Name: "shell", Type: schema.String, Values: []string{"bash", "powershell"}, Help: "For `command` hooks: the shell that runs the command."},
	{Name: "statusMessage", Type: schema.String, Help: "A message shown while the hook runs."},
}
