package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

// Skill judges a skill file by the named runtimes. If none is named, the location of the file decides which
// runtimes judge it.
func (s *Site) Skill(path string, named []*Runtime) *Skill {
	file := s.View.Read(path)
	judged := &Skill{
		Path: path, Dir: files.Parent(path), View: s.View, File: file, Doc: skill.Of(file, s.world.vocabulary),
		Site: s, Pending: s.world.only != "",
	}
	judged.Flat = isFlat(path) && s.isSourceFolder(judged.Dir)
	if len(named) == 0 {
		named = s.judges(judged)
		judged.byPlace = true
	}
	for _, r := range named {
		judged.Verdicts = append(judged.Verdicts, s.verdict(r, path))
	}
	return judged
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
		return s.runtimes.readers(dir) != nil || !s.View.Exists(files.Child(dir, skill.FileName))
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
func (s *Site) judges(sk *Skill) []*Runtime {
	owner := s.owner(sk.Path)
	if owner == nil {
		suits := func(r *Runtime) bool { return r.model.AppliesTo != nil && r.model.AppliesTo(s.View, sk.Dir, sk.Doc) }
		owner = s.runtimes[slices.IndexFunc(s.runtimes, suits)]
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

func (s *Site) verdict(r *Runtime, path string) *Verdict {
	res, setup := s.resolution(r), s.setup(r)
	if v := res.verdictAt(path); v != nil {
		return v
	}
	at, placed := s.runtimes.placeOf(path)
	// A source counts only if no known folder is nearer to the file.
	isNearest := func(src *driver.Source) bool { return src != nil && (!placed || len(src.Dir) >= len(at.Dir)) }
	if src := setup.sourceOf(path); isNearest(src) {
		return res.refused(src, path)
	}
	if !placed && r.Scans() && s.isKeptByAnother(r, path) {
		return res.elsewhere(path)
	}
	var src *driver.Source
	if setup.Adopt != nil {
		src = setup.Adopt(path)
	}
	neighbour, misplaced := s.runtimes.misplacedIn(path)
	switch {
	case isNearest(src):
	case !r.Scans():
		src = setup.asInstalled(path) // it has no folders, so it takes a skill from anywhere
	case placed && s.readsPlace(r, at) && at.Base != s.Launch:
		return s.world.Site(at.Base).verdict(r, path)
	case misplaced && !placed && neighbour.Folder == r.model.Folder:
		return res.misplaced(path, neighbour)
	case placed || s.sourceOwner(path) != nil:
		return res.elsewhere(path)
	default:
		src = setup.asInstalled(path)
	}
	if v := res.with(src).verdictAt(path); v != nil {
		return v
	}
	return res.refused(src, path)
}
