package codex

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Strict: true, MaxLength: 64, Default: "the folder's name",
		Help: "The skill's ID, as in `$name`. Inside a plugin it becomes `plugin:name`. " +
			"Skills with the same ID all load, and `$name` then selects none.",
	},
	{
		Name: "description", Type: schema.String, Required: true, Strict: true,
		Help: "What the skill does and when to use it. The model's list has it only with `features.omit_skill_descriptions = " +
			"false` in `config.toml`, cut at 1,024 characters.",
	},
	{
		Name: "metadata", Type: schema.Map, Strict: true, Help: "Your own keys, and `short-description`.",
		Nested: schema.Fields{{
			Name: "short-description", Type: schema.String, Strict: true,
			Help: "A short text for the user's menus. The model's list does not use it.",
		}},
	},
}

// sideFileField describes a skill's agents/openai.yaml. The Nested fields of a
// list are those of its items.
func sideFileField() schema.Field {
	const short, long = 64, 1024
	return schema.Field{Type: schema.Map, Nested: schema.Fields{
		{Name: "interface", Type: schema.Map, Nested: schema.Fields{
			{Name: "display_name", Type: schema.String, MaxLength: short},
			{Name: "short_description", Type: schema.String, MaxLength: long},
			{Name: "default_prompt", Type: schema.String, MaxLength: long},
			{Name: "icon_small", Type: schema.String},
			{Name: "icon_large", Type: schema.String},
			{Name: "brand_color", Type: schema.String},
		}},
		{Name: "dependencies", Type: schema.Map, Nested: schema.Fields{{Name: "tools", Type: schema.List, Nested: schema.Fields{
			{Name: "type", Type: schema.String, Required: true, MaxLength: short},
			{Name: "value", Type: schema.String, Required: true, MaxLength: long},
			{Name: "transport", Type: schema.String, MaxLength: short},
			{Name: "description", Type: schema.String, MaxLength: long},
			{Name: "command", Type: schema.String, MaxLength: long},
			{Name: "url", Type: schema.String, MaxLength: long},
			{Name: "oauth", Type: schema.Map, Nested: schema.Fields{{
				Name: "callbackPort", Aliases: []string{"callback_port"}, Type: schema.Number,
			}}},
		}}}},
		{Name: "policy", Type: schema.Map, Nested: schema.Fields{
			{Name: "allow_implicit_invocation", Type: schema.Boolean},
			{Name: "products", Type: schema.List, Values: []string{"codex", "chatgpt", "atlas"}},
		}},
	}}
}

var manifestFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Strict: true,
		Help: "Starts the ID of each skill. The install fails if the marketplace's entry has another name.",
	},
	{Name: "version", Type: schema.String, Strict: true, Help: "Names the folder of the installed copy: English letters, digits and `.+_-`."},
	{Name: "description", Type: schema.String, Strict: true, Help: "What the plugin is for."},
	{Name: "keywords", Type: schema.List, Strict: true, Help: "Words to find the plugin by."},
	{
		Name: "skills", Type: schema.String | schema.List, Refers: schema.Folders, Default: "./skills",
		Help: "Folders of skills, in place of the default. A path that does not start with `./` is ignored.",
	},
	{
		Name: "commands", Type: schema.String | schema.List, Refers: schema.Folders | schema.MarkdownFiles, Default: "./commands",
		Help: "Commands, in place of the default. One with a description and no placeholder becomes the skill `source-command-NAME`.",
	},
	{Name: "apps", Type: schema.String, Refers: schema.JSONFiles, Strict: true, Help: "The path of the file that lists the plugin's apps."},
	{Name: "interface", Type: schema.Map, Strict: true, Help: "How the plugin is shown to people.", Nested: schema.Fields{
		{Name: "displayName", Type: schema.String, Strict: true, Help: "Its title."},
		{Name: "capabilities", Type: schema.List, Strict: true, Help: "Labels for what it can do."},
	}},
}
