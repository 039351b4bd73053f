// Package copilot models how the GitHub Copilot CLI finds, reads and lists skills.
// It imports no other runtime, and knows no internals of the engine.
package copilot

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/precedence"
)

// Runtime is the GitHub Copilot CLI, as seen in runs of version 1.0.102.
var Runtime = &driver.Model{
	Name: "copilot", Title: "Copilot",

	Names: []string{"copilot"},
	// Most projects have a .github folder for other reasons.
	Folder: ".github", Markers: append([]string{".github/skills"}, settingsFiles...),
	Reads:             projectFolders,
	SettingsFiles:     settingsFiles,
	UserSettingsFiles: []string{homeFolder + "/" + settingsName},
	Shape:             &driver.Shape{Depth: 64, Prefixes: ".", Root: driver.RootHidesTheRest},
	Parts:             pluginFormat.Parts(),
	SetUp:             setUp,
	Read:              reader.Read,
	Loads:             loads,
	Porting:           portingFacts,
	Prompting: driver.Prompting{
		Commands: slashCommands,
		Sigil:    "/", Files: []string{".github/copilot-instructions.md", "AGENTS.md"},
	},
	Fields: skillFields,
}

var reader = &frontmatter.Reader{Parse: parse, Unit: text.UTF16, RefusesNull: true, Interpret: read}

const (
	homeFolder   = ".copilot"
	settingsName = "settings.json"
)

var (
	projectFolders = []string{".github/skills", ".agents/skills", ".claude/skills"}
	settingsFiles  = []string{".github/copilot/settings.local.json", ".github/copilot/settings.json"}
)

func setUp(s *driver.Setup) {
	s.AddBuiltIn("customize-cloud-agent", 329)
	s.AddBuiltIn("github-pr-media", 216)

	home := cmp.Or(s.HomeFromEnv("COPILOT_HOME"), s.Home(homeFolder))
	policy := readSettings(s, home)
	policy.userDirs.add()
	for _, dir := range slices.Backward(strings.Split(s.Getenv("COPILOT_SKILLS_DIRS"), ",")) {
		dir = strings.TrimSpace(dir)
		if dir != "" {
			s.AddSource(driver.UserLayer, s.Absolute(dir)).Named = driver.Place{Label: message.Verbatim("COPILOT_SKILLS_DIRS")}
		}
	}
	if home == s.Home(homeFolder) {
		s.AddSource(driver.UserLayer, s.Home(".agents"), "skills")
	}
	s.AddSource(driver.UserLayer, home, "skills")
	policy.projectDirs.add()
	for _, dir := range slices.Backward(s.AddedDirs()) {
		s.AddSource(driver.ProjectLayer, dir, projectFolders[0])
	}
	for _, folder := range slices.Backward(projectFolders) {
		for _, dir := range folders.ProjectChain(s.Machine) {
			s.AddSource(driver.ProjectLayer, dir, folder)
		}
	}
	for _, src := range s.Sources {
		src.Rank += 2 // leaves room for plugins below the first
	}
	addCommands(s)
	s.AddStore(home, "installed-plugins")
	s.AddStore(home, ".cache")
	s.AddStore(folders.CacheHome(s.Machine), "copilot")
	pluginFormat.SetUp(s)
	policy.plugins.addInstalled(s, home)
	s.Identify, s.Merge, s.ApplySettings = identify, merge, policy.apply
	s.Lister = driver.Lister{
		Order: order, OrdersHidden: true, Entry: entryOf,
		Cost: costOf, Fit: func(all driver.Rows) driver.Fit { return fitBudget(s, all) },
	}
	s.BodyNotes = body.VariableNotes
	s.Steps = policy.steps
}

var commandFiles = &driver.Shape{Commands: true}

// addCommands adds Claude Code's commands, which rank below the built-in skills.
func addCommands(s *driver.Setup) {
	var commands []*driver.Source
	chain := folders.ProjectChain(s.Machine)
	for i, dir := range chain {
		commands = append(commands, &driver.Source{
			Dir: driver.Under(dir, ".claude", "commands"), Rank: driver.LateRank - len(chain) + i, Shape: commandFiles,
		})
	}
	s.Sources = append(commands, s.Sources...)
}

// merge gives an ID to the highest source and, within that source, to the first path.
func merge(drafts []*driver.Draft) {
	for _, d := range drafts {
		confine(d)
	}
	drafts = slices.Clone(drafts)
	slices.SortStableFunc(drafts, func(a, b *driver.Draft) int {
		return cmp.Or(a.Source.Rank-b.Source.Rank, strings.Compare(b.Path, a.Path))
	})
	precedence.MergeByID(drafts)
	separatePlugins(drafts)
}
