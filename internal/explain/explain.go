// Package explain says, step by step, why a skill does or does not show up.
// The command line and the editor show the same text.
package explain

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/internal/config"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

// Account is what one runtime does with one file.
type Account struct {
	Verdict *resolve.Verdict
	Site    *resolve.Site
	Steps   []resolve.Step
	Changes []string // what the author can do about it
}

// Path explains the skill that is, or bundles, a file.
func Path(snapshot *workspace.Snapshot, path string) []Account {
	s, ok := snapshot.Owner(path)
	if !ok {
		return nil
	}
	var accounts []Account
	for _, v := range snapshot.Widened(s).Verdicts {
		accounts = append(accounts, account(s.Site, v))
	}
	return accounts
}

// ID explains each skill with an ID that the runtimes could find from a
// folder. If there is none, it returns the IDs that are near.
func ID(snapshot *workspace.Snapshot, dir, id string) (accounts []Account, near []string) {
	site := snapshot.Site(dir)
	var all []*resolve.Verdict
	for _, survey := range snapshot.Survey(nil) {
		verdicts := slices.Clone(survey.Verdicts)
		slices.Reverse(verdicts) // the winner first
		all = append(all, verdicts...)
	}
	for _, path := range snapshot.SkillFiles([]string{dir}) {
		if s, ok := snapshot.Skill(path); ok {
			all = append(all, snapshot.Widened(s).Verdicts...)
		}
	}
	for _, v := range all {
		told := slices.ContainsFunc(accounts, func(a Account) bool { return a.Verdict.Runtime == v.Runtime && a.Verdict.Path == v.Path })
		if v.ID != id || told || v.Path == "" && v.Status == resolve.Shadowed {
			continue
		}
		accounts = append(accounts, account(site, v))
	}
	if len(accounts) == 0 {
		near = resolve.NearIDs(id, all)
	}
	return accounts, near
}

// Advice that bears on whether, or how, the model sees a skill.
var bearing = []string{"settings-rule", "skill-not-found", "summary-cut", "listing-over-budget", "description-thin"}

func account(site *resolve.Site, v *resolve.Verdict) Account {
	a := Account{Verdict: v, Site: site, Steps: v.Steps()}
	if home := v.Home(); home != "" {
		a.Changes = append(a.Changes, "Put it in "+home+": "+v.Runtime.Title+" does not look where it lies.")
	}
	if !filepath.IsAbs(v.Path) { // built in, or remote
		return a
	}
	s := site.Skill(v.Path, []*resolve.Runtime{v.Runtime})
	s.Verdicts = []*resolve.Verdict{v}
	for _, f := range analysis.Check(s, &config.Config{}) {
		if f.Severity > analysis.Warning && !slices.Contains(bearing, f.Rule) {
			continue
		}
		if f.Rule == "settings-rule" {
			f.Message += " Change that setting if this is not meant."
		}
		a.Changes = append(a.Changes, site.Where(f.Path, f.Span)+": "+f.Message)
	}
	for _, step := range a.Steps {
		if step.Advice != "" {
			a.Changes = append(a.Changes, step.Advice)
		}
	}
	if len(a.Changes) == 0 && v.Status != resolve.Listed {
		a.Changes = []string{"Nothing, if it is meant that " + strings.TrimSuffix(v.Reason, ".") + "."}
	}
	return a
}
