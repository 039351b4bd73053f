package openclaw

import "skillsp/schema"

var skillFields = schema.Fields{
	{Name: "name", Type: schema.String, Default: "the folder's name", Help: "The skill's ID. The name of the slash command is based on it."},
	{
		Name: "description", Type: schema.String, Required: true,
		Help: "The model uses this text to choose the skill. If the listing is over its budget, the description is " +
			"truncated to 220 characters or fewer.",
	},
	{Name: "disable-model-invocation", Type: schema.Switch, Default: "false", Help: "If true, the skill is hidden from the model."},
	{Name: "user-invocable", Type: schema.Switch, Default: "true", Help: "If false, the slash command is hidden."},
	{
		Name: "command-dispatch", Type: schema.String, Values: []string{"tool"}, AnyCase: true,
		Help: "`tool` sends the slash command directly to the tool in `command-tool`, without calling the model.",
	},
	{Name: "command-tool", Type: schema.String, Help: "The tool that `command-dispatch` calls."},
	{
		Name: "command-arg-mode", Type: schema.String, Values: []string{"raw"}, AnyCase: true, Default: "raw",
		Help: "How the arguments are passed to the tool in `command-tool`.",
	},
	{Name: "homepage", Type: schema.String, Inert: true, Help: "A link that the list of skills shows to the user."},
	{
		Name: "metadata", Type: schema.String | schema.Map,
		Help: "The skill's requirements, under the key `openclaw`. " +
			"If the map starts on the same line as `metadata`, it must be JSON5 and must end on that line.",
		Nested: schema.Fields{{
			Name: "openclaw", Type: schema.Map, Help: "What the skill needs. The skill is hidden until all requirements are met.",
			Nested: schema.Fields{
				{
					Name: "os", Type: schema.String | schema.List, Values: []string{"darwin", "linux", "win32"},
					Help: "The operating systems on which the skill is available.",
				},
				{Name: "requires", Type: schema.Map, Help: "The programs, environment variables and settings that the skill needs.", Nested: schema.Fields{
					{Name: "bins", Type: schema.String | schema.List, Help: "A list of programs. All of them must be on the `PATH`."},
					{Name: "anyBins", Type: schema.String | schema.List, Help: "A list of programs. At least one of them must be on the `PATH`."},
					{
						Name: "env", Type: schema.String | schema.List,
						Help: "Variables that have to be set, in the environment or in the skill's entry in `openclaw.json`.",
					},
					{
						Name: "config", Type: schema.String | schema.List,
						Help: "Settings in `openclaw.json` that must be enabled, written as dot-separated paths.",
					},
				}},
				{Name: "always", Type: schema.Boolean, Default: "false", Help: "If true, `requires` is ignored. `os` still applies."},
				{
					Name: "primaryEnv", Type: schema.String,
					Help: "The environment variable that gets the value of `apiKey` from the skill's entry in `openclaw.json`.",
				},
				{Name: "skillKey", Type: schema.String, Default: "the ID", Help: "The skill's key in `skills.entries`."},
			},
		}},
	},
}
