// Package scaffold plans a new skill, and proves in memory that it will load.
// It writes nothing.
package scaffold

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

// Request is what the author says of the skill.
type Request struct {
	Name        string   `json:"name"`
	Runtime     string   `json:"runtime"`
	Description string   `json:"description"`
	Kind        string   `json:"kind"`   // one of Kinds, or ""
	Parameters  []string `json:"params"` // each "name:type"
}

// Plan returns the files of a new skill in a launch folder, SKILL.md first.
func Plan(snapshot *workspace.Snapshot, launch string, request Request) ([]change.Create, error) {
	runtimes, err := resolve.Named([]string{request.Runtime})
	request.Description = strings.Join(strings.Fields(request.Description), " ")
	switch fault := resolve.NameFault(request.Name); {
	case err != nil:
		return nil, err
	case len(runtimes) != 1:
		return nil, errors.New("name one runtime")
	case fault != "":
		return nil, fmt.Errorf("%s: use lower-case letters, digits and single hyphens", fault)
	case request.Description == "":
		return nil, errors.New("the description is empty: say what the skill does and when to use it")
	}
	site, r := snapshot.Site(launch), runtimes[0]
	dir := filepath.Join(launch, filepath.FromSlash(r.Source()), request.Name)
	if entry := snapshot.View.Stat(dir); entry.Kind != files.Missing || entry.Link {
		return nil, fmt.Errorf("%s exists already", site.Show(dir))
	}
	creates, err := draft(r, dir, request)
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for _, create := range creates {
		texts[create.Path] = create.Text
	}
	return creates, prove(snapshot, snapshot.WithBuffers(texts), files.Child(dir, skill.FileName), r)
}

// prove says why the skill would not pass a strict check, or not be the runtime's.
func prove(before, after *workspace.Snapshot, path string, r *resolve.Runtime) error {
	s, _ := after.Skill(path)
	if !slices.Contains(s.Judges(resolve.AnyRuntime), r.Name) {
		return fmt.Errorf("%s would not judge %s, as the settings give it to other runtimes; add %s to the runtimes in .skillsp.yaml", r.Title, s.Site.Show(s.Dir), r.Name)
	}
	for _, v := range s.Verdicts {
		if v.Status == resolve.Shadowed || v.Status == resolve.Skipped && v.Runtime == r {
			return fmt.Errorf("%s would not load it: %s", v.Runtime.Actor(), v.Reason)
		}
	}
	// Replacing a home or built-in skill may be meant. One of the project would be lost.
	for _, other := range before.Around(s.Site.Launch).Skills() {
		for _, v := range other.Verdicts {
			if v.Runtime == r && v.Installed() == r.Scans() && v.ID == filepath.Base(s.Dir) && v.Status != resolve.Skipped {
				return fmt.Errorf("%s has the ID %s already", s.Site.Show(other.Path), text.Quote(v.ID))
			}
		}
	}
	for _, f := range after.Findings(path) {
		if f.Severity <= analysis.Warning {
			return fmt.Errorf("it would not pass the check: %s", f.Message)
		}
	}
	return nil
}
