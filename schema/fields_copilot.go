package schema

var copilotFields = []Field{
	{
		Name: "name", Type: String, Strict: true, MaxLength: 64, Default: "the folder's name",
		Help: "The skill's ID and slash command: an ASCII letter or digit, then also `-`, `_`, `.` and `:`. Spaces become `-`.",
	},
	{
		Name: "description", Type: String, Strict: true, MaxLength: 1024, Default: "the body's first three lines, headings aside",
		Help: "What the model chooses the skill by. It is listed whole or, once the listing's budget is spent, not at all.",
	},
	{Name: "argument-hint", Type: String, Strict: true, Help: "What to type after the slash command. Quote it if it starts with a bracket."},
	{Name: "allowed-tools", Type: String | List, Strict: true, Help: "Tools to approve while the skill is active."},
	{Name: "disable-model-invocation", Type: Boolean, Strict: true, Default: "false", Help: "True keeps the skill off the model's list."},
	{Name: "user-invocable", Type: Boolean, Strict: true, Default: "true", Help: "False hides the slash command."},
}
