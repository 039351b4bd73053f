package opencode

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Strict: true, Default: "the ID",
		Help: "A free label. The ID comes from the folder's or the file's name.",
	},
	DescriptionField,
	{
		Name: "disable-model-invocation", Type: schema.Switch, Default: "false",
		Help: "True keeps the skill off the model's list, unless `metadata` sets `opencode/autoinvoke` to true. `@ID` still loads it.",
	},
	{
		Name: "metadata", Help: "Your own keys, and `opencode/autoinvoke`.",
		Nested: schema.Fields{{
			Name: "opencode/autoinvoke", Type: schema.Switch, Default: "true",
			Help: "False keeps the skill off the model's list. `@ID` still loads it. It counts only under `metadata`.",
		}},
	},
}

// DescriptionField is the same in both versions of OpenCode.
var DescriptionField = schema.Field{
	Name: "description", Type: schema.String, Strict: true,
	Help: "What the model chooses the skill by, never cut. Without it the skill is off the model's list.",
}
