package claudecode

import (
	"slices"

	"skillsp/schema"
)

var subagentFields = schema.Fields{
	{
		Name: "name", Type: schema.String | schema.Number, Default: "in a plugin, the file's name",
		Help: "The ID that the model uses to call the subagent. Outside a plugin, it is required and cannot contain a colon.",
	},
	{
		Name: "description", Type: schema.String | schema.Number | schema.Boolean,
		Help: "When to delegate work to the subagent. The full text is sent with every request. Outside a plugin, it is required.",
	},
	{Name: "when_to_use", Aliases: []string{"when-to-use"}, Help: "Used when the description is missing. Applies only in a plugin."},
	{
		Name: "tools", Type: schema.String | schema.List, Values: toolNames, Open: true, Default: "all",
		Help: "The only tools that the subagent gets. An empty value gives it no tools, and `Bash(git *)` gives it all of Bash.",
	},
	{Name: "disallowedTools", Type: schema.String | schema.List, Values: toolNames, Open: true, Help: "Tools that the subagent does not get."},
	{
		Name: "skills", Type: schema.String | schema.List, Refers: schema.Skills,
		Help: "Skills and commands whose full text is loaded when the subagent starts. They are loaded only if the model is allowed to call them.",
	},
	{
		Name: "model", Type: schema.String, Values: []string{"inherit", "haiku", "sonnet", "opus"}, Open: true, Default: "inherit",
		Help: "The subagent's model: an alias or a full name.",
	},
	{
		Name: "effort", Type: schema.String | schema.Number, Values: []string{"low", "medium", "high", "xhigh", "max"}, AnyCase: true,
		Help: "The subagent's reasoning effort.",
	},
	{Name: "maxTurns", Type: schema.String | schema.Number, Help: "The number of turns after which the subagent is stopped."},
	{
		Name: "permissionMode", Type: schema.String,
		Values: []string{"default", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"}, Open: true,
		Help: "How the subagent's tool calls are approved. Ignored in a plugin.",
	},
	{Name: "hooks", Type: schema.Map, Nested: eventFields, Help: "Hooks that are active while the subagent runs. Ignored in a plugin."},
	{Name: "mcpServers", Help: "MCP servers for this subagent, by name or defined inline. Ignored in a plugin."},
	{
		Name: "memory", Type: schema.String, Values: []string{"user", "project", "local"},
		Help: "Where the subagent keeps notes between sessions.",
	},
	{Name: "background", Type: schema.Switch, Default: "false", Help: "If true, the subagent always runs in the background."},
	{
		Name: "isolation", Type: schema.String, Values: []string{"worktree"}, Open: true,
		Help: "`worktree` gives the subagent its own git worktree.",
	},
	{Name: "initialPrompt", Type: schema.String, Help: "The first message of a session that is started with `--agent`."},
	{Name: "color", Inert: true, Help: "The subagent's color in the terminal."},
}

// A command has a skill's fields, except for these.
var commandFields = slices.Concat(
	schema.Fields{
		{Name: "name", Inert: true, Help: "In a plugin, an alias for the command. The ID always comes from the file's path."},
		{
			Name: "description", Type: schema.String | schema.Number | schema.Boolean, Default: "the body's first line",
			Help: "What the command does. In a plugin, a command without a description is hidden from the model.",
		},
	},
	slices.DeleteFunc(slices.Clone(skillFields), func(f schema.Field) bool {
		return f.Name == "name" || f.Name == "description" || f.Name == "paths"
	}),
)
