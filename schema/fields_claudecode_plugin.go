package schema

import "slices"

// claudeCodePluginFields are those that a manifest and a marketplace's entry share.
var claudeCodePluginFields = []Field{
	{Name: "name", Type: String, Required: true, Strict: true, Help: "The plugin's name. That of the manifest stands before each ID, as in `/name:skill`; users install by that of the entry."},
	{Name: "version", Type: String, Strict: true, Default: "the commit", Help: "Users get an edit only when this text changes. The manifest's beats the entry's."},
	{Name: "displayName", Type: String, Help: "A name to show in menus."},
	{Name: "description", Type: String, Help: "What the plugin is for. People see it, the model does not."},
	{Name: "author", Type: Map, Nested: claudeCodePersonFields, Help: "Who wrote it."},
	{Name: "homepage", Type: String, Help: "The URL of its documentation."},
	{Name: "repository", Type: String, Help: "The URL of its source."},
	{Name: "license", Type: String, Help: "Its licence, such as `MIT`."},
	{Name: "keywords", Type: List, Help: "Words to find it by."},
	{
		Name: "skills", Type: String | List, Refers: Folders, Strict: true, Default: "`./skills`",
		Help: "Folders that are a skill or hold skills, each starting with `./`. They add to the default, but replace it in an entry whose source is the marketplace's root.",
	},
	{
		Name: "commands", Type: String | List | Map, Refers: Folders | MarkdownFiles, Strict: true, Default: "`./commands`",
		Help: "Files or folders, each starting with `./`, or a map of names to a `source` or a `content`. A manifest's replace the default; an entry's add to it.",
	},
	{Name: "agents", Type: String | List, Refers: MarkdownFiles, Strict: true, Default: "`./agents`", Help: "Markdown files, never folders, each starting with `./`. A manifest's replace the default; an entry's add to it."},
	{Name: "hooks", Type: String | List | Map, Refers: JSONFiles, Nested: claudeCodeEvents, Strict: true, Default: "`./hooks/hooks.json`", Help: "More JSON files of hooks, or a map of events."},
	{Name: "mcpServers", Type: String | List | Map, Refers: JSONFiles, Strict: true, Default: "`./.mcp.json`", Help: "More files of MCP servers, or a map of servers."},
	{Name: "lspServers", Type: String | List | Map, Refers: JSONFiles, Strict: true, Help: "Files of language servers, or a map of servers with a `command` and an `extensionToLanguage`."},
	{Name: "outputStyles", Type: String | List, Refers: Folders | MarkdownFiles, Strict: true, Help: "Files or folders of output styles, each starting with `./`."},
	{Name: "themes", Type: String | List, Refers: Folders | JSONFiles, Strict: true, Help: "Files or folders of colour themes, each starting with `./`."},
	{Name: "workflows", Type: String | List, Refers: Folders, Strict: true, Help: "Files or folders of workflows, each starting with `./`."},
	{Name: "monitors", Type: String | List, Refers: JSONFiles, Strict: true, Help: "Commands that run in the background, or the file that lists them."},
	{Name: "channels", Type: List, Strict: true, Help: "The MCP servers that may send messages into a session."},
	{Name: "settings", Type: Map, Strict: true, Help: "Settings that apply while the plugin is on."},
	{Name: "userConfig", Type: Map, Strict: true, Help: "Options that the user is asked for, by key. Each needs a `type`, a `title` and a `description`."},
	{Name: "dependencies", Type: List, Strict: true, Help: "Plugins without which this one stays off, as `name` or `name@marketplace`."},
	{Name: "defaultEnabled", Type: Boolean, Strict: true, Default: "true", Help: "False leaves the plugin off after it is installed, until the user turns it on."},
	{Name: "experimental", Inert: true, Help: "Parts whose format may yet change."},
	{Name: "metadata", Inert: true, Help: "A map for your own tools."},
	{Name: "$schema", Inert: true, Help: "A JSON Schema for editors."},
}

var claudeCodePersonFields = []Field{
	{Name: "name", Type: String, Required: true, Help: "A person or a team."},
	{Name: "email", Type: String, Help: "Where to write to."},
	{Name: "url", Type: String, Help: "A web page."},
}

var claudeCodeMarketplaceFields = []Field{
	{Name: "name", Type: String, Required: true, Strict: true, Help: "What follows the @ in `plugin@marketplace`. It has no spaces, and some names are reserved."},
	{Name: "owner", Type: Map, Required: true, Strict: true, Nested: claudeCodePersonFields, Help: "Who keeps the marketplace."},
	{Name: "description", Type: String, Strict: true, Help: "What its plugins are for."},
	{Name: "version", Type: String, Strict: true, Help: "The version of this list. It updates no plugin."},
	{Name: "metadata", Type: Map, Strict: true, Help: "More about the marketplace.", Nested: []Field{
		{Name: "pluginRoot", Type: String, Refers: Folders, Strict: true, Help: "The folder in which a `source` that is a bare name is found. It does not apply to one that starts with `./`."},
		{Name: "description", Type: String, Strict: true, Help: "What its plugins are for."},
		{Name: "version", Type: String, Strict: true, Help: "The version of this list."},
	}},
	{
		Name: "plugins", Type: List, Required: true, Strict: true, Help: "An entry for each plugin. A wrong type in any of its fields costs the entry.",
		Nested: slices.Concat(claudeCodePluginFields[:1], claudeCodeEntryFields, claudeCodePluginFields[1:]),
	},
	{Name: "$schema", Type: String, Strict: true, Inert: true, Help: "A JSON Schema for editors."},
}

var claudeCodeEntryFields = []Field{
	{
		Name: "source", Type: String | Map, Refers: Folders, Required: true, Strict: true,
		Help: "The plugin's folder, as `./path` from the folder that holds `.claude-plugin`, or a map that says where to fetch it.",
		Nested: []Field{
			{Name: "source", Type: String, Required: true, Values: []string{"github", "url", "git-subdir", "npm", "archive", "command"}, Help: "The kind of place."},
			{Name: "repo", Type: String, Help: "For `github`: `owner/name`."},
			{Name: "url", Type: String, Help: "For `url` and `git-subdir` the git repository, for `archive` the file."},
			{Name: "path", Type: String, Help: "For `git-subdir`: the plugin's folder in the repository."},
			{Name: "ref", Type: String, Help: "A branch or tag."},
			{Name: "sha", Type: String, Help: "A commit."},
			{Name: "package", Type: String, Help: "For `npm`: the package's name."},
		},
	},
	{Name: "strict", Type: Boolean, Default: "true", Help: "False says that the entry alone names the plugin's parts. If it does so beside a `plugin.json`, nothing loads."},
	{Name: "category", Type: String, Help: "A heading to list it under."},
	{Name: "tags", Type: List, Help: "More words to find it by."},
}
