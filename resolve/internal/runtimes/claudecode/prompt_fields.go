package claudecode

import (
	"slices"

	"skillsp/schema"
)

var subagentFields = schema.Fields{
	{
		Name: "name", Type: schema.String | schema.Number, Default: "in a plugin, the file's name",
		Help: "The ID by which the model calls the subagent. Outside a plugin it is required, and cannot hold a colon.",
	},
	{
		Name: "description", Type: schema.String | schema.Number | schema.Boolean,
		Help: "When to hand work to the subagent. Every request carries all of it. Outside a plugin it is required.",
	},
	{Name: "when_to_use", Aliases: []string{"when-to-use"}, Help: "Stands in for a missing description, in a plugin only."},
	{
		Name: "tools", Type: schema.String | schema.List, Values: toolNames, Open: true, Default: "all",
		Help: "The only tools that the subagent gets. An empty value gives it none, and `Bash(git *)` gives it all of Bash.",
	},
	{Name: "disallowedTools", Type: schema.String | schema.List, Values: toolNames, Open: true, Help: "Tools that the subagent does not get."},
	{
		Name: "skills", Type: schema.String | schema.List, Refers: schema.Skills,
		Help: "Skills and commands whose whole text the subagent starts with. Only those that the model may call are loaded.",
	},
	{
		Name: "model", Type: schema.String, Values: []string{"inherit", "haiku", "sonnet", "opus"}, Open: true, Default: "inherit",
		Help: "The subagent's model: an alias or a full name.",
	},
	{
		Name: "effort", Type: schema.String | schema.Number, Values: []string{"low", "medium", "high", "xhigh", "max"}, AnyCase: true,
		Help: "How hard the subagent reasons.",
	},
	{Name: "maxTurns", Type: schema.String | schema.Number, Help: "The number of turns after which the subagent is stopped."},
	{
		Name: "permissionMode", Type: schema.String,
		Values: []string{"default", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"}, Open: true,
		Help: "How the subagent's tool calls are approved. Ignored in a plugin.",
	},
	{Name: "hooks", Type: schema.Map, Nested: eventFields, Help: "Hooks that are active while the subagent runs. Ignored in a plugin."},
	{Name: "mcpServers", Help: "MCP servers for this subagent, by name or defined in place. Ignored in a plugin."},
	{
		Name: "memory", Type: schema.String, Values: []string{"user", "project", "local"},
		Help: "Where the subagent keeps notes between sessions.",
	},
	{Name: "background", Type: schema.Switch, Default: "false", Help: "True always runs the subagent in the background."},
	{
		Name: "isolation", Type: schema.String, Values: []string{"worktree"}, Open: true,
		Help: "`worktree` gives the subagent a git work tree of its own.",
	},
	{Name: "initialPrompt", Type: schema.String, Help: "The first message of a session that is started with `--agent`."},
	{Name: "color", Inert: true, Help: "The subagent's colour in the terminal."},
}

// A command has a skill's fields, except for these.
var commandFields = slices.Concat(
	schema.Fields{
		{Name: "name", Inert: true, Help: "In a plugin, a second name for the command. The ID always comes from the file's path."},
		{
			Name: "description", Type: schema.String | schema.Number | schema.Boolean, Default: "the body's first line",
			Help: "What the command does. A plugin's command without one is off the model's list.",
		},
	},
	slices.DeleteFunc(slices.Clone(skillFields), func(f schema.Field) bool {
		return f.Name == "name" || f.Name == "description" || f.Name == "paths"
	}),
)
