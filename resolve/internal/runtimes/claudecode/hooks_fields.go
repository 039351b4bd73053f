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
		Help: "When the hooks run. For a tool's events: names such as `Edit|Write`, or a regular expression. " +
			"Case counts, and arguments are not matched.",
	},
	{Name: "hooks", Type: schema.List, Required: true, Nested: hookHandlerFields, Help: "What runs on a match."},
}

var hookHandlerFields = schema.Fields{
	{
		Name: "type", Type: schema.String, Required: true, Values: []string{"command", "prompt", "agent", "http", "mcp_tool"},
		Help: "The kind of hook.",
	},
	{
		Name: "command", Type: schema.String,
		Help: "For `command`: shell code, which runs in the user's project. Start a bundled script with `\"${CLAUDE_PLUGIN_ROOT}\"`.",
	},
	{Name: "args", Type: schema.List, Help: "For `command`: the arguments. With them, `command` is one program, and no shell runs."},
	{Name: "prompt", Type: schema.String, Help: "For `prompt` and `agent`: what the model is asked."},
	{Name: "url", Type: schema.String, Help: "For `http`: where the event is posted."},
	{Name: "headers", Type: schema.Map, Help: "For `http`: the headers of the request."},
	{Name: "server", Type: schema.String, Help: "For `mcp_tool`: the MCP server."},
	{Name: "tool", Type: schema.String, Help: "For `mcp_tool`: the tool to call."},
	{Name: "if", Type: schema.String, Help: "A permission rule, such as `Bash(git *)`, that the tool call has to match."},
	{Name: "timeout", Type: schema.Number, Help: "The seconds after which the hook is ended."},
	{Name: "async", Type: schema.Boolean, Default: "false", Help: "For `command`: true runs it in the background, where it blocks nothing."},
	{Name: "once", Type: schema.Boolean, Default: "false", Help: "True removes a skill's hook after it has run."},
	{Name: "shell", Type: schema.String, Values: []string{"bash", "powershell"}, Help: "For `command`: the shell."},
	{Name: "statusMessage", Type: schema.String, Help: "Shown while the hook runs."},
}
