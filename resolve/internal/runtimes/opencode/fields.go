package opencode

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Strict: true, Default: "the ID",
		Help: "A display name, which can be any text. The skill's ID comes from the name of the folder or file.",
	},
	DescriptionField,
	{
		Name: "disable-model-invocation", Type: schema.Switch, Default: "false",
		Help: "If true, the skill is hidden from the model, unless `metadata` sets `opencode/autoinvoke` to true. `@ID` still loads the skill.",
	},
	{
		Name: "metadata", Help: "Your own keys, and `opencode/autoinvoke`.",
		Nested: schema.Fields{{
			Name: "opencode/autoinvoke", Type: schema.Switch, Default: "true",
			Help: "If false, the skill is hidden from the model. `@ID` still loads the skill. This key works only under `metadata`.",
		}},
	},
}

// DescriptionField is the same in both versions of OpenCode.
var DescriptionField = schema.Field{
	Name: "description", Type: schema.String, Strict: true,
	Help: "The model uses this text to choose the skill. It is never truncated. A skill without a description is hidden from the model.",
}
