package gemini

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "The skill's ID and its slash command; the folder's name plays no part. A colon, a slash or another character that a file" +
			" name cannot hold becomes a hyphen.",
	},
	{
		Name: "description", Type: schema.String, Required: true, Strict: true,
		Help: "What the model chooses the skill by, never cut. Without it the skill is skipped, with no message.",
	},
}

var manifestFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "The extension's name: English letters, digits and hyphens. It is no part of a skill's ID.",
	},
	{Name: "version", Type: schema.String, Required: true, Help: "Without it the extension does not load."},
	{Name: "description", Type: schema.String, Help: "What the extension is for."},
}
