// Package sidcode models sid-code: how it finds, reads and lists skills, commands and plugins.
// It knows nothing about the engine or about other runtimes.
package sidcode

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/late"
)

// Runtime is modelled on a run of version 0.1.601, and on the guide and the source of a later version.
var Runtime = &driver.Model{
	Name: "sid-code", Title: "sid-code",

	Names:  []string{"sid-code"},
	Folder: ".sid-code", Markers: []string{".sid-code"},
	HookVariables:    hookVariables,
	Reads:            []string{".sid-code/skills", ".claude/skills"},
	SettingsFiles:    []string{".sid-code/settings.json", ".sid-code/settings.local.json"},
	Shape:            layout(false),
	Parts:            parts,
	SeparateCommands: true,
	SetUp:            setUp,
	Read:             readFile,
	BreaksSkill:      breaksSkill,
	NegatesGlobs:     true,
	Loads:            loads,
	Porting:          portingFacts,
	Prompting:        driver.Prompting{Sigil: "/"},
	Fields:           skillFields, Variables: skillVariables,
}

// layout returns the shape of a folder of skills, or of commands.
func layout(commands bool) *driver.Shape {
	return &driver.Shape{
		Depth: 1, Flat: true, OtherMains: []string{"AGENT.md", "index.md"}, Commands: commands,
		Prefixes: "._", Ignored: []string{"node_modules"}, NoLinkedEntries: true,
	}
}

// compiledSkills are compiled into sid-code's binary. Its other built-in skills are files that ship with it.
var compiledSkills = []string{"simplify", "verify", "commit", "review", "pr"}

const manualCompiledSkill = "pr-workflow"

func isInBinary(d *driver.Draft) bool {
	return isCompiled(d) || d.Path == "" && d.ID == manualCompiledSkill
}

func setUp(s *driver.Setup) {
	// The lengths are estimates: its guide puts the first three at about 100 tokens in all.
	for _, id := range []string{"code-review", "skill-creator", "claude-code-migration"} {
		s.AddBuiltIn(id, 115)
	}
	for _, id := range compiledSkills {
		s.AddBuiltIn(id, 50)
	}
	s.AddBuiltIn(manualCompiledSkill, 50).Summary.LowerStatus(driver.Hidden, message.New("it is manual only"))

	policy := readSettings(s)
	s.Borrowed = claudeDir(s)
	s.AddSource(driver.UserLayer, claudeDir(s), "skills").Exclusion = policy.lock
	s.AddSource(driver.UserLayer, homeDir(s), "skills").Exclusion = policy.lock
	for _, dir := range slices.Concat(folders.ChainBelowHome(s.Machine), s.AddedDirs()) {
		s.AddSource(driver.ProjectLayer, dir, ".claude", "skills").Exclusion = policy.lock
		s.AddSource(driver.ProjectLayer, dir, ".sid-code", "skills").Exclusion = policy.lock
	}
	unmanaged := s.ExcludeIf("SID_CODE_DISABLE_POLICY_SKILLS", message.New("turns managed skills off"))
	if s.Getenv("SID_CODE_DISABLE_POLICY_SKILLS") != "1" {
		unmanaged = nil // "true" does nothing
	}
	for _, dir := range []string{driver.Under(homeDir(s), "managed"), s.System("etc/sid-code", "etc/sid-code", ""), systemDir(s)} {
		s.AddSource(driver.ManagedLayer, dir, "skills").Exclusion = unmanaged
	}
	addPlugins(s, policy)
	addCommands(s, policy)
	setUpAgents(s)

	s.Adopt = func(path string) *driver.Source {
		if at, ok := late.PackagePlace(s, path); ok {
			return &driver.Source{Dir: at.Dir, Rank: driver.LateRank, Shape: s.Model.Shape, AfterTouchIn: at.Base, Exclusion: policy.lock}
		}
		return pluginOf(s, path)
	}
	s.Merge = merge
	s.Capacity = &driver.Capacity{Max: maxSkills, Counts: isScanned, Skip: skipOverLimit}
	s.ApplySettings = policy.apply
	s.Lister = driver.Lister{
		Order: order, Entry: entryOf, Frame: frame,
		Cost: costOf, Fit: func(all driver.Rows) driver.Fit { return fitBudget(s, all) },
	}
	s.BodyNotes, s.Steps = textNotes, policy.steps
}

func homeDir(s *driver.Setup) string {
	return cmp.Or(s.HomeFromEnv("SID_CONFIG_DIR", "SID_CODE_HOME", "CLAUDE_CONFIG_DIR"), s.Home(".sid-code"))
}

func claudeDir(s *driver.Setup) string {
	return cmp.Or(s.HomeFromEnv("CLAUDE_CONFIG_DIR"), s.Home(".claude"))
}

func systemDir(s *driver.Setup) string {
	return s.System("etc/sid-code", "Library/Application Support/SidCode", driver.Under(s.Getenv("PROGRAMDATA"), "SidCode"))
}

// isBorrowed reports whether a skill or a command is in Claude Code's folders. Advice on it must not break it there.
func isBorrowed(path string) bool {
	slashed := filepath.ToSlash(path)
	return strings.Contains(slashed, "/.claude/skills/") || strings.Contains(slashed, "/.claude/commands/")
}
