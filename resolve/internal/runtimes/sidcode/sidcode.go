// Package sidcode models sid-code.
package sidcode

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve/internal/engine"
	"skillsp/resolve/internal/frontmatter"
	"skillsp/schema/rule"
)

// Runtime is modelled on its documentation and a reading of its source.
var Runtime = engine.NewRuntime("sid-code", "sid-code", engine.Model{
	Names:  []string{"sid-code"},
	Folder: ".sid-code", Markers: []string{".sid-code"},
	Reads:         []string{".sid-code/skills", ".claude/skills"},
	SettingsFiles: []string{".sid-code/settings.json", ".sid-code/settings.local.json"},
	Shape:         layout(false),
	Parts:         parts,
	CommandsApart: true,
	SetUp:         setUp,
	Read:          reader.Read,
	Loads:         loads,
	Prompting:     engine.Prompting{Sigil: "/"},
})

var reader = &frontmatter.Reader{Parse: parse, Quirks: engine.Inferred, IgnoresFalsy: true, Interpret: read}

// layout is that of a folder of skills, or of commands.
func layout(commands bool) *engine.Shape {
	return &engine.Shape{
		Depth: 1, Flat: true, OtherMains: []string{"AGENT.md", "index.md"}, Commands: commands,
		Prefixes: "._", Ignored: []string{"node_modules"}, NoLinkedEntries: true,
	}
}

// The built-in skills are files that ship with it. These are in the binary.
var compiledSkills = []string{"simplify", "verify", "commit", "review", "pr"}

const manualCompiledSkill = "pr-workflow"

func isInBinary(d *engine.Draft) bool {
	return isCompiled(d) || d.Path == "" && d.ID == manualCompiledSkill
}

func setUp(s *engine.Setup) {
	// The lengths are estimates: its guide puts the first three at about 100 tokens in all.
	for _, id := range []string{"code-review", "skill-creator", "claude-code-migration"} {
		s.AddBuiltIn(id, 115)
	}
	for _, id := range compiledSkills {
		s.AddBuiltIn(id, 50)
	}
	s.AddBuiltIn(manualCompiledSkill, 50).Reading.Lower(engine.Hidden, message.New("it is manual only"))

	policy := readSettings(s)
	s.AddSource(engine.UserLayer, claudeDir(s), "skills").Exclusion = policy.lock
	s.AddSource(engine.UserLayer, homeDir(s), "skills").Exclusion = policy.lock
	for _, dir := range slices.Concat(s.ChainBelowHome(), s.AddedDirs()) {
		s.AddSource(engine.ProjectLayer, dir, ".claude", "skills").Exclusion = policy.lock
		s.AddSource(engine.ProjectLayer, dir, ".sid-code", "skills").Exclusion = policy.lock
	}
	unmanaged := s.ExcludeIf("SID_CODE_DISABLE_POLICY_SKILLS", message.New("turns managed skills off"))
	if s.Getenv("SID_CODE_DISABLE_POLICY_SKILLS") != "1" {
		unmanaged = nil // "true" does nothing
	}
	for _, dir := range []string{engine.Under(homeDir(s), "managed"), s.System("etc/sid-code", "etc/sid-code", ""), systemDir(s)} {
		s.AddSource(engine.ManagedLayer, dir, "skills").Exclusion = unmanaged
	}
	addPlugins(s, policy)
	addCommands(s, policy)

	s.Adopt = func(path string) *engine.Source {
		if at, ok := s.PackagePlace(path); ok {
			return &engine.Source{Dir: at.Dir, Rank: engine.LateRank, Shape: s.Model.Shape, Late: at.Base, Exclusion: policy.lock}
		}
		return pluginOf(s, path)
	}
	s.Merge, s.Capacity, s.ApplySettings = merge, &engine.Capacity{Most: mostSkills, Counts: isScanned, Skip: crowdOut}, policy.apply
	s.Lister = engine.Lister{
		Order: order, Entry: entryOf, Frame: frame,
		Cost: costOf, Fit: func(all engine.Rows) engine.Fit { return fitBudget(s, all) },
	}
	s.BodyNotes, s.Steps = bodyNotes, policy.steps
}

func homeDir(s *engine.Setup) string {
	return cmp.Or(s.HomeFromEnv("SID_CONFIG_DIR", "SID_CODE_HOME", "CLAUDE_CONFIG_DIR"), s.Home(".sid-code"))
}

func claudeDir(s *engine.Setup) string {
	return cmp.Or(s.HomeFromEnv("CLAUDE_CONFIG_DIR"), s.Home(".claude"))
}

func systemDir(s *engine.Setup) string {
	return s.System("etc/sid-code", "Library/Application Support/SidCode", engine.Under(s.Getenv("PROGRAMDATA"), "SidCode"))
}

const mostSkills = 500

// merge merges files by folder or file name before they are validated, and then
// by ID in any letter case. It scans twice, and no scan holds both the project
// and the built-in skills, so what the first one finds outlasts the project's names.
func merge(drafts []*engine.Draft) {
	mergeCommands(drafts)
	byName := func(layers ...engine.Layer) {
		engine.LastWins(drafts, func(d *engine.Draft) bool {
			return slices.Contains(layers, d.Source.Layer) && (isScanned(d) && isParsed(d) || d.Path == "" && !isInBinary(d))
		}, func(d *engine.Draft) string { return cmp.Or(d.Reading.Stem, d.ID) })
	}
	byName(engine.BuiltInLayer, engine.UserLayer, engine.ManagedLayer)
	byName(engine.ProjectLayer, engine.ManagedLayer)
	engine.LastWins(drafts, func(d *engine.Draft) bool { return d.Loads() && !d.Reading.Command }, func(d *engine.Draft) string { return strings.ToLower(d.ID) })
}

// isParsed reports whether a file gets far enough to hide another of its name.
func isParsed(d *engine.Draft) bool {
	return d.Source.Exclusion == nil && d.Reading.Doc != nil && !d.Reading.Misreading.Rejected
}

// isScanned reports whether a skill is found by the scan at the start.
func isScanned(d *engine.Draft) bool {
	return d.Path != "" && d.Source.Late == "" && d.Source.Layer != engine.PluginLayer && !d.Reading.Command
}

func crowdOut(d *engine.Draft) {
	d.Status, d.Reason = engine.Skipped, message.New("it loads only %s, and this one probably comes later", message.Count(mostSkills, "skill"))
	d.Notes = append(d.Notes, engine.Note{
		Rule: rule.SkillNotFound, Span: d.Reading.IDSpan(), Impact: engine.Drops, Evidence: engine.Inferred,
		Effect: engine.SkipEffect, Cause: d.Reason, Advice: message.New("Remove some skills."),
	})
}
