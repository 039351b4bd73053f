package schema

var codexManifestFields = []Field{
	{Name: "name", Type: String, Strict: true, Help: "Starts the ID of each skill. The install fails if the marketplace's entry has another name."},
	{Name: "version", Type: String, Strict: true, Help: "Names the folder of the installed copy: English letters, digits and `.+_-`."},
	{Name: "description", Type: String, Strict: true, Help: "What the plugin is for."},
	{Name: "keywords", Type: List, Strict: true, Help: "Words to find the plugin by."},
	{Name: "skills", Type: String | List, Refers: Folders, Default: "./skills", Help: "Folders of skills, in place of the default. A path that does not start with `./` is ignored."},
	{Name: "commands", Type: String | List, Refers: Folders | MarkdownFiles, Default: "./commands", Help: "Commands, in place of the default. One with a description and no placeholder becomes the skill `source-command-NAME`."},
	{Name: "apps", Type: String, Refers: JSONFiles, Strict: true, Help: "The path of the file that lists the plugin's apps."},
	{Name: "interface", Type: Map, Strict: true, Help: "How the plugin is shown to people.", Nested: []Field{
		{Name: "displayName", Type: String, Strict: true, Help: "Its title."},
		{Name: "capabilities", Type: List, Strict: true, Help: "Labels for what it can do."},
	}},
}

var copilotManifestFields = []Field{
	{Name: "name", Type: String, Help: "The plugin's name. It is no part of a skill's ID."},
	{Name: "version", Type: String, Help: "The plugin's version."},
	{Name: "description", Type: String, Help: "What the plugin is for."},
	{Name: "skills", Type: String | List | Map, Refers: Folders, Default: "skills", Help: "Folders of skills within the plugin, in place of the default; an empty list loads none. A map has them under `paths`."},
	{Name: "commands", Type: String | List | Map, Refers: Folders | MarkdownFiles, Default: "commands", Help: "Command files or their folders, in place of the default. They load as skills."},
}

var geminiCLIManifestFields = []Field{
	{Name: "name", Type: String, Required: true, Strict: true, Help: "The extension's name: English letters, digits and hyphens. It is no part of a skill's ID."},
	{Name: "version", Type: String, Required: true, Help: "Without it the extension does not load."},
	{Name: "description", Type: String, Help: "What the extension is for."},
}
