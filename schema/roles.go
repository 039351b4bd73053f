package schema

import "strings"

// Role is what a runtime does with a file, a folder or the value of a key.
type Role int

// The roles. A key may contain the thing itself, or the path of its file.
const (
	UnknownRole Role = iota
	Harmless         // it starts nothing and grants nothing
	NestedKeys       // each key below it has a role of its own

	Manifest
	Marketplace
	Hooks
	Servers // MCP servers
	LanguageServers
	Monitors
	Settings
	Modules // code that the runtime imports when it starts
	Package // a package.json that the runtime installs
	Commands
	Subagents
	Instructions // text for the model, in which nothing runs
	Programs     // they are put on the PATH
	SkillFolders // further folders or catalogs of skills

	Entries        // the plugins of a marketplace
	Source         // where a plugin is
	Dependencies   // other plugins that are installed too
	Downloads      // packages or marketplaces that the runtime fetches
	Installers     // the ways to install what a skill needs
	Runs           // a command
	StatusLine     // a command that draws the status line
	Template       // the text of a command, with its ! commands
	Shell          // the program that runs the ! commands
	CalledTool     // the tool that a slash command calls without the model
	AllowedTools   // tools that need no approval
	Permissions    // rules that allow, ask or deny
	PermissionMode // a way to approve all calls
	Environment    // variables for what the runtime starts
)

// Roles has, for each role, the paths or the keys that have it, with spaces between them.
// A folder ends in a slash. A nested key is written with dots, where * matches any key.
type Roles map[Role]string

// Keys maps the keys in one kind of file to their roles. It ignores letter case,
// hyphens and underscores, in which runtimes and their versions differ.
type Keys map[string]Role

// KeysOf joins tables of keys. A later table overrides an earlier one.
func KeysOf(tables ...Roles) Keys {
	keys := Keys{}
	for _, table := range tables {
		for role, names := range table {
			for name := range strings.FieldsSeq(PlainKey(names)) {
				keys[name] = role
			}
		}
		for _, names := range table {
			for name := range strings.FieldsSeq(PlainKey(names)) {
				for at, c := range name {
					if c == '.' && keys[name[:at]] <= Harmless {
						keys[name[:at]] = NestedKeys
					}
				}
			}
		}
	}
	return keys
}

// Role returns the role of a key, and the prefix for the keys below it. The prefix at the top is "".
func (k Keys) Role(prefix, key string) (role Role, below string) {
	for _, name := range []string{prefix + PlainKey(key), prefix + "*"} {
		if role, known := k[name]; known {
			return role, name + "."
		}
	}
	return UnknownRole, ""
}

var keySeparators = strings.NewReplacer("-", "", "_", "")

// PlainKey returns a key in lower case, without hyphens and underscores.
func PlainKey(key string) string { return strings.ToLower(keySeparators.Replace(key)) }
