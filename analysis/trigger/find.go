package trigger

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/match"
	"skillsp/analysis/requests"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/parallel"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Suite is what Find has found.
type Suite struct {
	Tests  []Test // by runtime, then by skill, then as the files have them
	Broken []Broken
}

// Broken is an evals file of which some requests, or all, are left out.
type Broken = requests.Unread

// Find returns the tests of the skills at and below paths, with their ranks.
// Without paths it takes those below the launch folder.
func Find(snapshot *workspace.Snapshot, launch string, paths []string) Suite {
	var suite Suite
	here := len(paths) == 0 && !isSkillFolder(snapshot.View, launch)
	if len(paths) == 0 {
		paths = []string{launch}
	}
	found := snapshot.SkillFiles(paths)
	left := map[string][]Test{}
	for _, path := range found {
		own := Of(snapshot, path)
		suite.Broken = append(suite.Broken, own.Broken...)
		if len(own.Tests) > 0 {
			left[path] = own.Tests
		}
	}
	for _, u := range requests.Unassigned(snapshot, found) {
		// Whoever tests one skill is not told about the files of a whole collection, unless they may be all that it has.
		if len(left) == 0 || slices.ContainsFunc(paths, func(dir string) bool { return files.Within(dir, u.Path) }) {
			suite.Broken = append(suite.Broken, u)
		}
	}
	for _, path := range paths {
		isNamed := slices.ContainsFunc(suite.Broken, func(b Broken) bool { return b.Path == path })
		if len(left) == 0 && !isNamed && snapshot.View.IsFile(path) && filepath.Ext(path) == ".json" {
			cause := message.New("skillsp finds no skill for this file; move it into that skill's evals folder")
			suite.Broken = append(suite.Broken, Broken{Path: path, Problem: tree.Problem{Cause: cause}})
		}
	}
	if here && len(left) > 0 {
		suite.add(snapshot.View, snapshot.Survey(nil), left)
		// What no runtime finds from here counts as installed.
		paths = slices.DeleteFunc(found, func(path string) bool { return left[path] == nil })
	}
	if len(left) > 0 {
		project := cmp.Or(snapshot.View.GitRoot(launch), launch)
		suite.add(snapshot.View, snapshot.Survey(withSiblings(snapshot.View, project, paths)), left)
	}
	return suite
}

// Of returns a skill's requests, as tests that have no runtime yet.
func Of(snapshot *workspace.Snapshot, path string) Suite {
	found, unread := requests.Of(snapshot, path)
	suite := Suite{Broken: unread}
	for _, r := range found {
		suite.Tests = append(suite.Tests, Test{Path: path, File: r.File, Request: r.Request})
	}
	return suite
}

// Ranked returns the tests that Of has given, once for each survey that judges their skill, with their ranks.
func Ranked(view *files.View, surveys []resolve.Survey, tests []Test) []Test {
	left := map[string][]Test{}
	for _, t := range tests {
		left[t.Path] = append(left[t.Path], t)
	}
	var suite Suite
	suite.add(view, surveys, left)
	return suite.Tests
}

// withSiblings adds the skills in the folders next to each path that is a skill,
// inside the project: tested alone, a skill would have no competitor to lose to.
func withSiblings(view *files.View, project string, paths []string) []string {
	all, seen := slices.Clone(paths), map[string]bool{}
	for _, dir := range paths {
		if view.IsFile(dir) {
			dir = files.Parent(dir)
		}
		parent := files.Parent(dir)
		if _, inside := files.Below(project, dir); !inside || dir == project || seen[parent] || !isSkillFolder(view, dir) {
			continue
		}
		seen[parent] = true
		entries, _ := view.List(parent)
		for _, e := range entries {
			if sibling := files.Child(parent, e.Name); isSkillFolder(view, sibling) {
				all = append(all, files.Child(sibling, skill.FileName))
			}
		}
	}
	return all
}

func isSkillFolder(view *files.View, dir string) bool {
	return view.IsFile(files.Child(dir, skill.FileName))
}

// add makes the tests of the skills in left that the surveys judge, and takes those out of left.
func (s *Suite) add(view *files.View, surveys []resolve.Survey, left map[string][]Test) {
	var judged []string
	for _, survey := range surveys {
		tests := ranked(view, survey, left)
		for _, t := range tests {
			judged = append(judged, t.Path)
		}
		s.Tests = append(s.Tests, tests...)
	}
	for _, path := range judged {
		delete(left, path)
	}
}

func ranked(view *files.View, survey resolve.Survey, left map[string][]Test) (tests []Test) {
	verdicts := slices.DeleteFunc(slices.Clone(survey.Verdicts), func(v *resolve.Verdict) bool { return left[v.Path] == nil })
	if len(verdicts) == 0 {
		return nil
	}
	slices.SortStableFunc(verdicts, func(a, b *resolve.Verdict) int { return strings.Compare(a.Path, b.Path) })
	verdicts = slices.CompactFunc(verdicts, func(a, b *resolve.Verdict) bool { return a.Path == b.Path })
	listing := survey.Listing()
	matcher := match.For(listing)
	digest := hashOf(listing.Text)
	var entries []string // the path of each test's entry in the listing
	for _, v := range verdicts {
		loaded, listed := matcher.LoadedAs(view, v)
		for _, t := range left[v.Path] {
			t.Runtime, t.ID = survey.Runtime, loaded.ID
			t.listing, t.digest = &listing, digest
			if !listed {
				t.Unlisted = cmp.Or(loaded.Reason, message.New("the listing has no room for it"))
			}
			tests = append(tests, t)
			entries = append(entries, loaded.Path)
		}
	}
	parallel.Each(len(tests), func(i int) {
		tests[i].Ranking = matcher.Rank(tests[i].Request.Text, entries[i])
	})
	return tests
}
