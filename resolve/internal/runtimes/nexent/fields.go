package nexent

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true, MaxLength: 100,
		Help: "The skill's ID, and the first argument of helper calls. " +
			"Use lowercase English words joined by hyphens, without quotes or a comment. " +
			"Nexent rejects the upload if the name is already in use.",
	},
	{
		Name: "description", Type: schema.String, Required: true, Strict: true, MaxLength: 1000,
		Help: "One to three sentences, in the third person, that say when to use the skill. The model sees the full text.",
	},
	{Name: "tags", Type: schema.List, Default: "[]", Help: "Labels for sorting and search; the model never sees them. Write one item per line."},
	{
		Name: "allowed-tools", Type: schema.List, Default: "[]",
		Help: "The exact names of the Nexent tools to link to the skill. " +
			"Write one item per line: Nexent rejects the upload if the value is a string or a list in brackets. " +
			"This field grants no permissions, and unknown names are ignored.",
	},
	{
		Name: "script_outputs", Type: schema.Map, Default: "{}",
		Help: "The scripts that may return files to download. Each key is a script's path, with `kind: file` and optional `mime_types`.",
	},
}
