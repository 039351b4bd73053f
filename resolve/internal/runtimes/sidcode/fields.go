package sidcode

import (
	"slices"

	"skillsp/schema"
)

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Strict: true, Default: "the folder's or file's name",
		Help: "The skill's ID and slash command: ASCII letters, digits, `-` and `_`.",
	},
	{
		Name: "description", Type: schema.String, Required: true, Strict: true,
		Help: "What the skill does. The model sees its first 250 characters, unless `when-to-use` is set.",
	},
	{
		Name: "when_to_use", Aliases: []string{"when-to-use", "whenToUse"}, Preferred: "when-to-use", Type: schema.String,
		Help: "Replaces the description in the model's list, cut at 250 characters. Name the phrases that should trigger the skill.",
	},
	{
		Name: "mode", Type: schema.String, Values: []string{"activate", "delegate"},
		Help: "`activate` runs inline and `delegate` forks. `context` overrides it.",
	},
	{
		Name: "context", Type: schema.String, Values: []string{"inline", "fork"}, Default: "inline",
		Help: "`fork` runs the skill in a subagent that has no chat history.",
	},
	{
		Name: "allowed-tools", Aliases: []string{"allowedTools", "tools"}, Type: schema.String | schema.List, Sensitive: true,
		Values: []string{"Read", "Glob", "Grep", "Bash", "Write", "Edit"}, Open: true,
		Help: "Tools that run without a prompt during the skill, such as `Bash(git diff*)`. It restricts nothing. " +
			"Broad entries are stripped from project and plugin skills.",
	},
	{
		Name: "agent", Type: schema.String, Values: []string{"general-purpose", "verify"}, Open: true, Default: "general-purpose",
		Sensitive: true,
		Help:      "The fork's set of tools; `verify` is read-only. Only with `context: fork`.",
	},
	{
		Name: "max-turns", Aliases: []string{"maxTurns"}, Type: schema.Number, Default: "unlimited", Sensitive: true,
		Help: "The most turns that the fork may take. Only with `context: fork`.",
	},
	{Name: "timeout-mins", Aliases: []string{"timeoutMins"}, Type: schema.Number, Sensitive: true, Help: "Retired: it has no effect."},
	{Name: "model", Type: schema.String, Help: "The fork's model. Only with `context: fork`."},
	{
		Name: "effort", Type: schema.String, Values: []string{"low", "medium", "high", "xhigh", "max"}, AnyCase: true, Sensitive: true,
		Help: "How hard the fork's model reasons. Only with `context: fork`.",
	},
	{Name: "hooks", Type: schema.Map, Sensitive: true, Help: "Hooks, written as in the settings, that the skill registers."},
	{Name: "shell", Type: schema.String, Sensitive: true, Help: "The shell that runs the body's inline commands."},
	{
		Name: "disable-model-invocation", Aliases: []string{"disableModelInvocation"}, Type: schema.Boolean, Default: "false",
		Help: "True makes the skill manual only: off the model's list, and run by `/name`. Advised for skills with side effects.",
	},
	{
		Name: "user-invocable", Aliases: []string{"userInvocable"}, Type: schema.Boolean, Default: "true",
		Help: "False removes the slash command.",
	},
	{
		Name: "paths", Type: schema.String | schema.List,
		Help: "Globs over the whole path from the launch folder. The skill is hidden, from `/name` too, until a tool touches a matching file.",
	},
	{Name: "arguments", Type: schema.String | schema.List, Help: "Names for the arguments, by position. The body uses them as `$name`."},
	{Name: "argument-hint", Aliases: []string{"argumentHint"}, Inert: true, Help: "Shown beside the slash command."},
	{Name: "version", Inert: true, Help: "Shown to the user."},
	{Name: "disabled", Type: schema.Boolean, Default: "false", Help: "True keeps the skill from loading."},
}

var commandFields = func() schema.Fields {
	fields := schema.Fields{
		{Name: "name", Inert: true, Help: "Not read: a command is called by its file's or folder's name."},
		{Name: "description", Type: schema.String, Help: "Shown beside the slash command. The model never sees it."},
		{Name: "model", Type: schema.String, Help: "The fork's model. Without `context`, it makes the command fork, with a warning."},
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
