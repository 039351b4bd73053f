package resolve

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/tree"
)

func (p *geminiPolicy) steps(v *Verdict) []Step {
	reload := Step{Name: "reload", Text: "an edit needs /skills reload, or a restart"}
	if slices.Contains(p.extensions, v.source.dir) {
		reload.Text = "an edit needs a restart, because the skill is an extension's"
	}
	if v.source.layer != projectLayer {
		return []Step{reload}
	}
	return []Step{p.trust(v.resolution.setup), reload}
}

// trust says whether the launch folder's skills and settings count.
func (p *geminiPolicy) trust(s *setup) Step {
	const variable = "GEMINI_CLI_TRUST_WORKSPACE"
	trusted := func(by Place) Step { return Step{Name: "trust", Text: "the folder is trusted by " + s.cite(by)} }
	untrusted := func(why, advice string) Step {
		return Step{"trust", "the folder is not trusted, so none of its skills loads: " + why, advice}
	}
	path := cmp.Or(s.homeFromEnv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), under(geminiHome(s), ".gemini", "trustedFolders.json"))
	switch {
	case s.env("GEMINI_RESTRICTED_MODE") == "true":
		return untrusted("GEMINI_RESTRICTED_MODE is true", "Unset GEMINI_RESTRICTED_MODE.")
	case s.env(variable) == "false":
		return untrusted(variable+" is false", "Unset "+variable+".")
	case s.env(variable) == "true":
		return trusted(Place{Label: variable})
	case p.trustsAll != nil:
		return trusted(*p.trustsAll)
	case path == "":
		return Step{Name: "trust", Text: "not known, because the home folder is left out"}
	}
	const advice = "Trust the folder with /permissions in an interactive run."
	store := s.manifest(path)
	if s.View.IsFile(path) && (!store.root.Is(tree.Map) || len(geminiJSON.parse(store.src).Problems) > 0) {
		return Step{"trust", s.Show(path) + " is not a valid JSON map, which keeps the runtime from starting", "Mend " + s.Show(path) + "."}
	}
	switch rule, ok := geminiTrustRule(store); {
	case !ok:
		return untrusted("no entry in "+s.Show(path)+" covers it", advice)
	case rule.Value.Text == "TRUST_FOLDER" || rule.Value.Text == "TRUST_PARENT":
		return trusted(store.at(rule.Span()))
	default:
		return untrusted(s.cite(store.at(rule.Span()))+" covers it", advice)
	}
}

// geminiTrustRule returns the longest entry that covers the launch folder.
func geminiTrustRule(store settings) (longest tree.Pair, ok bool) {
	for _, rule := range store.root.Entries() {
		dir := store.absolute(rule.Key.Text)
		if rule.Value.Text == "TRUST_PARENT" {
			dir = filepath.Dir(dir)
		}
		if files.Within(store.View.Real(dir), store.View.Real(store.Launch)) && (!ok || len(rule.Key.Text) > len(longest.Key.Text)) {
			longest, ok = rule, true
		}
	}
	return longest, ok
}
