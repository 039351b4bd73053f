package claudecode

import "skillsp/schema"

var hookVariables = []schema.Variable{projectVariable, pluginRootVariable, pluginDataVariable}

var hooksFileFields = schema.Fields{
	{Name: "description", Type: schema.String, Inert: true, Help: "What the hooks are for."},
	{
		Name: "hooks", Type: schema.Map, Required: true, Nested: eventFields,
		Help: "The hooks, by event: `{Event: [{matcher, hooks: [{type, command}]}]}`.",
	},
	{Name: "modules", Type: schema.List, Help: "JavaScript modules that register hooks in code. Each path starts at this file's folder."},
}

var hookGroupFields = schema.Fields{
	{
		Name: "matcher", Type: schema.String, Default: "all",
		Help: "Selects when the hooks run. For tool events, write tool names such as `Edit|Write`, or a regular expression. " +
			"Matching is case-sensitive and ignores the tool's arguments.",
	},
	{Name: "hooks", Type: schema.List, Required: true, Nested: hookHandlerFields, Help: "The hooks to run when `matcher` matches."},
}

var (
	forCommand = []string{"command"}
	forModel   = []string{"prompt", "agent"}
	forHTTP    = []string{"http"}
	forMCP     = []string{"mcp_tool"}
)

// dev/conformance compares these keys with the published type declarations.
var hookHandlerFields = schema.Fields{
	{
		Name: "type", Type: schema.String, Required: true, Values: []string{"command", "prompt", "agent", "http", "mcp_tool"},
		Help: "The kind of hook.",
	},
	{
		Name: "command", Type: schema.String, OnlyFor: forCommand,
		Help: "For `command` hooks: the shell command, which runs in the user's project. " +
			"Start the path of a bundled script with `\"${CLAUDE_PLUGIN_ROOT}\"`.",
	},
	{
		Name: "args", Type: schema.List, Items: schema.String, OnlyFor: forCommand,
		Help: "For `command` hooks: the arguments. If this field is set, `command` is the name of one program, which runs without a shell.",
	},
	{Name: "prompt", Type: schema.String, OnlyFor: forModel, Help: "For `prompt` and `agent` hooks: the prompt to send to the model."},
	{Name: "model", Type: schema.String, OnlyFor: forModel, Help: "For `prompt` and `agent` hooks: the model that answers. The default is a small one."},
	{
		Name: "continueOnBlock", Type: schema.Boolean, Default: "false", OnlyFor: []string{"prompt"},
		Help: "For `prompt` hooks: if true, the turn can go on after the hook blocks an action.",
	},
	{Name: "url", Type: schema.String, OnlyFor: forHTTP, Help: "For `http` hooks: the URL that the event is posted to."},
	{Name: "headers", Type: schema.Map, Items: schema.String, OnlyFor: forHTTP, Help: "For `http` hooks: the headers of the request."},
	{
		Name: "allowedEnvVars", Type: schema.List, Items: schema.String, OnlyFor: forHTTP,
		Help: "For `http` hooks: the environment variables that are replaced in `headers`. Any other variable there is empty.",
	},
	{Name: "server", Type: schema.String, OnlyFor: forMCP, Help: "For `mcp_tool` hooks: the MCP server."},
	{Name: "tool", Type: schema.String, OnlyFor: forMCP, Help: "For `mcp_tool` hooks: the tool to call."},
	{Name: "input", Type: schema.Map, OnlyFor: forMCP, Help: "For `mcp_tool` hooks: the tool's arguments."},
	{
		Name: "if", Type: schema.String,
		Help: "A permission rule, such as `Bash(git *)`, that the tool call has to match. On an event without a tool call, the hook never runs.",
	},
	{Name: "timeout", Type: schema.Number, Help: "The time limit in seconds. After this time, the hook is stopped."},
	{
		Name: "onFailure", Type: schema.String, Values: []string{"continue", "block"}, Default: "continue",
		OnlyFor: []string{"command", "http", "mcp_tool"}, Fallbacks: map[string]string{"mcp_tool": "block"}, // as in 2.1.358
		Help: "For `command`, `http` and `mcp_tool` hooks: whether the action goes ahead if the hook fails or times out.",
	},
	{
		Name: "async", Type: schema.Boolean, Default: "false", OnlyFor: forCommand,
		Help: "For `command` hooks: if true, the hook runs in the background and cannot block anything.",
	},
	{
		Name: "asyncRewake", Type: schema.Boolean, Default: "false", OnlyFor: forCommand,
		Help: "For `command` hooks: if true, the hook runs in the background, and exit status 2 wakes the model.",
	},
	{Name: "once", Type: schema.Boolean, Default: "false", Help: "If true, a skill's hook is removed after it runs once."},
	{
		Name: "shell", Type: schema.String, Values: []string{"bash", "powershell"}, OnlyFor: forCommand,
		Help: "For `command` hooks: the shell that runs the command.",
	},
	{Name: "statusMessage", Type: schema.String, Help: "A message shown while the hook runs."},
}
