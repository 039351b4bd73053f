package nexent

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true, MaxLength: 100,
		Help: "The skill's ID, and the first argument of helper calls: lower-case English words joined by hyphens, without quotes or a " +
			"comment. An upload with a name that is taken is refused.",
	},
	{
		Name: "description", Type: schema.String, Required: true, Strict: true, MaxLength: 1000,
		Help: "One to three sentences, in the third person, on when to use the skill. The model gets it whole.",
	},
	{Name: "tags", Type: schema.List, Default: "[]", Help: "Labels for sorting and search; the model never sees them. Write one item per line."},
	{
		Name: "allowed-tools", Type: schema.List, Default: "[]",
		Help: "Exact names of Nexent tools to link to the skill, one item per line: text or brackets reject the upload. It grants no " +
			"permission, and unknown names are dropped.",
	},
	{
		Name: "script_outputs", Type: schema.Map, Default: "{}",
		Help: "The scripts that may return files to download. Each key is a script's path, with `kind: file` and optional `mime_types`.",
	},
}
