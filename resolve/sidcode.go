package resolve

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
)

// sidCode is modelled on its documentation and a reading of its source.
var sidCode = &Runtime{
	Name: "sid-code", Title: "sid-code",
	folder: ".sid-code", markers: []string{".sid-code"},
	reads: []string{".sid-code/skills", ".claude/skills"},
	shape: &shape{
		depth: 1, flat: true, otherMains: []string{"AGENT.md", "index.md"},
		prefixes: "._", ignored: []string{"node_modules"}, noLinkedEntries: true,
	},
	setUp: setUpSidCode,
	parse: parseSidCode, quirks: Inferred, read: readSidCode,
	merge: mergeSidCode,
	entry: sidCodeEntry, list: listSidCode,
}

func setUpSidCode(s *setup) {
	s.builtIn(Listed, "", "code-review", "skill-creator", "claude-code-migration")
	s.add(userLayer, cmp.Or(s.homeFromEnv("CLAUDE_CONFIG_DIR"), s.home(".claude")), "skills")
	s.add(userLayer, sidCodeHome(s), "skills")
	for _, dir := range sidCodeChain(s) {
		s.add(projectLayer, dir, ".claude", "skills")
		s.add(projectLayer, dir, ".sid-code", "skills")
	}
}

func sidCodeHome(s *setup) string {
	return cmp.Or(s.homeFromEnv("SID_CONFIG_DIR", "SID_CODE_HOME", "CLAUDE_CONFIG_DIR"), s.home(".sid-code"))
}

// sidCodeChain climbs to the git root, or to just below the home folder.
func sidCodeChain(s *setup) []string {
	home := s.world.host.Home
	return slices.DeleteFunc(s.chainFrom(s.View.GitRoot(s.Launch)), func(dir string) bool {
		return files.Within(home, s.Launch) && files.Within(dir, home) && (dir != s.Launch || s.home() != "")
	})
}

// mergeSidCode merges twice: by folder or file name before a file is
// validated, then by ID in any letter case.
func mergeSidCode(verdicts []*Verdict) {
	parsed := func(v *Verdict) bool { return v.Path != "" && v.reading.doc != nil && !v.reading.harm.rejected }
	lastWins(verdicts, parsed, func(v *Verdict) string { return v.reading.stem })
	lastWins(verdicts, (*Verdict).loads, func(v *Verdict) string { return strings.ToLower(v.ID) })
}

const sidCodeCut = 250

func sidCodeEntry(v *Verdict) Entry {
	whole := strings.TrimSpace(v.reading.summary)
	shown := text.UTF16.Cut(whole, sidCodeCut)
	return Entry{Text: "- " + v.ID + ": " + shown, Cut: len(shown) < len(whole)}
}

func listSidCode(_ *setup, verdicts []*Verdict) Listing {
	return enclosed("<system-reminder>", verdicts, "</system-reminder>")
}
