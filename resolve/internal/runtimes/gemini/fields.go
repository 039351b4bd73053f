package gemini

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "The skill's ID and slash command. The folder's name is not used. " +
			"A colon, a slash or any other character that is not allowed in a file name becomes a hyphen.",
	},
	{
		Name: "description", Type: schema.String, Required: true, Strict: true,
		Help: "The model uses this text to choose the skill. It is never truncated. A skill without a description is skipped silently.",
	},
}

var manifestFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "The extension's name. It can contain ASCII letters, digits and hyphens. It is not part of a skill's ID.",
	},
	{Name: "version", Type: schema.String, Required: true, Help: "The extension's version. An extension without a version does not load."},
	{Name: "description", Type: schema.String, Help: "What the extension is for."},
}
