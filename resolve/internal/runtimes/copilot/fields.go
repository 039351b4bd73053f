package copilot

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Strict: true, MaxLength: 64, Default: "the folder's name",
		Help: "The skill's ID and slash command: an ASCII letter or digit, then also `-`, `_`, `.` and `:`. Spaces become `-`.",
	},
	{
		Name: "description", Type: schema.String, Strict: true, MaxLength: 1024, Default: "the body's first three lines, headings aside",
		Help: "What the model chooses the skill by. It is listed whole or, once the listing's budget is spent, not at all.",
	},
	{Name: "argument-hint", Type: schema.String, Strict: true, Help: "What to type after the slash command. Quote it if it starts with a bracket."},
	{Name: "allowed-tools", Type: schema.String | schema.List, Strict: true, Help: "Tools to approve while the skill is active."},
	{Name: "disable-model-invocation", Type: schema.Boolean, Strict: true, Default: "false", Help: "True keeps the skill off the model's list."},
	{Name: "user-invocable", Type: schema.Boolean, Strict: true, Default: "true", Help: "False hides the slash command."},
}

var manifestFields = schema.Fields{
	{Name: "name", Type: schema.String, Help: "The plugin's name. It is no part of a skill's ID."},
	{Name: "version", Type: schema.String, Help: "The plugin's version."},
	{Name: "description", Type: schema.String, Help: "What the plugin is for."},
	{
		Name: "skills", Type: schema.String | schema.List | schema.Map, Refers: schema.Folders, Default: "skills",
		Help: "Folders of skills within the plugin, in place of the default; an empty list loads none. A map has them under `paths`.",
	},
	{
		Name: "commands", Type: schema.String | schema.List | schema.Map, Refers: schema.Folders | schema.MarkdownFiles, Default: "commands",
		Help: "Command files or their folders, in place of the default. They load as skills.",
	},
}
