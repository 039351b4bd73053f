// Package driver is the contract between the engine and a runtime, and the only
// part of resolve that a runtime may import, together with the packages below it.
//
// A runtime states a [Model]. The engine then asks it to fill in a [Setup] for each
// launch folder, a [Reading] for each file and a [Draft] for each verdict. The runtime
// reports what it does in a [Note] or a [Step], and writes its listing with a [Lister].
//
// This package must not know the engine: how files are found, how results are kept
// between edits, or which runtimes exist.
package driver

import (
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/glob"
	"skillsp/internal/message"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// Model is all that is particular to one runtime, before it is started anywhere.
type Model struct {
	Name  string          // as in --runtime
	Title string          // as its makers write it
	Actor message.Message // the subject of "… will skip this skill", if not its title
	Names []string        // in lower case; a README that contains one of them offers its skills to this runtime

	IsFormat bool // it is a specification, not a program

	// How a skill gets to the runtime, other than through a folder that it scans.
	ReadsCatalogs    bool // it downloads the skills that an index.json lists
	UnpacksAtRoot    bool // it expects SKILL.md at the root of an archive, not in a folder
	DropsPluginLinks bool // it installs a plugin without the plugin's symbolic links

	// What it reads of a skill, other than YAML fields.
	ReadsNameRaw    bool // it reads the name as plain text, so quotes become part of the ID
	ReadsParameters bool // it reads config/schema.yaml and config/config.yaml
	FollowsTags     bool // it acts on <reference>, <use_script> and the helper calls in the body
	SendsWholeFile  bool // the model gets a chosen skill with its frontmatter

	HookVariables []schema.Variable // the variables that it sets for the commands of hooks

	Executor *Executor // what runs the Python of its model; nil unless it FollowsTags

	Folder        string   // its own folder in a project
	Markers       []string // what else in a project shows that it is in use
	Reads         []string // the project folders that it scans; a skill from elsewhere counts as installed in the first
	SettingsFiles []string // its settings in a project, the longer paths first
	// UserSettingsFiles are its settings in the home folder, if their paths differ from the paths in a project.
	// A name without a folder matches that name in any folder.
	UserSettingsFiles []string

	Shape            *Shape
	Loads            Loads
	Prompting        Prompting
	Parts            []PartReader
	Porting          Porting
	SeparateCommands bool // its commands are not skills: they have their own fields in any layout, and no setting names them

	// The runtime judges a skill that is in no runtime's folder if one of these says so. Each may be nil.
	AppliesIn  func(view *files.View, dir string) bool // by the files in the skill's folder
	AppliesTo  func(doc *skill.Document) bool          // by its text
	MayApplyTo func(doc *skill.Document) bool          // by weaker signs, which do not count if the README names only other programs

	Fields    schema.Fields     // the fields of a skill; each of the Parts has its own
	Variables []schema.Variable // those that it replaces in a skill

	NegatesGlobs bool // a glob in paths that starts with ! matches each file that the rest of it does not

	Read  func(*Reading) // reads the fields of one file
	SetUp func(*Setup)   // finds its sources and settings, and says how it merges and lists

	BreaksSkill func(before, after *Reading) bool // whether a fix that turns before into after must not be offered; may be nil
	Older       *Older                            // if it is an older version of another runtime

	Subagents *Model // their Shape and Read, if it has any; Setup.Subagents sets them up
}

// MatchesPath reports whether a glob of the paths field matches a slash-separated path from the launch folder.
func (m *Model) MatchesPath(pattern, path string) bool {
	if !m.NegatesGlobs {
		return glob.Match(pattern, path)
	}
	rest := strings.TrimLeft(pattern, "!")
	negated := (len(pattern)-len(rest))%2 == 1
	return glob.IsValid(rest) && glob.Match(rest, path) != negated
}

// Loads is what a runtime may load from files that someone else wrote, whatever its settings are. The
// engine adds its settings files, manifests and marketplaces from the rest of its model.
type Loads struct {
	Project, Plugin, Skill schema.Roles // paths from each kind of folder

	SettingsKeys schema.Roles // also the keys of a skill's side file
	ManifestKeys schema.Roles // also the keys of a marketplace and its entries
	SkillKeys    schema.Roles // in the frontmatter of a skill or a command
	SubagentKeys schema.Roles

	PackageModules string // the key, with dots, under which a package.json lists code that the runtime imports
}

// Prompting says how a runtime's users call a skill, and in which files other
// than skills and settings they do.
type Prompting struct {
	Sigil    string   // the sign before an ID
	Commands []string // the built-in slash commands
	Files    []string // files of permanent instructions, in any folder of a project

	Manifest      string   // what makes a folder a plugin
	PluginFolders []string // of commands, subagents, hooks and manifests, in a plugin
}

// Executor is what runs a model's Python by default, together with the helpers.
type Executor struct {
	Modules []string // all that it imports; it refuses their submodules too
	Refuses []string // the built-in functions, keywords and operators that it lacks

	// The last version in which a script's arguments are a dict, and the first in which they are a string.
	DictUntil, StringSince string
}

// Older marks a runtime as an older version of another. The older version judges skills only if the user
// names it, or if the project shows that it is in use. It then takes the place of the newer version.
type Older struct {
	Newer *Model
	// Differs says what it would do differently with a file that the newer version
	// loads. It is asked of every such file, so it has to be cheap.
	Differs func(newer *Reading) (Note, bool)
}

// VersionsInUse says which of two versions the files of a project show to be in use.
type VersionsInUse struct{ Older, Newer bool }
