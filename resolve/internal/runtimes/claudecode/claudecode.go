// Package claudecode models Claude Code.
package claudecode

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/engine"
	"skillsp/resolve/internal/frontmatter"
	"skillsp/resolve/internal/settings"
	"skillsp/schema/rule"
)

// Runtime is modelled on runs of version 2.1.358.
var Runtime = engine.NewRuntime("claude-code", "Claude Code", engine.Model{
	Names:  []string{"claude code", "claude-code", "claudecode", ".claude/"},
	Folder: ".claude", Markers: []string{".claude"},
	Reads:         []string{".claude/skills"},
	SettingsFiles: []string{".claude/settings.json", ".claude/settings.local.json"},
	Shape:         &engine.Shape{Depth: 1, Ignored: []string{"synced"}},
	SetUp:         setUp,
	Read:          reader.Read,
	Subagents:     &engine.Model{Shape: subagentFiles, Read: subagentReader.Read},
	Parts:         parts,
	Loads:         loads,
	Prompting: engine.Prompting{
		Commands: slashCommands,
		Sigil:    "/", Files: []string{".claude/CLAUDE.md", "CLAUDE.md", "CLAUDE.local.md"},
		Manifest: ".claude-plugin", PluginFolders: []string{".claude-plugin", "commands", "agents", "hooks"},
	},
})

var reader = &frontmatter.Reader{Parse: parse, Interpret: read}

var commandFiles = &engine.Shape{Depth: 32, Commands: true, Ignored: []string{"node_modules"}}

// builtIn is a skill that ships with Claude Code.
type builtIn struct {
	id     string
	length int  // of its text
	yields bool // the budget may take its text
	stays  bool // it comes from a built-in plugin, which disableBundledSkills spares
}

var builtIns = []builtIn{
	{id: "dataviz", length: 1436}, {id: "update-config", length: 690}, {id: "keybindings-help", length: 228},
	{id: "code-review", length: 1060}, {id: "simplify", length: 176}, {id: "fewer-permission-prompts", length: 163},
	{id: "loop", length: 336}, {id: "claude-api", length: 1170}, {id: "workflow-authoring", length: 230},
	{id: "run", length: 361}, {id: "plugin-authoring", length: 255, stays: true},
	{id: "init", length: 59, yields: true}, {id: "security-review", length: 71, yields: true},
}

func setUp(s *engine.Setup) {
	policy := readSettings(s)
	settings.MentionPrefixes(s, policy.rules, " *", ":*")
	for _, b := range builtIns {
		if added := s.AddBuiltIn(b.id, b.length); !b.stays {
			added.Source.Exclusion = policy.unbundled
		}
	}
	var projects []string
	for _, dir := range slices.Concat(s.AddedDirs(), s.ChainBelowHome()) {
		projects = append(projects, engine.Under(dir, ".claude"))
	}
	subagents := addPlugins(s, policy)
	s.Plugins = sourcesAround(s, false)
	s.Subagents = func(twin *engine.Setup) { setUpSubagents(twin, s, projects, subagents) }
	addAll := func(folder string, shape *engine.Shape) {
		add := func(layer engine.Layer, dir string, excluded *engine.Exclusion) {
			src := s.AddSource(layer, dir, folder)
			src.Shape, src.Exclusion = shape, excluded
		}
		for _, dir := range projects {
			add(engine.ProjectLayer, dir, policy.lock)
		}
		add(engine.UserLayer, homeDir(s), policy.lock)
		add(engine.ManagedLayer, engine.Under(systemDir(s), ".claude"), nil)
	}
	addAll("commands", commandFiles)
	addAll("skills", s.Model.Shape)

	s.Adopt = func(path string) *engine.Source {
		if src := pluginOf(s, path); src != nil {
			return src
		}
		if at, ok := s.PackagePlace(path); ok {
			return &engine.Source{Dir: at.Dir, Rank: engine.LateRank, Shape: s.Model.Shape, Late: at.Base, Exclusion: policy.lock}
		}
		return nil
	}
	s.Claims = func(path string) bool { return pluginOf(s, path) != nil }
	s.OfferedFrom = func(path string) string { return offeredFrom(s, path) }
	s.Identify, s.Merge, s.ApplySettings = identify, merge, policy.apply
	s.Lister = engine.Lister{
		Order: order, Entry: policy.entry, Frame: frame,
		Cost: costOf, Fit: func(all engine.Rows) engine.Fit { return policy.fit(s, all) },
	}
	rewrites := *rewrites
	if policy.noCommands {
		rewrites.Commands = nil
	}
	s.BodyNotes = func(d *engine.Draft) []engine.Note { return append(rewrites.Notes(d), policy.skillNotes(d)...) }
	s.Steps = steps
}

func homeDir(s *engine.Setup) string {
	return cmp.Or(s.HomeFromEnv("CLAUDE_CONFIG_DIR"), s.Home(".claude"))
}

func systemDir(s *engine.Setup) string {
	return s.System("etc/claude-code", "Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
}

// identify lets a skill be called by its name too, unless its plugin's name has an @ or a slash.
func identify(m *engine.Member) {
	if name, prefix := m.Reading.Name, m.Source.Prefix; name != "" && !strings.ContainsFunc(name, unicode.IsSpace) && !strings.ContainsAny(prefix, "@/") {
		m.Alias = prefix + strings.TrimPrefix(name, prefix)
	}
}

// merge loads a file that is reached twice only once, and then merges by ID.
func merge(drafts []*engine.Draft) {
	engine.SortReversed(drafts, byRisingRank)
	for _, d := range drafts {
		if dir := d.Source.Within; dir != "" && d.Loads() && !files.Within(dir, d.Setup.View.Real(d.Path)) {
			d.Status, d.Reason = engine.Skipped, message.New("a link leads out of its plugin")
			d.Notes = append(d.Notes, engine.Note{
				Rule: rule.SkillNotFound, Span: d.Reading.IDSpan(), Impact: engine.Drops, Effect: engine.SkipEffect, Cause: d.Reason, Advice: message.New("Copy the skill into the plugin."),
			})
		}
	}
	scanned := func(d *engine.Draft) bool { return d.Path != "" && d.Loads() }
	engine.LastWins(drafts, scanned, func(d *engine.Draft) string { return d.Setup.View.Real(d.Path) })
	for _, d := range drafts {
		taken := func(other *engine.Draft) bool { return other != d && other.ID == d.ID && other.Loads() }
		if dir := d.Source.Late; dir != "" && slices.ContainsFunc(d.Namesakes(d.ID), taken) {
			d.ID = files.Show(d.Setup.Launch, dir) + ":" + d.ID
		}
	}
	// The list is made before namesakes are merged, so a skill that is off it keeps no other off.
	offered := func(d *engine.Draft) bool { return d.Status == engine.Listed && len(d.Reading.Paths) == 0 }
	engine.LastWins(drafts, offered, func(d *engine.Draft) string { return d.ID })
	listed := slices.DeleteFunc(slices.Clone(drafts), func(d *engine.Draft) bool { return !offered(d) })
	engine.MergeByID(drafts)
	for _, d := range listed {
		if winner := d.ShadowedBy; winner != nil {
			d.Status, d.ShadowedBy, d.Reason = engine.Listed, nil, message.New("%s ranks higher, but is off the model's list", d.Setup.Show(winner.Path))
		}
	}
}

func steps(d *engine.Draft) []engine.Step {
	reload := engine.Step{Name: "reload", Text: engine.NoRestart}
	switch d.Source.Layer {
	case engine.PluginLayer:
		reload.Text = message.New("an edit needs /reload-plugins")
	case engine.ProjectLayer:
		return []engine.Step{{Name: "trust", Text: message.New("a headless -p run loads it without asking; an interactive run asks whether you trust the folder")}, reload}
	}
	return []engine.Step{reload}
}
