// Package opencode models OpenCode 2: how it finds, reads and lists skills. It exports the parts
// that version 1 shares. It knows nothing about the engine or about other runtimes.
package opencode

import (
	"cmp"
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/listing"
)

// Runtime models OpenCode 2.2.5.
var Runtime = &driver.Model{
	Name: "opencode", Title: "OpenCode",

	Names:         []string{"opencode"},
	ReadsCatalogs: true,
	Folder:        ".opencode", Markers: []string{".opencode", "opencode.json", "opencode.jsonc"},
	Reads:         Folders,
	SettingsFiles: SettingsFiles,
	Shape:         shapeOf(driver.Shape{}),
	SetUp:         setUp,
	Read:          reader.Read,
	Loads:         loads,
	Porting:       Porting,
	Prompting: driver.Prompting{
		Sigil: "@", Files: []string{"AGENTS.md"},
	},
	Fields: skillFields,
}

// What both versions read in a project.
var (
	Folders       = []string{".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"}
	SettingsFiles = []string{".opencode/opencode.json", ".opencode/opencode.jsonc", "opencode.json", "opencode.jsonc"}
)

var reader = &frontmatter.Reader{Parse: Parse, Dialect: tree.JSYAML, RefusesNull: true, Interpret: read}

var (
	borrowedShape = shapeOf(driver.Shape{RealRootName: true})   // .claude and .agents
	slashedShape  = shapeOf(driver.Shape{FlatNamedByDir: true}) // a path in the settings that ends in a slash
)

func shapeOf(s driver.Shape) *driver.Shape {
	s.Depth, s.Flat, s.Root = 6, true, driver.RootHidesTheRest
	s.Prefixes, s.Ignored = ".", []string{"node_modules", "venv", "__pycache__"}
	return &s
}

func setUp(s *driver.Setup) {
	s.AddBuiltIn("opencode", 455)
	s.AddBuiltIn("report", 168)
	s.AddBuiltIn("browser", 197)
	s.AddStore(folders.CacheHome(s.Machine), "opencode")
	chain := FolderChain(s, "")
	noProject := s.ExcludeIf("OPENCODE_DISABLE_PROJECT_CONFIG", message.New("turns the project's folders off"))
	for _, folder := range []string{".claude", ".agents"} {
		var off *driver.Exclusion
		if folder == ".claude" {
			off = ClaudeOff(s)
		}
		s.AddSource(driver.UserLayer, s.Home(), folder, "skills").Exclusion = off
		for _, dir := range chain {
			if dir != s.Host.Home {
				s.AddSource(driver.ProjectLayer, dir, folder, "skills").Exclusion = cmp.Or(off, noProject)
			}
		}
	}
	for _, src := range s.Sources {
		src.Shape = borrowedShape
	}
	both := func(layer driver.Layer, dir string, off *driver.Exclusion) {
		s.AddSource(layer, dir, "skill").Exclusion = off
		s.AddSource(layer, dir, "skills").Exclusion = off
	}
	both(driver.UserLayer, homeDir(s), nil)
	for _, dir := range chain {
		both(driver.ProjectLayer, driver.Under(dir, ".opencode"), noProject)
	}
	both(driver.ManagedLayer, SystemDir(s), nil)

	if noProject != nil {
		chain = nil
	}
	all := readFiles(s, chain)
	for _, f := range all {
		addSources(f)
	}
	rules := readRules(all)
	s.ApplySettings = func(d *driver.Draft) { apply(d, rules) }
	s.Lister = driver.Lister{
		Order: func(drafts []*driver.Draft) { slices.SortStableFunc(drafts, listing.LocaleCompare) },
		Entry: func(d *driver.Draft) driver.EntryText {
			return listing.XMLEntry(d, "  ", "id", d.ID, "name", d.Summary.Name, "description", d.Summary.ListedText)
		},
		Frame: listing.UnlessEmpty(listing.AvailableSkills),
	}
	s.BodyNotes, s.Steps = body.VariableNotes, steps
}

// ClaudeOff returns the variable that keeps .claude from being read, or nil.
func ClaudeOff(s *driver.Setup) *driver.Exclusion {
	verb := message.New("turns .claude off")
	return cmp.Or(s.ExcludeIf("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS", verb), s.ExcludeIf("OPENCODE_DISABLE_CLAUDE_CODE", verb))
}

// SystemDir returns the folder of an administrator's settings.
func SystemDir(s *driver.Setup) string {
	return s.System("etc/opencode", "Library/Application Support/opencode", driver.Under(programData(s), "opencode"))
}

// FolderChain returns the folders from top, or from the root of the file
// system, down to the launch folder.
func FolderChain(s *driver.Setup, top string) []string {
	if s.Host.NoHome {
		return slices.DeleteFunc(folders.ChainFrom(s.Machine, top), func(dir string) bool { return dir == s.Host.Home && dir != s.Launch })
	}
	return folders.ChainFrom(s.Machine, top)
}

func homeDir(s *driver.Setup) string {
	return cmp.Or(s.HomeFromEnv("OPENCODE_CONFIG_DIR"), GlobalDir(s))
}

// GlobalDir returns the default folder of the user's own settings and skills.
func GlobalDir(s *driver.Setup) string {
	return cmp.Or(driver.Under(s.HomeFromEnv("XDG_CONFIG_HOME"), "opencode"), s.Home(".config", "opencode"))
}

func steps(d *driver.Draft, _ *driver.Reading) []driver.Step {
	if d.Source != nil && d.Source.Remote != nil {
		return []driver.Step{{Name: driver.ReloadStep, Text: message.New("the cached copy stays until the entry's version changes")}}
	}
	return []driver.Step{{Name: driver.ReloadStep, Text: driver.NoRestart}}
}

// programData returns the folder in which Windows keeps what all users share.
func programData(s *driver.Setup) string {
	return cmp.Or(s.Getenv("ProgramData"), s.Getenv("PROGRAMDATA"), `C:\ProgramData`)
}
