package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/schema/skill"
)

// Judge judges a skill file by the named runtimes. If none is named, the location of the file decides which
// runtimes judge it. It works from summaries, so it reads only the files that have none yet.
func (s *Site) Judge(path string, named []*Runtime) *Judged {
	return s.judge(s.View, path, named, false)
}

// JudgeAgain is Judge for a skill that was judged before with the same text and setups. It takes the judges from there.
func (s *Site) JudgeAgain(path string, named []*Runtime, before Placement) *Judged {
	if before.chosen == 0 {
		return s.Judge(path, named)
	}
	var chosen []*Runtime
	for _, r := range s.runtimes {
		if before.chosen&(1<<r.number) != 0 {
			chosen = append(chosen, r)
		}
	}
	judged := s.Judge(path, chosen)
	judged.byPlace = true
	return judged
}

// Skill is Judge for a skill whose text is needed too. The view keeps the text.
func (s *Site) Skill(path string, named []*Runtime) *Skill {
	s.View.Read(path)
	return s.Judge(path, named).Open()
}

// Alone is like Skill, but reads no other skill, so the result is Pending. The view may be a scratch view of the site's.
func (s *Site) Alone(view *files.View, path string, named []*Runtime) *Skill {
	view.Read(path)
	return s.judge(view, path, named, true).Open()
}

func (s *Site) judge(view *files.View, path string, named []*Runtime, alone bool) *Judged {
	judged := &Judged{Path: path, Dir: files.Parent(path), Site: s, View: view, Pending: alone}
	judged.Flat = s.isFlatSkill(path)
	if len(named) == 0 {
		named = s.judges(judged)
		judged.byPlace = true
	}
	for _, r := range named {
		judged.Verdicts = append(judged.Verdicts, judged.verdictOf(r))
	}
	return judged
}

func (s *Site) isFlatSkill(path string) bool {
	return isFlat(path) && s.isSourceFolder(files.Parent(path))
}

// FilesOf returns the path at or below which all files of a skill are: its folder, or the file of a flat skill.
func (s *Site) FilesOf(path string) string {
	if s.isFlatSkill(path) {
		return path
	}
	return files.Parent(path)
}

func (s *Judged) verdictOf(r *Runtime) *Verdict {
	return judge{s.Site, s.Site.setup(r), s.View, s.Pending}.verdict(s.Path)
}

// IsSkillFile reports whether some runtime could treat path as a skill.
func (s *Site) IsSkillFile(path string) bool {
	dir := files.Parent(path)
	switch {
	case isMain(path):
		return true
	case !strings.HasSuffix(path, ".md"):
		return false
	case s.catalogOwner(path) != nil:
		return true
	case s.isSourceFolder(dir):
		// A source may be one skill's own folder, and then these are its files.
		return s.runtimes.isKnownFolder(dir) || !s.View.Exists(files.Child(dir, skill.FileName))
	}
	return slices.ContainsFunc(s.runtimes, func(r *Runtime) bool {
		if !slices.Contains(r.model.Shape.OtherMains, filepath.Base(path)) || !s.isSourceFolder(files.Parent(dir)) {
			return false
		}
		entries, _ := s.View.List(dir)
		main, _ := mainOf(r.model.Shape, entries)
		return main == filepath.Base(path) && s.usedFor(r, path)
	})
}

// judges returns the runtimes that judge a skill: the owner of its folder, the other runtimes in use that
// read that folder, and those for which its plugin has a manifest. If the folder has no owner, the first
// runtime that suits the skill is the owner.
func (s *Site) judges(sk *Judged) []*Runtime {
	owner := s.owner(sk.Path)
	if owner == nil {
		owner = s.runtimes[slices.IndexFunc(s.runtimes, sk.suits)]
	}
	_, placed := s.runtimes.placeOf(sk.Path)
	inPlugin := !placed && s.claims(owner, sk.Path)
	return slices.DeleteFunc(slices.Clone(s.runtimes), func(r *Runtime) bool {
		if !s.runs(r) {
			return r != owner || s.catalogOwner(sk.Path) != r // a catalog is for other projects
		}
		return !r.IsVersionOf(owner) && !s.usedFor(r, sk.Path) && (!inPlugin || !s.claims(r, sk.Path))
	})
}

// usedFor reports whether a runtime is in use and reads the folder of path.
func (s *Site) usedFor(r *Runtime, path string) bool {
	at, placed := s.runtimes.placeOf(path)
	if !s.uses(r) && (!placed || at.Base == s.machine.Home() || !s.marked(r, at.Base)) {
		return placed && at.Folder == r.model.Folder
	}
	return s.setup(r).sourceOf(path) != nil || placed && s.readsPlace(r, at)
}

// writtenFor is the summary of a file that says whether its text shows that it is for a runtime.
type writtenFor struct {
	runtime       *Runtime
	shown, hinted bool
}

// suits reports whether a runtime judges a skill that is in no runtime's folder.
func (s *Judged) suits(r *Runtime) bool {
	if r.model.AppliesIn != nil && r.model.AppliesIn(s.View, s.Dir) {
		return true
	}
	if r.model.AppliesTo == nil {
		return false
	}
	matches := func(known writtenFor) bool { return known.runtime == r }
	signs := files.Summary(s.View, s.Path, matches, func(file *files.File) writtenFor {
		doc := skill.Of(file, s.Site.world.vocabulary)
		return writtenFor{r, r.model.AppliesTo(doc), r.model.MayApplyTo != nil && r.model.MayApplyTo(doc)}
	})
	return signs.shown || signs.hinted && !s.readmeLeavesOut(r)
}
