package explain

import (
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/resolve"
)

// ID explains each skill with an ID that the runtimes could find from a folder. If
// there is none, it explains those that any runtime has installed. The ID may omit its
// prefix if only one skill matches. If it explains nothing, it returns similar IDs.
func ID(snapshot *workspace.Snapshot, dir, id string) (explanations []Explanation, near []string) {
	site := snapshot.Site(dir)
	here := verdictsFrom(snapshot, dir)
	meant, ids := matching(here, id)
	switch {
	case len(ids) > 1:
		return nil, ids
	case len(ids) == 1:
		for _, v := range meant {
			explanations = append(explanations, explanation(site, v))
		}
		return explanations, nil
	}
	others := installedFiles(site)
	meant, ids = matching(others, id)
	switch {
	case len(ids) > 1:
		return nil, ids
	case len(ids) == 0:
		return nil, resolve.SimilarIDs(id, append(here, others...))
	}
	told := map[string]bool{}
	for _, v := range meant {
		if told[v.Path] {
			continue
		}
		told[v.Path] = true
		// By its path, so that the runtimes in use say why they do not see it.
		if _, ok := snapshot.Skill(v.Path); ok {
			explanations = append(explanations, Path(snapshot, v.Path)...)
		} else {
			explanations = append(explanations, explanation(site, v))
		}
	}
	return explanations, nil
}

// verdictsFrom returns the verdicts of the runtimes that are named or in use, each
// winner first, and then those on the other skills in a folder.
func verdictsFrom(snapshot *workspace.Snapshot, dir string) (all []*resolve.Verdict) {
	for _, survey := range snapshot.Survey(nil) {
		verdicts := slices.Clone(survey.Verdicts)
		slices.Reverse(verdicts)
		all = append(all, verdicts...)
	}
	for _, path := range snapshot.SkillFiles([]string{dir}) {
		if s, ok := snapshot.Skill(path); ok {
			all = append(all, snapshot.WithRuntimesInUse(s).Verdicts...)
		}
	}
	return all
}

// installedFiles returns the verdicts on the files that any runtime finds, in use or not.
func installedFiles(site *resolve.Site) (all []*resolve.Verdict) {
	for _, r := range resolve.Runtimes() {
		if r.Scans() {
			all = append(all, site.Launched(r, nil).Verdicts...)
		}
	}
	return slices.DeleteFunc(all, func(v *resolve.Verdict) bool { return v.Path == "" })
}

// matching returns the verdicts with an ID, else those with it after a prefix, and their IDs.
func matching(all []*resolve.Verdict, id string) (found []*resolve.Verdict, ids []string) {
	type key struct {
		runtime *resolve.Runtime
		path    string
	}
	exact := slices.ContainsFunc(all, func(v *resolve.Verdict) bool { return v.ID == id })
	seen := map[key]bool{}
	for _, v := range all {
		fits := v.ID == id || !exact && strings.HasSuffix(v.ID, ":"+id)
		k := key{v.Runtime, v.Path}
		if fits && !seen[k] && (v.Path != "" || v.Status != resolve.Shadowed) {
			seen[k] = true
			found = append(found, v)
			ids = append(ids, v.ID)
		}
	}
	slices.Sort(ids)
	return found, slices.Compact(ids)
}
