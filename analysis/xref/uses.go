package xref

import (
	"context"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// MentionsOf returns the places in the workspace that name a skill. If ctx ends, some are missing.
func MentionsOf(ctx context.Context, snapshot *workspace.Snapshot, s *resolve.Skill) []Mention {
	return MentionsAround(ctx, snapshot, s.Path, []*resolve.Skill{s})[snapshot.View.Real(s.Path)]
}

// MentionsAround is like MentionsOf for several skills, and a search that starts at a path. It returns the
// mentions by the real path of the skill's file.
func MentionsAround(ctx context.Context, snapshot *workspace.Snapshot, around string, skills []*resolve.Skill) map[string][]Mention {
	view, names := snapshot.View, namesOf(snapshot, skills)
	hasName := func(id string, _ text.Span) bool {
		_, bare := workspace.SplitID(id)
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, bare) })
	}
	searched, wanted := FilesAround(snapshot, around), Naming(view, names...).Passes
	all := slices.Concat(
		Gather(ctx, snapshot, searched.Pages, wanted, func(own *workspace.Snapshot, f File) []Mention { return f.Page(own).mentions(hasName) }),
		Gather(ctx, snapshot, searched.Others, wanted, func(own *workspace.Snapshot, f File) []Mention { return mentionsIn(own, f.Path, hasName) }),
		Gather(ctx, snapshot, searched.sides, wanted, func(own *workspace.Snapshot, f File) []Mention { return sideMentions(own, f, hasName) }),
		evalsMentionsOf(snapshot, skills),
	)
	type use struct {
		at paths.Target
		of string
	}
	found, seen := map[string][]Mention{}, map[use]bool{}
	for _, m := range all {
		if m.Winner.Path == "" {
			continue
		}
		if u := (use{m.Target, view.Real(m.Winner.Path)}); !seen[u] {
			seen[u] = true
			found[u.of] = append(found[u.of], m)
		}
	}
	return found
}

// namesOf returns all that a mention of some skills can have after its prefix. A file may mean the skill of any
// runtime, and a link to a skill gives it further IDs.
func namesOf(snapshot *workspace.Snapshot, skills []*resolve.Skill) (names []string) {
	view, reals := snapshot.View, map[string]bool{}
	add := func(id string) {
		if _, bare := workspace.SplitID(id); bare != "" && !slices.Contains(names, bare) {
			names = append(names, bare)
		}
	}
	for _, s := range skills {
		reals[view.Real(s.Path)] = true
		add(s.Doc.Front.Root.Get("name").Str())
	}
	type listing struct {
		site    *resolve.Site
		runtime *resolve.Runtime
	}
	seen := map[listing]bool{}
	for _, path := range PathsOf(snapshot, skills...) {
		site := snapshot.Site(path)
		for _, v := range site.Judge(path, resolve.Runtimes()).Verdicts {
			add(v.ID)
			if seen[listing{site, v.Runtime}] {
				continue
			}
			seen[listing{site, v.Runtime}] = true
			for _, installed := range v.Neighbours() { // such as a link in the home folder
				if installed.Path != "" && reals[view.Real(installed.Path)] {
					add(installed.ID)
				}
			}
		}
	}
	return names
}

// PathsOf returns the paths in the workspace that lead to the files of one or more skills. Their own paths are always included.
func PathsOf(snapshot *workspace.Snapshot, skills ...*resolve.Skill) []string {
	reals := map[string]bool{}
	for _, s := range skills {
		reals[snapshot.View.Real(s.Path)] = true
	}
	found := slices.DeleteFunc(snapshot.Around(skills[0].Path).Subjects(), func(path string) bool {
		return !reals[snapshot.View.Real(path)] || !snapshot.Site(path).IsSkillFile(path)
	})
	for _, s := range skills {
		if !slices.Contains(found, s.Path) {
			found = append(found, s.Path)
		}
	}
	return found
}
