// Package copilot models the GitHub Copilot CLI.
package copilot

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/body"
	"skillsp/resolve/internal/engine"
	"skillsp/resolve/internal/frontmatter"
)

// Runtime is the GitHub Copilot CLI, as seen in runs of version 1.0.102.
var Runtime = engine.NewRuntime("copilot", "Copilot", engine.Model{
	Names: []string{"copilot"},
	// Most projects have a .github folder for other reasons.
	Folder: ".github", Markers: append([]string{".github/skills"}, settingsFiles...),
	Reads:         projectFolders,
	SettingsFiles: settingsFiles,
	Shape:         &engine.Shape{Depth: 64, Prefixes: ".", Root: engine.RootHidesTheRest},
	Parts:         pluginFormat.Parts(),
	SetUp:         setUp,
	Read:          reader.Read,
	Loads:         loads,
	Prompting: engine.Prompting{
		Commands: slashCommands,
		Sigil:    "/", Files: []string{".github/copilot-instructions.md", "AGENTS.md"},
	},
})

var reader = &frontmatter.Reader{Parse: parse, Unit: text.UTF16, RefusesNull: true, Interpret: read}

var (
	projectFolders = []string{".github/skills", ".agents/skills", ".claude/skills"}
	settingsFiles  = []string{".github/copilot/settings.local.json", ".github/copilot/settings.json"}
)

func setUp(s *engine.Setup) {
	s.AddBuiltIn("customize-cloud-agent", 329)
	s.AddBuiltIn("github-pr-media", 216)

	home := cmp.Or(s.HomeFromEnv("COPILOT_HOME"), s.Home(".copilot"))
	policy := readSettings(s, home)
	policy.userDirs.add()
	for _, dir := range slices.Backward(strings.Split(s.Getenv("COPILOT_SKILLS_DIRS"), ",")) {
		if dir = strings.TrimSpace(dir); dir != "" {
			s.AddSource(engine.UserLayer, s.Absolute(dir)).Named = engine.Place{Label: message.New("COPILOT_SKILLS_DIRS")}
		}
	}
	if home == s.Home(".copilot") {
		s.AddSource(engine.UserLayer, s.Home(".agents"), "skills")
	}
	s.AddSource(engine.UserLayer, home, "skills")
	policy.projectDirs.add()
	for _, dir := range slices.Backward(s.AddedDirs()) {
		s.AddSource(engine.ProjectLayer, dir, projectFolders[0])
	}
	for _, folder := range slices.Backward(projectFolders) {
		for _, dir := range s.ProjectChain() {
			s.AddSource(engine.ProjectLayer, dir, folder)
		}
	}
	for _, src := range s.Sources {
		src.Rank += 2 // leaves room for plugins below the first
	}
	addCommands(s)
	s.AddStore(home, "installed-plugins")
	s.AddStore(home, ".cache")
	s.AddStore(s.CacheHome(), "copilot")
	pluginFormat.SetUp(s)
	s.Merge, s.ApplySettings = merge, policy.apply
	s.Lister = engine.Lister{
		Order: order, OrdersHidden: true, Entry: entryOf,
		Cost: costOf, Fit: func(all engine.Rows) engine.Fit { return fitBudget(s, all) },
	}
	s.BodyNotes, s.Steps = body.VariableNotes, policy.steps
}

var commandFiles = &engine.Shape{Commands: true}

// addCommands adds Claude Code's commands, which rank below the built-in skills.
func addCommands(s *engine.Setup) {
	var commands []*engine.Source
	chain := s.ProjectChain()
	for i, dir := range chain {
		commands = append(commands, &engine.Source{Dir: engine.Under(dir, ".claude", "commands"), Rank: engine.LateRank - len(chain) + i, Shape: commandFiles})
	}
	s.Sources = append(commands, s.Sources...)
}

// merge lets the highest source take an ID and, within it, the first path.
func merge(drafts []*engine.Draft) {
	for _, d := range drafts {
		confine(d)
	}
	drafts = slices.Clone(drafts)
	slices.SortStableFunc(drafts, func(a, b *engine.Draft) int {
		return cmp.Or(a.Source.Rank-b.Source.Rank, strings.Compare(b.Path, a.Path))
	})
	engine.MergeByID(drafts)
}
