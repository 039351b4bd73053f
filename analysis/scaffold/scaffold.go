// Package scaffold plans a new skill or plugin, and proves in memory that it will load.
// It writes nothing.
package scaffold

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// Request is what the author says of the skill.
type Request struct {
	Name        string   `json:"name"`
	Runtime     string   `json:"runtime"`
	Description string   `json:"description"`
	Kind        string   `json:"kind"`   // one of Kinds, or ""
	Parameters  []string `json:"params"` // each "name:type"
	Language    string   `json:"lang"`   // one of Languages, or ""
}

// Folder is a folder to create, with its files, SKILL.md first.
type Folder struct {
	Dir   string
	Files []change.Create
}

// Texts returns the content of each file by its path.
func (f Folder) Texts() map[string]string {
	texts := map[string]string{}
	for _, create := range f.Files {
		texts[create.Path] = create.Text
	}
	return texts
}

// endLinesLike gives the files CRLF if most skills have it. A script keeps LF, or its first line would name no program.
func (f Folder) endLinesLike(skills []*resolve.Skill) {
	crlf := 0
	for _, s := range skills {
		if text.EOL(s.Doc.Text) == "\r\n" {
			crlf++
		}
	}
	for i, create := range f.Files {
		if 2*crlf > len(skills) && !strings.HasPrefix(create.Text, "#!") {
			f.Files[i].Text = strings.ReplaceAll(create.Text, "\n", "\r\n")
		}
	}
}

// Plan returns a new skill for a launch folder.
func Plan(snapshot *workspace.Snapshot, launch string, request Request) (Folder, error) {
	r, err := request.accept()
	if err != nil {
		return Folder{}, err
	}
	dir := filepath.Join(launch, filepath.FromSlash(r.Source()), request.Name)
	if err := checkUnused(snapshot.Site(launch), dir); err != nil {
		return Folder{}, err
	}
	creates, err := draft(r, dir, request)
	if err != nil {
		return Folder{}, err
	}
	folder := Folder{dir, append(creates, evalsFile(dir, request))}
	folder.endLinesLike(snapshot.Around(launch).Skills())
	return folder, prove(snapshot, snapshot.WithBuffers(folder.Texts()), files.Child(dir, skill.FileName), r)
}

// accept puts the description on one line, and returns the runtime that is asked for.
func (request *Request) accept() (*resolve.Runtime, error) {
	runtimes, err := resolve.Named([]string{request.Runtime})
	request.Description = text.Squeeze(request.Description)
	request.Language = cmp.Or(request.Language, Languages()[0])
	problem := resolve.NameProblem(request.Name)
	switch {
	case err != nil:
		return nil, err
	case len(runtimes) != 1:
		return nil, message.Errorf("name one runtime")
	case !problem.IsZero():
		return nil, message.Errorf("%s: use lower-case letters, digits and single hyphens", problem)
	case !slices.Contains(Languages(), request.Language):
		return nil, message.Errorf("there is no template in %s: choose %s", text.Quote(request.Language), message.Or(Languages()))
	case request.Description == "":
		return nil, message.Errorf("the description is empty: say what the skill does and when to use it")
	}
	return runtimes[0], nil
}

func checkUnused(site *resolve.Site, dir string) error {
	if site.View.IsPresent(dir) {
		return message.Errorf("%s already exists", site.PathOf(dir))
	}
	return nil
}

// LeftOutError says that the user has named other runtimes for the place of the new skill. Its
// message is about the configuration file; a caller that names runtimes itself needs its own.
type LeftOutError struct {
	Runtime    *resolve.Runtime
	Config     message.Path
	byOverride bool
}

// Message returns the error as a clause.
func (e LeftOutError) Message() message.Message {
	if e.byOverride {
		return message.New("an override in %s leaves out %s, so the skill would not be checked for it; add %s to the runtimes of that override",
			e.Config, e.Runtime.Title, e.Runtime.Name)
	}
	return message.New("%s leaves out %s, so the skill would not be checked for it; add %s to the runtimes in that file",
		e.Config, e.Runtime.Title, e.Runtime.Name)
}

func (e LeftOutError) Error() string { return e.Message().String() }

// prove says why the skill, once filled in, would not pass a strict check, or
// would not be loaded by the runtime.
func prove(before, after *workspace.Snapshot, path string, r *resolve.Runtime) error {
	if r.Scans() { // its folder may just be called "skills", which does not say who reads it
		before, after = before.WithDefaultRuntime(r, path), after.WithDefaultRuntime(r, path)
	}
	s, _ := after.Skill(path)
	otherVersion := func(v *resolve.Verdict) bool { return v.Runtime != r && v.Runtime.IsVersionOf(r) }
	if slices.ContainsFunc(s.Verdicts, otherVersion) {
		s = s.Site.Skill(path, []*resolve.Runtime{r})
	}
	if !slices.Contains(s.Judges(), r.Name) {
		config, byOverride := after.ConfigNaming(path)
		return LeftOutError{r, s.Site.PathOf(config), byOverride}
	}
	for _, v := range s.Verdicts {
		if v.Status == resolve.Shadowed || v.Status == resolve.Skipped && v.Runtime == r {
			return message.Errorf("%s would not load it: %s", v.Runtime.Actor(), v.Reason)
		}
	}
	// Replacing a home or built-in skill may be intended. Replacing a skill of the project is not.
	for _, other := range before.Around(s.Site.Launch).Skills() {
		for _, v := range other.Verdicts {
			if v.Runtime.IsVersionOf(r) && v.Installed() == r.Scans() && v.ID == filepath.Base(s.Dir) && v.Status != resolve.Skipped {
				return message.Errorf("%s already has the ID %s", s.Site.PathOf(other.Path), text.Quote(v.ID))
			}
		}
	}
	for _, f := range after.Findings(path) {
		if f.Severity <= rule.Warning && f.Rule != rule.TemplateUnfilled && !f.Rule.IsPolicy() {
			return message.Errorf("it would not pass the check: %s", f.Message)
		}
	}
	return nil
}
