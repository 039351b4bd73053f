package resolve

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/text"
)

// copilot is the GitHub Copilot CLI, as seen in runs of version 1.0.102.
var copilot = &Runtime{
	Name: "copilot", Title: "Copilot",
	traits: []Trait{refusesNull},
	// Most projects have a .github folder for other reasons.
	folder: ".github", markers: append([]string{".github/skills"}, copilotSettingsFiles...),
	reads:         copilotFolders,
	settingsFiles: copilotSettingsFiles,
	shape:         &shape{depth: 64, prefixes: ".", root: rootHidesTheRest},
	setUp:         setUpCopilot,
	parse:         parseCopilot, unit: text.UTF16, read: readCopilot,
	merge: mergeCopilot,
	entry: copilotEntry, list: listCopilot, budgeted: true,
}

var (
	copilotFolders       = []string{".github/skills", ".agents/skills", ".claude/skills"}
	copilotSettingsFiles = []string{".github/copilot/settings.local.json", ".github/copilot/settings.json"}
)

func setUpCopilot(s *setup) {
	s.builtIn("customize-cloud-agent", 329)
	s.builtIn("github-pr-media", 216)

	home := cmp.Or(s.homeFromEnv("COPILOT_HOME"), s.home(".copilot"))
	policy := readCopilotSettings(s, home)
	policy.userDirs.add()
	for _, dir := range slices.Backward(strings.Split(s.env("COPILOT_SKILLS_DIRS"), ",")) {
		if dir = strings.TrimSpace(dir); dir != "" {
			s.add(userLayer, s.absolute(dir)).named = Place{Label: "COPILOT_SKILLS_DIRS"}
		}
	}
	if home == s.home(".copilot") {
		s.add(userLayer, s.home(".agents"), "skills")
	}
	s.add(userLayer, home, "skills")
	policy.projectDirs.add()
	for _, dir := range slices.Backward(s.addedDirs()) {
		s.add(projectLayer, dir, copilotFolders[0])
	}
	for _, folder := range slices.Backward(copilotFolders) {
		for _, dir := range s.projectChain() {
			s.add(projectLayer, dir, folder)
		}
	}
	addCopilotCommands(s)
	s.govern, s.steps = policy.govern, policy.steps
}

var copilotCommandFiles = &shape{commands: true}

// addCopilotCommands adds Claude Code's commands, which rank below the built-in skills.
func addCopilotCommands(s *setup) {
	var commands []*source
	chain := s.projectChain()
	for i, dir := range chain {
		commands = append(commands, &source{dir: under(dir, ".claude", "commands"), rank: lateRank - len(chain) + i, shape: copilotCommandFiles})
	}
	s.sources = append(commands, s.sources...)
}

// mergeCopilot lets the highest source take an ID and, within it, the first path.
func mergeCopilot(verdicts []*Verdict) {
	for _, v := range verdicts {
		confineForCopilot(v)
	}
	verdicts = slices.Clone(verdicts)
	slices.SortStableFunc(verdicts, func(a, b *Verdict) int {
		return cmp.Or(a.source.rank-b.source.rank, strings.Compare(b.Path, a.Path))
	})
	mergeByID(verdicts)
}
