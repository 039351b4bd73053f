package resolve

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/text"
)

// sidCode is modelled on its documentation and a reading of its source.
var sidCode = &Runtime{
	Name: "sid-code", Title: "sid-code",
	folder: ".sid-code", markers: []string{".sid-code"},
	reads:         []string{".sid-code/skills", ".claude/skills"},
	settingsFiles: []string{".sid-code/settings.json", ".sid-code/settings.local.json"},
	shape: &shape{
		depth: 1, flat: true, otherMains: []string{"AGENT.md", "index.md"},
		prefixes: "._", ignored: []string{"node_modules"}, noLinkedEntries: true,
	},
	setUp: setUpSidCode,
	parse: parseSidCode, quirks: Inferred, read: readSidCode, body: sidCodeBody,
	merge: mergeSidCode,
	entry: sidCodeEntry, list: listSidCode, budgeted: true,
}

// The built-in skills are files that ship with it. These are in the binary.
var sidCodeCompiled = []string{"simplify", "verify", "commit", "review", "pr"}

func setUpSidCode(s *setup) {
	// The lengths are estimates: its guide puts the first three at about 100 tokens in all.
	for _, id := range []string{"code-review", "skill-creator", "claude-code-migration"} {
		s.builtIn(id, 115)
	}
	for _, id := range sidCodeCompiled {
		s.builtIn(id, 50)
	}
	s.builtIn("pr-workflow", 50).set(Hidden, "it is manual only")

	policy := readSidCodeSettings(s)
	s.add(userLayer, cmp.Or(s.homeFromEnv("CLAUDE_CONFIG_DIR"), s.home(".claude")), "skills").bar = policy.lock
	s.add(userLayer, sidCodeHome(s), "skills").bar = policy.lock
	for _, dir := range slices.Concat(s.chainBelowHome(), s.addedDirs()) {
		s.add(projectLayer, dir, ".claude", "skills").bar = policy.lock
		s.add(projectLayer, dir, ".sid-code", "skills").bar = policy.lock
	}
	unmanaged := s.barIf("SID_CODE_DISABLE_POLICY_SKILLS", "turns managed skills off")
	for _, dir := range []string{under(sidCodeHome(s), "managed"), s.system("etc/sid-code", "etc/sid-code", ""), sidCodeSystem(s)} {
		s.add(managedLayer, dir, "skills").bar = unmanaged
	}
	addSidCodePlugins(s, policy)

	s.adopt = func(path string) *source {
		if at, ok := s.packagePlace(path); ok {
			return &source{dir: at.dir, rank: lateRank, shape: s.runtime.shape, late: at.base, bar: policy.lock}
		}
		return sidCodePluginOf(s, path)
	}
	s.govern = policy.govern
	s.steps = policy.steps
}

func sidCodeHome(s *setup) string {
	return cmp.Or(s.homeFromEnv("SID_CONFIG_DIR", "SID_CODE_HOME", "CLAUDE_CONFIG_DIR"), s.home(".sid-code"))
}

func sidCodeSystem(s *setup) string {
	return s.system("etc/sid-code", "Library/Application Support/SidCode", under(s.env("PROGRAMDATA"), "SidCode"))
}

const sidCodeMostSkills = 500

// mergeSidCode merges twice: by folder or file name before a file is
// validated, then by ID in any letter case.
func mergeSidCode(verdicts []*Verdict) {
	scanned := func(v *Verdict) bool { return v.Path != "" && v.source.late == "" && v.source.layer != pluginLayer }
	parsed := func(v *Verdict) bool {
		return scanned(v) && v.source.bar == nil && v.reading.doc != nil && !v.reading.harm.rejected
	}
	lastWins(verdicts, parsed, func(v *Verdict) string { return v.reading.stem })
	lastWins(verdicts, (*Verdict).loads, func(v *Verdict) string { return strings.ToLower(v.ID) })
	loaded := 0
	for _, v := range verdicts {
		if !scanned(v) || !v.loads() {
			continue
		}
		if loaded++; loaded > sidCodeMostSkills {
			v.Status, v.Reason = Skipped, "it loads only "+text.Count(sidCodeMostSkills, "skill")+", and this one probably comes later"
			v.notes = append(v.notes, Note{
				Kind: "skill-not-found", Span: v.reading.idSpan(), Impact: Drops, Evidence: Inferred,
				Effect: skipEffect, Cause: v.Reason, Advice: "Remove some skills.",
			})
		}
	}
}
