package claudecode

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String | schema.Number, Default: "the folder's name",
		Help: "A display name, and an alias for the slash command. The skill's ID is always the folder's name.",
	},
	{
		Name: "description", Type: schema.String | schema.Number | schema.Boolean, Default: "the body's first line",
		Help: "What the skill does, and when to use it. The model sees the first 1,536 characters of this field and `when_to_use` combined.",
	},
	{Name: "when_to_use", Help: "Added after the description in the listing. Include the phrases that should trigger the skill."},
	{Name: "argument-hint", Inert: true, Help: "A hint shown next to the slash command. Put it in quotes if it contains brackets."},
	{Name: "arguments", Type: schema.String | schema.List, Help: "Names for the arguments, in order. In the body, write `$name` to use an argument."},
	{
		Name: "disable-model-invocation", Type: schema.Switch, Default: "false",
		Help: "If true, the skill is hidden from the model and runs only when the user types `/name`. Recommended for skills with side effects.",
	},
	{
		Name: "user-invocable", Type: schema.Switch, Default: "true",
		Help: "If false, the skill has no slash command. Any value that is not a boolean is treated as false.",
	},
	{
		Name: "allowed-tools", Type: schema.String | schema.List, Values: toolNames, Open: true, Sensitive: true,
		Help: "Tools that run without a permission prompt during the turn that uses the skill, " +
			"such as `Bash(git add *)` or `mcp__server__tool`. This field does not restrict other tools.",
	},
	{
		Name: "disallowed-tools", Type: schema.String | schema.List, Values: toolNames, Open: true,
		Help: "Tools that the model cannot call during the turn that uses the skill.",
	},
	{
		Name: "model", Type: schema.String, Values: []string{"inherit", "haiku", "sonnet", "opus"}, Open: true,
		Help: "The model for the turn that uses the skill, or for the subagent with `context: fork`. It can be any value that `/model` accepts.",
	},
	{
		Name: "effort", Type: schema.String | schema.Number, Values: []string{"low", "medium", "high", "xhigh", "max"}, AnyCase: true,
		Help: "The model's reasoning effort while the skill runs.",
	},
	{
		Name: "context", Type: schema.String, Values: []string{"inline", "fork"}, Default: "inline",
		Help: "`fork` runs the skill in a subagent that has no chat history. The body is the subagent's task.",
	},
	{
		Name: "agent", Type: schema.String, Values: []string{"general-purpose", "Explore", "Plan"}, Open: true,
		Defined: ".claude/agents", Default: "general-purpose",
		Help: "The type of subagent that runs the skill: a built-in type, or one from `.claude/agents`. Applies only with `context: fork`.",
	},
	{
		Name: "background", Type: schema.Switch, Default: "true",
		Help: "If false, Claude Code waits for the subagent's result. Applies only with `context: fork`.",
	},
	{
		Name: "hooks", Type: schema.Map, Nested: eventFields,
		Help: "Hooks that become active when the skill is invoked: `Event: [{matcher, hooks: [{type, command, once}]}]`.",
	},
	{
		Name: "paths", Type: schema.String | schema.List,
		Help: "Glob patterns. Until a matching file is read, the skill is hidden from the model and `/name` is not available.",
	},
	{
		Name: "shell", Type: schema.String, Values: []string{"bash", "powershell"}, AnyCase: true, Default: "bash",
		Help: "The shell that runs the body's inline commands.",
	},
	{Name: "metadata", Type: schema.Map, Inert: true, Help: "Data for other tools."},
	{Name: "license", Inert: true, Help: "The skill's license."},
	{Name: "compatibility", Inert: true, Help: "What the skill needs from its environment."},
}
