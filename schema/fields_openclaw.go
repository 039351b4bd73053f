package schema

var openClawFields = []Field{
	{Name: "name", Type: String, Default: "the folder's name", Help: "The skill's ID, from which its slash command is made."},
	{
		Name: "description", Type: String, Required: true,
		Help: "What the model chooses the skill by. Once the listing is over its budget, it is cut to 220 characters or fewer.",
	},
	{Name: "disable-model-invocation", Type: Switch, Default: "false", Help: "True keeps the skill off the model's list."},
	{Name: "user-invocable", Type: Switch, Default: "true", Help: "False hides the slash command."},
	{Name: "command-dispatch", Type: String, Values: []string{"tool"}, AnyCase: true, Help: "`tool` sends the slash command straight to `command-tool`, without the model."},
	{Name: "command-tool", Type: String, Help: "The tool that `command-dispatch` calls."},
	{Name: "command-arg-mode", Type: String, Values: []string{"raw"}, AnyCase: true, Default: "raw", Help: "How that tool gets the arguments."},
	{Name: "homepage", Type: String, Inert: true, Help: "A link that the list of skills shows to the user."},
	{
		Name: "metadata", Type: String | Map, Help: "Gates, under `openclaw`. A map that starts on the line of this key has to be JSON5, and to end on that line.",
		Nested: []Field{{
			Name: "openclaw", Type: Map, Help: "What the skill needs. While something is missing, the skill is hidden.",
			Nested: []Field{
				{Name: "os", Type: String | List, Values: []string{"darwin", "linux", "win32"}, Help: "The systems on which the skill is offered."},
				{Name: "requires", Type: Map, Help: "The programs, variables and settings that it needs.", Nested: []Field{
					{Name: "bins", Type: String | List, Help: "Programs that all have to be on the `PATH`."},
					{Name: "anyBins", Type: String | List, Help: "Programs of which one has to be on the `PATH`."},
					{Name: "env", Type: String | List, Help: "Variables that have to be set, in the environment or in the skill's entry in `openclaw.json`."},
					{Name: "config", Type: String | List, Help: "Dotted paths in `openclaw.json` that have to be on."},
				}},
				{Name: "always", Type: Boolean, Default: "false", Help: "True sets `requires` aside. `os` still counts."},
				{Name: "primaryEnv", Type: String, Help: "The variable that the `apiKey` of the skill's entry sets."},
				{Name: "skillKey", Type: String, Default: "the ID", Help: "The skill's key in `skills.entries`."},
			},
		}},
	},
}
