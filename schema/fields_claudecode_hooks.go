package schema

import "slices"

var claudeCodeHooksFields = []Field{
	{Name: "description", Type: String, Inert: true, Help: "What the hooks are for."},
	{Name: "hooks", Type: Map, Required: true, Nested: claudeCodeEvents, Help: "The hooks, by event: `{Event: [{matcher, hooks: [{type, command}]}]}`."},
}

// withHookGroups gives each event the keys of the entries in its list.
func withHookGroups(events []Field) []Field {
	events = slices.Clone(events)
	for i := range events {
		events[i].Nested = claudeCodeHookGroup
	}
	return events
}

var claudeCodeHookGroup = []Field{
	{
		Name: "matcher", Type: String, Default: "all",
		Help: "When the hooks run. For a tool's events: names such as `Edit|Write`, or a regular expression. Case counts, and arguments are not matched.",
	},
	{Name: "hooks", Type: List, Required: true, Nested: claudeCodeHookHandler, Help: "What runs on a match."},
}

var claudeCodeHookHandler = []Field{
	{Name: "type", Type: String, Required: true, Values: []string{"command", "prompt", "agent", "http", "mcp_tool"}, Help: "The kind of hook."},
	{Name: "command", Type: String, Help: "For `command`: shell code, which runs in the user's project. Start a bundled script with `\"${CLAUDE_PLUGIN_ROOT}\"`."},
	{Name: "args", Type: List, Help: "For `command`: the arguments. With them, `command` is one program, and no shell runs."},
	{Name: "prompt", Type: String, Help: "For `prompt` and `agent`: what the model is asked."},
	{Name: "url", Type: String, Help: "For `http`: where the event is posted."},
	{Name: "headers", Type: Map, Help: "For `http`: the headers of the request."},
	{Name: "server", Type: String, Help: "For `mcp_tool`: the MCP server."},
	{Name: "tool", Type: String, Help: "For `mcp_tool`: the tool to call."},
	{Name: "if", Type: String, Help: "A permission rule, such as `Bash(git *)`, that the tool call has to match."},
	{Name: "timeout", Type: Number, Help: "The seconds after which the hook is ended."},
	{Name: "async", Type: Boolean, Default: "false", Help: "For `command`: true runs it in the background, where it blocks nothing."},
	{Name: "once", Type: Boolean, Default: "false", Help: "True removes a skill's hook after it has run."},
	{Name: "shell", Type: String, Values: []string{"bash", "powershell"}, Help: "For `command`: the shell."},
	{Name: "statusMessage", Type: String, Help: "Shown while the hook runs."},
}
