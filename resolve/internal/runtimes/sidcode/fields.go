package sidcode

import (
	"slices"

	"skillsp/schema"
)

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Strict: true, Default: "the folder's or file's name",
		Help: "The skill's ID and slash command. It can contain ASCII letters, digits, `-` and `_`.",
	},
	{
		Name: "description", Type: schema.String, Required: true, Strict: true,
		Help: "What the skill does. The model sees its first 250 characters, unless `when-to-use` is set. " +
			"Be specific: a text that names only a topic, such as \"Handles CI issues\", is rarely chosen.",
	},
	{
		Name: "when_to_use", Aliases: []string{"when-to-use", "whenToUse"}, Preferred: "when-to-use", Type: schema.String,
		Help: "Replaces the description in the listing, and is truncated to 250 characters. " +
			"Include the phrases that should trigger the skill, and what sets it apart from similar skills. A list here makes sid-code exit at start.",
	},
	{
		Name: "mode", Type: schema.String, Values: []string{"activate", "delegate"},
		Help: "`activate` runs the skill inline, and `delegate` runs it in a subagent. `context` overrides this field.",
	},
	{
		Name: "context", Type: schema.String, Values: []string{"inline", "fork"}, Default: "inline",
		Help: "`fork` runs the skill in a subagent that has no chat history, so the body cannot rely on \"the conversation above\". " +
			"An inline skill uses the chat's own tools.",
	},
	{
		Name: "allowed-tools", Aliases: []string{"allowedTools", "tools"}, Type: schema.String | schema.List, Sensitive: true,
		Values: toolNames, Open: true,
		Help: "Tools that run without a permission prompt while the skill runs, such as `Bash(git diff*)`. " +
			"This field does not restrict other tools. In project and plugin skills, entries that allow too much are removed.",
	},
	{
		Name: "agent", Type: schema.String, Values: builtInAgents, Open: true, Defined: ".sid-code/agents", Default: defaultAgent,
		Sensitive: true,
		Help: "The type of subagent that runs the fork: a built-in type, or one from `.sid-code/agents` or `.claude/agents`. " +
			"`explore` and `plan` are read-only, and `verify` adds `bash` to that. Letter case counts, and an unknown type gets every tool. " +
			"Applies only with `context: fork`.",
	},
	{
		Name: "max-turns", Aliases: []string{"maxTurns"}, Type: schema.Number, Default: "unlimited", Sensitive: true,
		Help: "The maximum number of turns for the subagent. Applies only with `context: fork`.",
	},
	{Name: "timeout-mins", Aliases: []string{"timeoutMins"}, Type: schema.Number, Sensitive: true, Help: "Obsolete. This field has no effect."},
	{Name: "model", Type: schema.String, Help: "The subagent's model. Applies only with `context: fork`."},
	{
		Name: "effort", Type: schema.String, Values: []string{"low", "medium", "high", "xhigh", "max"}, AnyCase: true, Sensitive: true,
		Help: "The subagent's reasoning effort. Applies only with `context: fork`.",
	},
	hooksField,
	{Name: "shell", Type: schema.String, Sensitive: true, Help: "The shell that runs the body's inline commands."},
	{
		Name: "disable-model-invocation", Aliases: []string{"disableModelInvocation"}, Type: schema.Boolean, Default: "false",
		Help: "If true, the skill is hidden from the model and runs only when the user types `/name`. " +
			"Recommended for skills with side effects, such as those that push or deploy.",
	},
	{
		Name: "user-invocable", Aliases: []string{"userInvocable"}, Type: schema.Boolean, Default: "true",
		Help: "If false, the skill has no slash command.",
	},
	{
		Name: "paths", Type: schema.String | schema.List,
		Help: "Glob patterns, matched against the whole path relative to the launch folder, as in `src/**`. " +
			"A leading `./` or a folder's name matches no file, and `!` excludes nothing. " +
			"Until a tool accesses a matching file, the skill is hidden from the model and `/name` is not available.",
	},
	{
		Name: "arguments", Type: schema.String | schema.List,
		Help: "Names for the arguments, in order, made of ASCII letters, digits and `_`. In the body, write `$name` to use an argument. " +
			"Each name gets one word, even if the call has quotes.",
	},
	{Name: "argument-hint", Aliases: []string{"argumentHint"}, Inert: true, Help: "A hint shown next to the slash command."},
	{Name: "version", Inert: true, Help: "The skill's version, which is shown to the user."},
	{Name: "disabled", Type: schema.Boolean, Default: "false", Help: "If true, the skill does not load."},
}

var commandFields = func() schema.Fields {
	fields := schema.Fields{
		{Name: "name", Inert: true, Help: "Ignored. A command's name comes from the name of its file or folder."},
		{Name: "description", Type: schema.String, Help: "Shown next to the slash command. The model never sees it."},
		{
			Name: "model", Type: schema.String,
			Help: "The subagent's model. If this field is set without `context`, the command runs in a subagent, with a warning.",
		},
		{
			Name: "context", Type: schema.String, Values: []string{"inline", "fork"}, Default: "inline",
			Help: "`fork` runs the command in a subagent that has no chat history.",
		},
	}
	for _, f := range skillFields {
		if slices.Contains([]string{"allowed-tools", "agent", "argument-hint"}, f.Name) {
			f.Sensitive = false // the user calls it
			fields = append(fields, f)
		}
	}
	return fields
}()
