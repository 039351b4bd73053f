package schema

var codexFields = []Field{
	{
		Name: "name", Type: String, Strict: true, MaxLength: 64, Default: "the folder's name",
		Help: "The skill's ID, as in `$name`. Inside a plugin it becomes `plugin:name`. Skills with the same ID all load, and `$name` then selects none.",
	},
	{
		Name: "description", Type: String, Required: true, Strict: true,
		Help: "What the skill does and when to use it. The model's list has it only with `features.omit_skill_descriptions = false` in `config.toml`, cut at 1,024 characters.",
	},
	{
		Name: "metadata", Type: Map, Strict: true, Help: "Your own keys, and `short-description`.",
		Nested: []Field{{Name: "short-description", Type: String, Strict: true, Help: "A short text for the user's menus. The model's list does not use it."}},
	},
}

// CodexSideFile describes a skill's agents/openai.yaml. The Nested fields of a
// list are those of its items.
func CodexSideFile() Field {
	const short, long = 64, 1024
	return Field{Name: "the file", Type: Map, Nested: []Field{
		{Name: "interface", Type: Map, Nested: []Field{
			{Name: "display_name", Type: String, MaxLength: short},
			{Name: "short_description", Type: String, MaxLength: long},
			{Name: "default_prompt", Type: String, MaxLength: long},
			{Name: "icon_small", Type: String},
			{Name: "icon_large", Type: String},
			{Name: "brand_color", Type: String},
		}},
		{Name: "dependencies", Type: Map, Nested: []Field{{Name: "tools", Type: List, Nested: []Field{
			{Name: "type", Type: String, Required: true, MaxLength: short},
			{Name: "value", Type: String, Required: true, MaxLength: long},
			{Name: "transport", Type: String, MaxLength: short},
			{Name: "description", Type: String, MaxLength: long},
			{Name: "command", Type: String, MaxLength: long},
			{Name: "url", Type: String, MaxLength: long},
			{Name: "oauth", Type: Map, Nested: []Field{{Name: "callbackPort", Aliases: []string{"callback_port"}, Type: Number}}},
		}}}},
		{Name: "policy", Type: Map, Nested: []Field{
			{Name: "allow_implicit_invocation", Type: Boolean},
			{Name: "products", Type: List, Values: []string{"codex", "chatgpt", "atlas"}},
		}},
	}}
}
