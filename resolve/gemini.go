package resolve

import (
	"cmp"
	"slices"

	"skillsp/internal/tree"
)

// geminiCLI is modelled on runs of version 0.72.0.
var geminiCLI = &Runtime{
	Name: "gemini-cli", Title: "Gemini CLI",
	traits: []Trait{scansUnsorted, allowsEmptyFields},
	folder: ".gemini", markers: []string{".gemini"},
	reads:         []string{".gemini/skills", ".agents/skills"},
	settingsFiles: []string{".gemini/settings.json"},
	shape:         &shape{depth: 1, root: rootLoads, prefixes: ".", ignored: []string{"node_modules"}},
	setUp:         setUpGemini,
	parse:         parseGemini, dialect: tree.JSYAML, read: readGemini,
	merge: mergeGemini,
	entry: geminiEntry, list: listGemini,
}

func setUpGemini(s *setup) {
	s.builtIn("skill-creator", 230)
	s.builtIn("antigravity-support", 273)

	policy := readGeminiSettings(s)
	policy.extensions = addGeminiExtensions(s)
	home := geminiHome(s)
	for _, folder := range s.runtime.reads {
		s.add(userLayer, home, folder)
	}
	if s.Launch != home {
		for _, folder := range s.runtime.reads {
			s.add(projectLayer, s.Launch, folder)
		}
	}
	for _, src := range s.sources {
		src.bar = cmp.Or(policy.off, src.bar)
	}
	for _, v := range s.builtIns {
		v.source.bar = policy.off
	}
	s.govern = policy.govern
	s.steps = policy.steps
}

func geminiHome(s *setup) string { return cmp.Or(s.homeFromEnv("GEMINI_CLI_HOME"), s.home()) }

// mergeGemini is the usual precedence. Within one source the program takes
// the files in no fixed order; in a run, the first by name won.
func mergeGemini(verdicts []*Verdict) {
	loading := slices.Clone(verdicts)
	slices.SortStableFunc(loading, func(a, b *Verdict) int {
		return cmp.Or(a.source.rank-b.source.rank, cmp.Compare(b.Path, a.Path))
	})
	mergeByID(loading)
	for _, v := range verdicts {
		if winner := v.ShadowedBy; winner != nil && winner.source.dir == v.source.dir {
			v.Reason = v.resolution.Show(winner.Path) + " has the same ID in the same source, and either may win"
		}
	}
}
