// Package claudecode models Claude Code: how it finds, reads and lists skills, commands, subagents,
// hooks and plugins. It knows nothing about the engine or about other runtimes.
package claudecode

import (
	"cmp"
	"slices"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/late"
	"skillsp/resolve/internal/driver/settings"
)

// Runtime is modelled on runs of version 2.1.358.
var Runtime = &driver.Model{
	Name: "claude-code", Title: "Claude Code",

	Names:  []string{"claude code", "claude-code", "claudecode", ".claude/"},
	Folder: ".claude", Markers: []string{".claude"},
	Reads:         []string{".claude/skills"},
	SettingsFiles: []string{".claude/settings.json", ".claude/settings.local.json"},
	Shape:         &driver.Shape{Depth: 1, Ignored: []string{"synced"}},
	SetUp:         setUp,
	Read:          reader.Read,
	Subagents:     &driver.Model{Shape: subagentFiles, Read: subagentReader.Read},
	Parts:         parts,
	Loads:         loads,
	Porting:       portingFacts,
	Prompting: driver.Prompting{
		Commands: slashCommands,
		Sigil:    "/", Files: []string{".claude/CLAUDE.md", "CLAUDE.md", "CLAUDE.local.md"},
		Manifest: ".claude-plugin", PluginFolders: []string{".claude-plugin", "commands", "agents", "hooks"},
	},
	Fields: skillFields, Variables: skillVariables, HookVariables: hookVariables,
}

var reader = &frontmatter.Reader{Parse: parse, Interpret: read}

var commandFiles = &driver.Shape{Depth: 32, Commands: true, Ignored: []string{"node_modules"}}

// builtIn is a skill that ships with Claude Code.
type builtIn struct {
	id     string
	length int  // the length of its description
	yields bool // its description is removed if the listing is over budget
	stays  bool // it comes from a built-in plugin, so disableBundledSkills does not turn it off
}

var builtIns = []builtIn{
	{id: "dataviz", length: 1436}, {id: "update-config", length: 690}, {id: "keybindings-help", length: 228},
	{id: "code-review", length: 1060}, {id: "simplify", length: 176}, {id: "fewer-permission-prompts", length: 163},
	{id: "loop", length: 336}, {id: "claude-api", length: 1170}, {id: "workflow-authoring", length: 230},
	{id: "run", length: 361}, {id: "plugin-authoring", length: 255, stays: true},
	{id: "init", length: 59, yields: true}, {id: "security-review", length: 71, yields: true},
}

func setUp(s *driver.Setup) {
	policy := readSettings(s)
	settings.MentionPrefixes(s, policy.rules, " *", ":*")
	for _, b := range builtIns {
		added := s.AddBuiltIn(b.id, b.length)
		if !b.stays {
			added.Source.Exclusion = policy.builtInsOff
		}
	}
	var projects []string
	for _, dir := range slices.Concat(s.AddedDirs(), folders.ChainBelowHome(s.Machine)) {
		projects = append(projects, driver.Under(dir, ".claude"))
	}
	subagents := addPlugins(s, policy)
	s.Plugins, s.Naming = sourcesAround(s, false), naming(s)
	s.Subagents = func(twin *driver.Setup) { setUpSubagents(twin, s, projects, subagents) }
	addAll := func(folder string, shape *driver.Shape) {
		add := func(layer driver.Layer, dir string, excluded *driver.Exclusion) {
			src := s.AddSource(layer, dir, folder)
			src.Shape, src.Exclusion = shape, excluded
		}
		for _, dir := range projects {
			add(driver.ProjectLayer, dir, policy.lock)
		}
		add(driver.UserLayer, homeDir(s), policy.lock)
		add(driver.ManagedLayer, driver.Under(systemDir(s), ".claude"), nil)
	}
	addAll("commands", commandFiles)
	addAll("skills", s.Model.Shape)

	s.Adopt = func(path string) *driver.Source {
		if src := pluginOf(s, path); src != nil {
			return src
		}
		if at, ok := late.PackagePlace(s, path); ok {
			return &driver.Source{Dir: at.Dir, Rank: driver.LateRank, Shape: s.Model.Shape, AfterTouchIn: at.Base, Exclusion: policy.lock}
		}
		return nil
	}
	s.Claims = func(path string) bool { return pluginOf(s, path) != nil }
	s.OfferedFrom = func(path string) string { return offeredFrom(s, path) }
	s.InstallAdvice = func(src *driver.Source) message.Message { return installAdvice(s, src) }
	s.Identify, s.Merge, s.ApplySettings = identify, merge, policy.apply
	s.Lister = driver.Lister{
		Order: order, Entry: policy.entry, Frame: frame,
		Cost: costOf, Fit: func(all driver.Rows) driver.Fit { return policy.fit(s, all) },
	}
	rewrites := *rewrites
	if policy.noCommands {
		rewrites.Commands = nil
	}
	s.BodyNotes = func(d *driver.Draft, r *driver.Reading) []driver.Note {
		return append(rewrites.Notes(d, r), policy.skillNotes(d, r)...)
	}
	s.Steps = steps
}

func homeDir(s *driver.Setup) string {
	return cmp.Or(s.HomeFromEnv("CLAUDE_CONFIG_DIR"), s.Home(".claude"))
}

func systemDir(s *driver.Setup) string {
	return s.System("etc/claude-code", "Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
}

func steps(d *driver.Draft, _ *driver.Reading) []driver.Step {
	reload := driver.Step{Name: driver.ReloadStep, Text: driver.NoRestart}
	switch d.Source.Layer {
	case driver.PluginLayer:
		reload.Text = message.New("an edit needs /reload-plugins")
	case driver.ProjectLayer:
		return []driver.Step{
			{
				Name: driver.TrustStep,
				Text: message.New("a headless -p run loads it without asking; an interactive run asks whether you trust the folder"),
			},
			reload,
		}
	}
	return []driver.Step{reload}
}
