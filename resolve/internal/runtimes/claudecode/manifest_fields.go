package claudecode

import (
	"slices"

	"skillsp/schema"
)

// manifestFields are those that a manifest and a marketplace's entry share.
var manifestFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "The plugin's name. The name in the manifest is the prefix of each ID, as in `/name:skill`. " +
			"Users install the plugin by the name in the marketplace entry.",
	},
	{
		Name: "version", Type: schema.String, Strict: true, Default: "the commit",
		Help: "Users get an update only when the version changes. The version in the manifest overrides the version in the marketplace entry.",
	},
	{Name: "displayName", Type: schema.String, Help: "A name to show in menus."},
	{Name: "description", Type: schema.String, Help: "What the plugin is for. Users see this text, but the model does not."},
	{Name: "author", Type: schema.Map, Nested: personFields, Help: "The plugin's author."},
	{Name: "homepage", Type: schema.String, Help: "The URL of the plugin's documentation."},
	{Name: "repository", Type: schema.String, Help: "The URL of the plugin's source code."},
	{Name: "license", Type: schema.String, Help: "The plugin's license, such as `MIT`."},
	{Name: "keywords", Type: schema.List, Help: "Search keywords for the plugin."},
	{
		Name: "skills", Type: schema.String | schema.List, Refers: schema.Folders | schema.WithSkills, Strict: true, Default: "`./skills`",
		Help: "Skill folders, or folders that contain skills. Each path starts with `./`. They are added to the default folder. " +
			"In a marketplace entry whose source is the marketplace's root, they replace the default folder.",
	},
	{
		Name: "commands", Type: schema.String | schema.List | schema.Map, Refers: schema.Folders | schema.MarkdownFiles, Strict: true,
		Default: "`./commands`",
		Help: "Command files or folders, each starting with `./`, or a map from command names to a `source` or a `content`. " +
			"In a manifest, they replace the default folder. In a marketplace entry, they are added to it.",
	},
	{
		Name: "agents", Type: schema.String | schema.List, Refers: schema.MarkdownFiles, Strict: true, Default: "`./agents`",
		Help: "The Markdown files of subagents, each starting with `./`. Folders are not allowed. " +
			"In a manifest, the files replace the default folder. In a marketplace entry, they are added to it.",
	},
	{
		Name: "hooks", Type: schema.String | schema.List | schema.Map, Refers: schema.JSONFiles, Nested: eventFields, Strict: true,
		Default: "`./hooks/hooks.json`", Help: "Additional JSON files that define hooks, or a map from events to hooks.",
	},
	{
		Name: "mcpServers", Type: schema.String | schema.List | schema.Map, Refers: schema.JSONFiles, Strict: true,
		Default: "`./.mcp.json`", Help: "Additional files that define MCP servers, or a map of servers.",
	},
	{
		Name: "lspServers", Type: schema.String | schema.List | schema.Map, Refers: schema.JSONFiles, Strict: true,
		Nested: schema.Fields{{Name: schema.AnyKey, Type: schema.Map, Nested: languageServerFields, Help: "A language server. It takes no other keys."}},
		Help:   "Files that define language servers, or a map of servers, each with a `command` and an `extensionToLanguage`.",
	},
	{
		Name: "outputStyles", Type: schema.String | schema.List, Refers: schema.Folders | schema.MarkdownFiles, Strict: true,
		Help: "Files or folders of output styles, each starting with `./`.",
	},
	themesField,
	{
		Name: "workflows", Type: schema.String | schema.List, Refers: schema.Folders, Strict: true,
		Help: "Files or folders of workflows, each starting with `./`.",
	},
	monitorsField,
	{Name: "channels", Type: schema.List, Strict: true, Help: "The MCP servers that may send messages into a session."},
	{Name: "settings", Type: schema.Map, Strict: true, Help: "Settings that apply while the plugin is enabled."},
	{
		Name: "userConfig", Type: schema.Map, Strict: true,
		Nested: schema.Fields{{Name: schema.AnyKey, Type: schema.Map, Nested: optionFields, Help: "An option. It takes no other keys."}},
		Help:   "A map of options that the user is asked to set. Each option needs a `type`, a `title` and a `description`.",
	},
	{
		Name: "dependencies", Type: schema.List, Strict: true,
		Help: "The plugins that this plugin needs, as `name` or `name@marketplace`. Without them, this plugin stays disabled.",
	},
	{
		Name: "defaultEnabled", Type: schema.Boolean, Strict: true, Default: "true",
		Help: "If false, the plugin stays disabled after it is installed, until the user enables it.",
	},
	{Name: "experimental", Nested: experimentalFields, Help: "Plugin components whose format may still change."},
	{Name: "metadata", Inert: true, Help: "A map for your own tools."},
	{Name: "$schema", Inert: true, Help: "A JSON Schema for editors."},
}

// These fields may also be under the key experimental.
var (
	themesField = schema.Field{
		Name: "themes", Type: schema.String | schema.List, Refers: schema.Folders | schema.JSONFiles, Strict: true,
		Help: "Files or folders of color themes, each starting with `./`.",
	}
	monitorsField = schema.Field{
		Name: "monitors", Type: schema.String | schema.List, Refers: schema.JSONFiles, Nested: monitorFields, Strict: true,
		Help: "Commands that run in the background, or the file that lists them.",
	}
	experimentalFields = schema.Fields{monitorsField, themesField}
)

var personFields = schema.Fields{
	{Name: "name", Type: schema.String, Required: true, Help: "The name of a person or a team."},
	{Name: "email", Type: schema.String, Help: "A contact email address."},
	{Name: "url", Type: schema.String, Help: "A web page."},
}

var marketplaceFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "The marketplace's name, which follows the @ in `plugin@marketplace`. It cannot contain spaces, and some names are reserved.",
	},
	{Name: "owner", Type: schema.Map, Required: true, Strict: true, Nested: personFields, Help: "The marketplace's maintainer."},
	{Name: "description", Type: schema.String, Strict: true, Help: "What the marketplace's plugins are for."},
	{Name: "version", Type: schema.String, Strict: true, Help: "The marketplace's version. Changing it does not update any plugin."},
	{Name: "metadata", Type: schema.Map, Strict: true, Help: "More information about the marketplace.", Nested: schema.Fields{
		{
			Name: "pluginRoot", Type: schema.String, Refers: schema.Folders, Strict: true,
			Help: "The base folder for each `source` that is only a name. It does not apply to a `source` that starts with `./`.",
		},
		{Name: "description", Type: schema.String, Strict: true, Help: "What the marketplace's plugins are for."},
		{Name: "version", Type: schema.String, Strict: true, Help: "The marketplace's version."},
	}},
	{
		Name: "plugins", Type: schema.List, Required: true, Strict: true,
		Help:   "An entry for each plugin. If any field of an entry has the wrong type, that entry does not load.",
		Nested: slices.Concat(manifestFields[:1], entryFields, manifestFields[1:]),
	},
	{Name: "$schema", Type: schema.String, Strict: true, Inert: true, Help: "A JSON Schema for editors."},
}

var entryFields = schema.Fields{
	{
		Name: "source", Type: schema.String | schema.Map, Refers: schema.Folders | schema.WithPlugin, Required: true, Strict: true,
		Help: "The plugin's folder, as a `./path` relative to the folder that contains `.claude-plugin`, or a map " +
			"that says where to fetch the plugin.",
		Nested: schema.Fields{
			{Name: "source", Type: schema.String, Required: true, Values: []string{
				"github", "url", "git-subdir", "npm", "archive", "command",
			}, Help: "The type of source."},
			{Name: "repo", Type: schema.String, Help: "For `github`: the repository, as `owner/name`."},
			{
				Name: "url", Type: schema.String,
				Help: "For `url` and `git-subdir`: the URL of the git repository. For `archive`: the URL of the file.",
			},
			{Name: "path", Type: schema.String, Help: "For `git-subdir`: the plugin's folder in the repository."},
			{Name: "ref", Type: schema.String, Help: "A branch or tag."},
			{Name: "sha", Type: schema.String, Help: "A commit hash."},
			{Name: "package", Type: schema.String, Help: "For `npm`: the package's name."},
		},
	},
	{
		Name: "strict", Type: schema.Boolean, Default: "true",
		Help: "If false, only this entry defines the plugin's components. " +
			"If it lists components and the plugin also has a `plugin.json`, the plugin does not load.",
	},
	{Name: "category", Type: schema.String, Help: "The category that the plugin is shown under."},
	{Name: "tags", Type: schema.List, Help: "Additional search keywords for the plugin."},
}
