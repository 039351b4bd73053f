package views

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/trigger"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/evals"
)

// TestedSkill is a skill that has evals files.
type TestedSkill struct {
	Skill         *resolve.Skill
	Label, Detail string
	Problem       string // why some requests are missing, if they are
	Requests      []TestRequest
}

// TestRequest is one request of an evals file.
type TestRequest struct {
	ID    string // stays the same while the rest of the file is edited
	Label string
	Test  trigger.Test // without a runtime
}

// TestedSkills returns the tested skills of the workspace, or without one, the ones around the open files. It ranks nothing.
func TestedSkills(snapshot *workspace.Snapshot, open []string) (skills []TestedSkill) {
	paths := snapshot.Workspace().Subjects()
	if len(snapshot.Workspace().Dirs) == 0 {
		for _, path := range open {
			if _, ok := snapshot.Owner(path); ok {
				paths = append(paths, snapshot.Around(path).Subjects()...)
			}
		}
		slices.Sort(paths)
	}
	for _, path := range slices.Compact(paths) {
		if !snapshot.Site(path).IsSkillFile(path) {
			continue
		}
		suite := trigger.Of(snapshot, path)
		// The editor would show the file of another tool as an error that never goes away.
		suite.Broken = slices.DeleteFunc(suite.Broken, func(b trigger.Broken) bool { return b.Foreign })
		if len(suite.Tests)+len(suite.Broken) == 0 {
			continue
		}
		if s, ok := snapshot.Skill(path); ok {
			skills = append(skills, TestedSkill{
				Skill: s, Label: text.Printable(filepath.Base(s.Dir)), Detail: text.Printable(placeOf(snapshot, s)),
				Problem: brokenFiles(s.Dir, suite.Broken), Requests: testRequests(suite.Tests),
			})
		}
	}
	return skills
}

// placeOf distinguishes skills with the same name.
func placeOf(snapshot *workspace.Snapshot, s *resolve.Skill) string {
	parent := filepath.Dir(s.Dir)
	for _, root := range snapshot.Workspace().Dirs {
		if len(snapshot.Workspace().Dirs) > 1 && root == s.Site.Launch {
			return filepath.ToSlash(filepath.Join(filepath.Base(root), s.Site.Show(parent)))
		}
	}
	return s.Site.Show(parent)
}

func brokenFiles(dir string, all []trigger.Broken) string {
	var lines []string
	for _, b := range all {
		name := filepath.Base(b.Path)
		if parent := filepath.Dir(b.Path); parent != dir && filepath.Base(parent) != evals.Folder {
			name = filepath.Base(parent) + "/" + name // every case has the same file names
		}
		lines = append(lines, printable(message.New("Requests in %s are left out: %s", name, b.Problem.Cause)))
	}
	return strings.Join(lines, "\n")
}

func testRequests(tests []trigger.Test) []TestRequest {
	requests, seen := make([]TestRequest, len(tests)), map[[2]string]int{}
	for i, t := range tests {
		key := [2]string{t.File, t.Request.Text}
		seen[key]++
		label := text.Printable(text.Excerpt(t.Request.Text))
		if !t.Request.ShouldTrigger {
			label = message.New("Not for: %s", label).String()
		}
		requests[i] = TestRequest{digest(t.Path, key, seen[key]), label, t}
	}
	return requests
}

func digest(values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", values))
	return fmt.Sprintf("%x", sum[:12])
}
