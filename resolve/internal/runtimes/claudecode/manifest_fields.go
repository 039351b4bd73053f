package claudecode

import (
	"slices"

	"skillsp/schema"
)

// manifestFields are those that a manifest and a marketplace's entry share.
var manifestFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "The plugin's name. That of the manifest stands before each ID, as in `/name:skill`; users install by that of the entry.",
	},
	{
		Name: "version", Type: schema.String, Strict: true, Default: "the commit",
		Help: "Users get an edit only when this text changes. The manifest's beats the entry's.",
	},
	{Name: "displayName", Type: schema.String, Help: "A name to show in menus."},
	{Name: "description", Type: schema.String, Help: "What the plugin is for. People see it, the model does not."},
	{Name: "author", Type: schema.Map, Nested: personFields, Help: "Who wrote it."},
	{Name: "homepage", Type: schema.String, Help: "The URL of its documentation."},
	{Name: "repository", Type: schema.String, Help: "The URL of its source."},
	{Name: "license", Type: schema.String, Help: "Its licence, such as `MIT`."},
	{Name: "keywords", Type: schema.List, Help: "Words to find it by."},
	{
		Name: "skills", Type: schema.String | schema.List, Refers: schema.Folders, Strict: true, Default: "`./skills`",
		Help: "Folders that are a skill or hold skills, each starting with `./`. " +
			"They add to the default, but replace it in an entry whose source is the marketplace's root.",
	},
	{
		Name: "commands", Type: schema.String | schema.List | schema.Map, Refers: schema.Folders | schema.MarkdownFiles, Strict: true,
		Default: "`./commands`",
		Help: "Files or folders, each starting with `./`, or a map of names to a `source` or a `content`. " +
			"A manifest's replace the default; an entry's add to it.",
	},
	{
		Name: "agents", Type: schema.String | schema.List, Refers: schema.MarkdownFiles, Strict: true, Default: "`./agents`",
		Help: "Markdown files, never folders, each starting with `./`. A manifest's replace the default; an entry's add to it.",
	},
	{
		Name: "hooks", Type: schema.String | schema.List | schema.Map, Refers: schema.JSONFiles, Nested: eventFields, Strict: true,
		Default: "`./hooks/hooks.json`", Help: "More JSON files of hooks, or a map of events.",
	},
	{
		Name: "mcpServers", Type: schema.String | schema.List | schema.Map, Refers: schema.JSONFiles, Strict: true,
		Default: "`./.mcp.json`", Help: "More files of MCP servers, or a map of servers.",
	},
	{
		Name: "lspServers", Type: schema.String | schema.List | schema.Map, Refers: schema.JSONFiles, Strict: true,
		Help: "Files of language servers, or a map of servers with a `command` and an `extensionToLanguage`.",
	},
	{
		Name: "outputStyles", Type: schema.String | schema.List, Refers: schema.Folders | schema.MarkdownFiles, Strict: true,
		Help: "Files or folders of output styles, each starting with `./`.",
	},
	{
		Name: "themes", Type: schema.String | schema.List, Refers: schema.Folders | schema.JSONFiles, Strict: true,
		Help: "Files or folders of colour themes, each starting with `./`.",
	},
	{
		Name: "workflows", Type: schema.String | schema.List, Refers: schema.Folders, Strict: true,
		Help: "Files or folders of workflows, each starting with `./`.",
	},
	{
		Name: "monitors", Type: schema.String | schema.List, Refers: schema.JSONFiles, Strict: true,
		Help: "Commands that run in the background, or the file that lists them.",
	},
	{Name: "channels", Type: schema.List, Strict: true, Help: "The MCP servers that may send messages into a session."},
	{Name: "settings", Type: schema.Map, Strict: true, Help: "Settings that apply while the plugin is on."},
	{
		Name: "userConfig", Type: schema.Map, Strict: true,
		Help: "Options that the user is asked for, by key. Each needs a `type`, a `title` and a `description`.",
	},
	{Name: "dependencies", Type: schema.List, Strict: true, Help: "Plugins without which this one stays off, as `name` or `name@marketplace`."},
	{
		Name: "defaultEnabled", Type: schema.Boolean, Strict: true, Default: "true",
		Help: "False leaves the plugin off after it is installed, until the user turns it on.",
	},
	{Name: "experimental", Inert: true, Help: "Parts whose format may yet change."},
	{Name: "metadata", Inert: true, Help: "A map for your own tools."},
	{Name: "$schema", Inert: true, Help: "A JSON Schema for editors."},
}

var personFields = schema.Fields{
	{Name: "name", Type: schema.String, Required: true, Help: "A person or a team."},
	{Name: "email", Type: schema.String, Help: "Where to write to."},
	{Name: "url", Type: schema.String, Help: "A web page."},
}

var marketplaceFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "What follows the @ in `plugin@marketplace`. It has no spaces, and some names are reserved.",
	},
	{Name: "owner", Type: schema.Map, Required: true, Strict: true, Nested: personFields, Help: "Who keeps the marketplace."},
	{Name: "description", Type: schema.String, Strict: true, Help: "What its plugins are for."},
	{Name: "version", Type: schema.String, Strict: true, Help: "The version of this list. It updates no plugin."},
	{Name: "metadata", Type: schema.Map, Strict: true, Help: "More about the marketplace.", Nested: schema.Fields{
		{
			Name: "pluginRoot", Type: schema.String, Refers: schema.Folders, Strict: true,
			Help: "The folder in which a `source` that is a bare name is found. It does not apply to one that starts with `./`.",
		},
		{Name: "description", Type: schema.String, Strict: true, Help: "What its plugins are for."},
		{Name: "version", Type: schema.String, Strict: true, Help: "The version of this list."},
	}},
	{
		Name: "plugins", Type: schema.List, Required: true, Strict: true,
		Help:   "An entry for each plugin. A wrong type in any of its fields costs the entry.",
		Nested: slices.Concat(manifestFields[:1], entryFields, manifestFields[1:]),
	},
	{Name: "$schema", Type: schema.String, Strict: true, Inert: true, Help: "A JSON Schema for editors."},
}

var entryFields = schema.Fields{
	{
		Name: "source", Type: schema.String | schema.Map, Refers: schema.Folders, Required: true, Strict: true,
		Help: "The plugin's folder, as `./path` from the folder that holds `.claude-plugin`, or a map that says where to fetch it.",
		Nested: schema.Fields{
			{Name: "source", Type: schema.String, Required: true, Values: []string{
				"github", "url", "git-subdir", "npm", "archive", "command",
			}, Help: "The kind of place."},
			{Name: "repo", Type: schema.String, Help: "For `github`: `owner/name`."},
			{Name: "url", Type: schema.String, Help: "For `url` and `git-subdir` the git repository, for `archive` the file."},
			{Name: "path", Type: schema.String, Help: "For `git-subdir`: the plugin's folder in the repository."},
			{Name: "ref", Type: schema.String, Help: "A branch or tag."},
			{Name: "sha", Type: schema.String, Help: "A commit."},
			{Name: "package", Type: schema.String, Help: "For `npm`: the package's name."},
		},
	},
	{
		Name: "strict", Type: schema.Boolean, Default: "true",
		Help: "False says that the entry alone names the plugin's parts. If it does so beside a `plugin.json`, nothing loads.",
	},
	{Name: "category", Type: schema.String, Help: "A heading to list it under."},
	{Name: "tags", Type: schema.List, Help: "More words to find it by."},
}
