package explain

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// ID explains each skill, command and subagent with an ID that the runtimes could find from a folder. If
// there is none, it explains those that any runtime has installed, also in the wrong place. The ID may omit
// its prefix if only one matches. If it explains nothing, it returns similar IDs.
func ID(snapshot *workspace.Snapshot, dir, id string) (explanations []Explanation, near []string) {
	site := snapshot.Site(dir)
	for _, v := range nonSkillsNamed(snapshot, site, id) {
		explanations = append(explanations, explanation(site, v))
	}
	found, near := loadable(snapshot, dir, id)
	if explanations = append(found, explanations...); len(explanations) > 0 {
		return explanations, nil
	}
	// The user may know a group of skills, such as a cloned repository, by its folder.
	for _, source := range sources(site) {
		group := files.Child(source, id)
		if id != "" && id != ".." && site.View.IsFolder(group) && !site.View.Exists(files.Child(group, skill.FileName)) {
			explanations = append(explanations, Below(snapshot, group)...)
		}
	}
	if len(explanations) > 0 {
		return explanations, nil
	}
	return nil, near
}

// loadable is ID for the files that have a text.
func loadable(snapshot *workspace.Snapshot, dir, id string) (explanations []Explanation, near []string) {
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
	others := installedFiles(snapshot, site)
	meant, ids = matching(others, id)
	if len(ids) > 1 {
		return nil, ids
	}
	all := slices.Concat(here, others)
	if len(ids) == 0 {
		meant = skippedWithName(site, all, id)
	}
	if len(meant) == 0 {
		return nil, resolve.SimilarIDs(id, all)
	}
	told := map[string]bool{}
	for _, v := range meant {
		if told[v.Path] {
			continue
		}
		told[v.Path] = true
		// By its path, so that the runtimes in use say why they do not see it.
		if _, ok := snapshot.Judged(v.Path); ok {
			explanations = append(explanations, Path(snapshot, v.Path)...)
		} else {
			explanations = append(explanations, explanation(site, v))
		}
	}
	return explanations, nil
}

// verdictsFrom returns the verdicts of the runtimes that are named or in use,
// from the highest rank, and then those on the other skills, commands and subagents in a folder.
func verdictsFrom(snapshot *workspace.Snapshot, dir string) (all []*resolve.Verdict) {
	site := snapshot.Site(dir)
	for _, survey := range snapshot.Survey(nil) {
		verdicts := slices.Concat(site.PartSurvey(survey.Runtime, resolve.Subagent, nil).Verdicts, survey.Verdicts)
		slices.Reverse(verdicts)
		// A survey does not know for which runtime a near miss is meant.
		all = append(all, slices.DeleteFunc(verdicts, func(v *resolve.Verdict) bool { return site.MeantFor(v.Path) != nil })...)
	}
	for _, path := range (workspace.Scope{Snapshot: snapshot, Dirs: []string{dir}}).Subjects() {
		_, verdicts := verdictsOn(snapshot, path)
		all = append(all, verdicts...)
	}
	return all
}

// installedFiles returns the verdicts on the files that any runtime finds, in use or not. Then come the
// skills that none finds, although they are in a source or in almost one.
func installedFiles(snapshot *workspace.Snapshot, site *resolve.Site) (all []*resolve.Verdict) {
	for _, r := range resolve.Runtimes() {
		if r.Scans() {
			all = slices.Concat(all, site.Launched(r, nil).Verdicts, site.PartSurvey(r, resolve.Subagent, nil).Verdicts)
		}
	}
	found := map[string]bool{}
	for _, v := range all {
		found[v.Path] = true
	}
	for _, path := range append(snapshot.SkillFiles(sources(site)), site.NearMisses()...) {
		if !found[path] {
			_, verdicts := verdictsOn(snapshot, path)
			all = append(all, verdicts...)
		}
	}
	return slices.DeleteFunc(all, func(v *resolve.Verdict) bool { return v.Path == "" })
}

// sources returns the folders that any runtime scans.
func sources(site *resolve.Site) (dirs []string) {
	for _, r := range resolve.Runtimes() {
		dirs = append(dirs, site.Sources(r)...)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// nonSkillsNamed returns the verdicts on what a source has in the place of the skill with an ID.
func nonSkillsNamed(snapshot *workspace.Snapshot, site *resolve.Site, id string) (verdicts []*resolve.Verdict) {
	for _, dir := range sources(site) {
		entries, _ := site.View.List(dir)
		_, isUnpacked := files.Find(entries, id)
		for _, e := range entries {
			if e.Name == id || !isUnpacked && e.Kind == files.Regular && strings.TrimSuffix(e.Name, filepath.Ext(e.Name)) == id {
				verdicts = append(verdicts, snapshot.NonSkill(files.Child(dir, e.Name))...)
			}
		}
	}
	return verdicts
}

// skippedWithName returns the verdicts on the skipped files with a name field. Such a file has no ID to suggest.
func skippedWithName(site *resolve.Site, all []*resolve.Verdict, name string) []*resolve.Verdict {
	return slices.DeleteFunc(slices.Clone(all), func(v *resolve.Verdict) bool {
		return v.Status != resolve.Skipped || !filepath.IsAbs(v.Path) || resolve.WrittenName(site.View, v.Path) != name
	})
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
