package copilot

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Strict: true, MaxLength: 64, Default: "the folder's name",
		Help: "The skill's ID and slash command. It starts with an ASCII letter or digit. " +
			"The rest can also contain `-`, `_`, `.` and `:`. Spaces become `-`.",
	},
	{
		Name: "description", Type: schema.String, Strict: true, MaxLength: 1024, Default: "the body's first three lines, not counting headings",
		Help: "The model uses this text to choose the skill. It is listed in full, or omitted when the listing's budget is used up.",
	},
	{Name: "argument-hint", Type: schema.String, Strict: true, Help: "What to type after the slash command. Quote it if it starts with a bracket."},
	{Name: "allowed-tools", Type: schema.String | schema.List, Strict: true, Help: "Tools to approve while the skill is active."},
	{Name: "disable-model-invocation", Type: schema.Boolean, Strict: true, Default: "false", Help: "If true, the skill is hidden from the model."},
	{Name: "user-invocable", Type: schema.Boolean, Strict: true, Default: "true", Help: "If false, the slash command is hidden."},
}

var manifestFields = schema.Fields{
	{Name: "name", Type: schema.String, Help: "The plugin's name. It is not part of a skill's ID."},
	{Name: "version", Type: schema.String, Help: "The plugin's version."},
	{Name: "description", Type: schema.String, Help: "What the plugin is for."},
	{
		Name: "skills", Type: schema.String | schema.List | schema.Map, Refers: schema.Folders | schema.WithSkills, Default: "skills",
		Help: "Folders in the plugin that contain skills. They replace the default folder, so an empty list loads no skills. " +
			"If the value is a map, list the folders under `paths`.",
	},
	{
		Name: "commands", Type: schema.String | schema.List | schema.Map, Refers: schema.Folders | schema.MarkdownFiles, Default: "commands",
		Help: "Command files or folders. They replace the default folder. Commands load as skills.",
	},
}
