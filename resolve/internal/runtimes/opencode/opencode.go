// Package opencode models OpenCode 2. It exports the parts that version 1 shares.
package opencode

import (
	"cmp"
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/body"
	"skillsp/resolve/internal/engine"
	"skillsp/resolve/internal/frontmatter"
)

// Runtime models OpenCode 2.2.5.
var Runtime = engine.NewRuntime("opencode", "OpenCode", engine.Model{
	Names:  []string{"opencode"},
	Traits: []engine.Trait{engine.ReadsCatalogs},
	Folder: ".opencode", Markers: []string{".opencode", "opencode.json", "opencode.jsonc"},
	Reads:         Folders,
	SettingsFiles: SettingsFiles,
	Shape:         shapeOf(engine.Shape{}),
	SetUp:         setUp,
	Read:          reader.Read,
	Loads:         loads,
	Prompting: engine.Prompting{
		Sigil: "@", Files: []string{"AGENTS.md"},
	},
})

// What both versions read in a project.
var (
	Folders       = []string{".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"}
	SettingsFiles = []string{".opencode/opencode.json", ".opencode/opencode.jsonc", "opencode.json", "opencode.jsonc"}
)

var reader = &frontmatter.Reader{Parse: Parse, Dialect: tree.JSYAML, RefusesNull: true, Interpret: read}

var (
	borrowedShape = shapeOf(engine.Shape{RealRootName: true})   // .claude and .agents
	slashedShape  = shapeOf(engine.Shape{FlatNamedByDir: true}) // a path in the settings that ends in a slash
)

func shapeOf(s engine.Shape) *engine.Shape {
	s.Depth, s.Flat, s.Root = 6, true, engine.RootHidesTheRest
	s.Prefixes, s.Ignored = ".", []string{"node_modules", "venv", "__pycache__"}
	return &s
}

func setUp(s *engine.Setup) {
	s.AddBuiltIn("opencode", 455)
	s.AddBuiltIn("report", 168)
	s.AddBuiltIn("browser", 197)
	s.AddStore(s.CacheHome(), "opencode")
	chain := FolderChain(s, "")
	noProject := s.ExcludeIf("OPENCODE_DISABLE_PROJECT_CONFIG", message.New("turns the project's folders off"))
	for _, folder := range []string{".claude", ".agents"} {
		var off *engine.Exclusion
		if folder == ".claude" {
			off = ClaudeOff(s)
		}
		s.AddSource(engine.UserLayer, s.Home(), folder, "skills").Exclusion = off
		for _, dir := range chain {
			if dir != s.Host.Home {
				s.AddSource(engine.ProjectLayer, dir, folder, "skills").Exclusion = cmp.Or(off, noProject)
			}
		}
	}
	for _, src := range s.Sources {
		src.Shape = borrowedShape
	}
	both := func(layer engine.Layer, dir string, off *engine.Exclusion) {
		s.AddSource(layer, dir, "skill").Exclusion = off
		s.AddSource(layer, dir, "skills").Exclusion = off
	}
	both(engine.UserLayer, homeDir(s), nil)
	for _, dir := range chain {
		both(engine.ProjectLayer, engine.Under(dir, ".opencode"), noProject)
	}
	both(engine.ManagedLayer, SystemDir(s), nil)

	if noProject != nil {
		chain = nil
	}
	all := readFiles(s, chain)
	for _, f := range all {
		addSources(f)
	}
	rules := readRules(all)
	s.ApplySettings = func(d *engine.Draft) { apply(d, rules) }
	s.Lister = engine.Lister{
		Order: func(drafts []*engine.Draft) { slices.SortStableFunc(drafts, engine.LocaleCompare) },
		Entry: func(d *engine.Draft) engine.Wording {
			return d.XMLEntry("  ", "id", d.ID, "name", d.Reading.Name, "description", d.Reading.Summary)
		},
		Frame: engine.UnlessEmpty(engine.AvailableSkills),
	}
	s.BodyNotes, s.Steps = body.VariableNotes, steps
}

// ClaudeOff returns the variable that keeps .claude from being read, or nil.
func ClaudeOff(s *engine.Setup) *engine.Exclusion {
	return cmp.Or(s.ExcludeIf("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS", message.New("turns .claude off")), s.ExcludeIf("OPENCODE_DISABLE_CLAUDE_CODE", message.New("turns .claude off")))
}

// SystemDir returns the folder of an administrator's settings.
func SystemDir(s *engine.Setup) string {
	return s.System("etc/opencode", "Library/Application Support/opencode", engine.Under(s.ProgramData(), "opencode"))
}

// FolderChain returns the folders from top, or from the root of the file
// system, down to the launch folder.
func FolderChain(s *engine.Setup, top string) []string {
	if s.Host.NoHome {
		return slices.DeleteFunc(s.ChainFrom(top), func(dir string) bool { return dir == s.Host.Home && dir != s.Launch })
	}
	return s.ChainFrom(top)
}

func homeDir(s *engine.Setup) string {
	return cmp.Or(s.HomeFromEnv("OPENCODE_CONFIG_DIR"), GlobalDir(s))
}

// GlobalDir returns the usual folder of the user's own settings and skills.
func GlobalDir(s *engine.Setup) string {
	return cmp.Or(engine.Under(s.HomeFromEnv("XDG_CONFIG_HOME"), "opencode"), s.Home(".config", "opencode"))
}

func steps(d *engine.Draft) []engine.Step {
	if d.Source != nil && d.Source.Remote != nil {
		return []engine.Step{{Name: "reload", Text: message.New("the cached copy stays until the entry's version changes")}}
	}
	return []engine.Step{{Name: "reload", Text: engine.NoRestart}}
}
