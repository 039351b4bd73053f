package schema

var openCodeFields = []Field{
	{Name: "name", Type: String, Strict: true, Default: "the ID", Help: "A free label. The ID comes from the folder's or the file's name."},
	openCodeDescription,
	{
		Name: "disable-model-invocation", Type: Switch, Default: "false",
		Help: "True keeps the skill off the model's list, unless `metadata` sets `opencode/autoinvoke` to true. `@ID` still loads it.",
	},
	{
		Name: "metadata", Help: "Your own keys, and `opencode/autoinvoke`.",
		Nested: []Field{{
			Name: "opencode/autoinvoke", Type: Switch, Default: "true",
			Help: "False keeps the skill off the model's list. `@ID` still loads it. It counts only under `metadata`.",
		}},
	},
}

var openCodeV1Fields = []Field{
	{Name: "name", Type: String, Required: true, Strict: true, Help: "The skill's ID, as it is written. The folder's name does not count."},
	openCodeDescription,
}

var openCodeDescription = Field{
	Name: "description", Type: String, Strict: true, Help: "What the model chooses the skill by, never cut. Without it the skill is off the model's list.",
}
