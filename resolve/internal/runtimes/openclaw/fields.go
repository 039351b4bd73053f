package openclaw

import "skillsp/schema"

var skillFields = schema.Fields{
	{Name: "name", Type: schema.String, Default: "the folder's name", Help: "The skill's ID, from which its slash command is made."},
	{
		Name: "description", Type: schema.String, Required: true,
		Help: "What the model chooses the skill by. Once the listing is over its budget, it is cut to 220 characters or fewer.",
	},
	{Name: "disable-model-invocation", Type: schema.Switch, Default: "false", Help: "True keeps the skill off the model's list."},
	{Name: "user-invocable", Type: schema.Switch, Default: "true", Help: "False hides the slash command."},
	{
		Name: "command-dispatch", Type: schema.String, Values: []string{"tool"}, AnyCase: true,
		Help: "`tool` sends the slash command straight to `command-tool`, without the model.",
	},
	{Name: "command-tool", Type: schema.String, Help: "The tool that `command-dispatch` calls."},
	{Name: "command-arg-mode", Type: schema.String, Values: []string{"raw"}, AnyCase: true, Default: "raw", Help: "How that tool gets the arguments."},
	{Name: "homepage", Type: schema.String, Inert: true, Help: "A link that the list of skills shows to the user."},
	{
		Name: "metadata", Type: schema.String | schema.Map,
		Help: "Gates, under `openclaw`. A map that starts on the line of this key has to be JSON5, and to end on that line.",
		Nested: schema.Fields{{
			Name: "openclaw", Type: schema.Map, Help: "What the skill needs. While something is missing, the skill is hidden.",
			Nested: schema.Fields{
				{
					Name: "os", Type: schema.String | schema.List, Values: []string{"darwin", "linux", "win32"},
					Help: "The systems on which the skill is offered.",
				},
				{Name: "requires", Type: schema.Map, Help: "The programs, variables and settings that it needs.", Nested: schema.Fields{
					{Name: "bins", Type: schema.String | schema.List, Help: "Programs that all have to be on the `PATH`."},
					{Name: "anyBins", Type: schema.String | schema.List, Help: "Programs of which one has to be on the `PATH`."},
					{
						Name: "env", Type: schema.String | schema.List,
						Help: "Variables that have to be set, in the environment or in the skill's entry in `openclaw.json`.",
					},
					{Name: "config", Type: schema.String | schema.List, Help: "Dotted paths in `openclaw.json` that have to be on."},
				}},
				{Name: "always", Type: schema.Boolean, Default: "false", Help: "True sets `requires` aside. `os` still counts."},
				{Name: "primaryEnv", Type: schema.String, Help: "The variable that the `apiKey` of the skill's entry sets."},
				{Name: "skillKey", Type: schema.String, Default: "the ID", Help: "The skill's key in `skills.entries`."},
			},
		}},
	},
}
