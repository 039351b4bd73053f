package codex

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Strict: true, MaxLength: 64, Default: "the folder's name",
		Help: "The skill's ID, as in `$name`. Inside a plugin it becomes `plugin:name`. " +
			"If several skills have the same ID, they all load, but `$name` selects none of them.",
	},
	{
		Name: "description", Type: schema.String, Required: true, Strict: true,
		Help: "What the skill does and when to use it. The listing includes the description only if `config.toml` " +
			"sets `features.omit_skill_descriptions = false`. It is truncated to 1,024 characters.",
	},
	{
		Name: "metadata", Type: schema.Map, Strict: true, Help: "Your own keys, and `short-description`.",
		Nested: schema.Fields{{
			Name: "short-description", Type: schema.String, Strict: true,
			Help: "A short text for the user's menus. It is not used in the listing that the model sees.",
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
		Help: "The plugin's name, which is the prefix of each skill's ID. Installation fails if the marketplace entry has a different name.",
	},
	{
		Name: "version", Type: schema.String, Strict: true,
		Help: "The plugin's version, used as the folder name of the installed copy. It can contain ASCII letters, digits and `.+_-`.",
	},
	{Name: "description", Type: schema.String, Strict: true, Help: "What the plugin is for."},
	{Name: "keywords", Type: schema.List, Strict: true, Help: "Search keywords for the plugin."},
	{
		Name: "skills", Type: schema.String | schema.List, Refers: schema.Folders | schema.WithSkills, Default: "./skills",
		Help: "Folders that contain skills. They replace the default folder. A path that does not start with `./` is ignored.",
	},
	{
		Name: "commands", Type: schema.String | schema.List, Refers: schema.Folders | schema.MarkdownFiles, Default: "./commands",
		Help: "Command files or folders. They replace the default folder. " +
			"A command that has a description and no placeholder becomes the skill `source-command-NAME`.",
	},
	{Name: "apps", Type: schema.String, Refers: schema.JSONFiles, Strict: true, Help: "The path of the file that lists the plugin's apps."},
	{Name: "interface", Type: schema.Map, Strict: true, Help: "How the plugin is shown to users.", Nested: schema.Fields{
		{Name: "displayName", Type: schema.String, Strict: true, Help: "The plugin's display name."},
		{Name: "capabilities", Type: schema.List, Strict: true, Help: "Labels for what the plugin can do."},
	}},
}
