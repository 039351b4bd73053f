package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/skill"
)

// Skill judges a skill file by the named runtimes, or by those that its place
// calls for.
func (s *Site) Skill(path string, named []*Runtime) *Skill {
	file := s.View.Read(path)
	judged := &Skill{Path: path, Dir: files.Parent(path), File: file, Doc: skill.Of(file), Site: s}
	judged.Flat = isFlat(path) && s.isSourceFolder(judged.Dir)
	if len(named) == 0 {
		named = s.judges(judged)
	}
	for _, r := range named {
		judged.Verdicts = append(judged.Verdicts, s.verdict(r, path))
	}
	return judged
}

// IsSkillFile reports whether some runtime could take path for a skill.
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
		return readers(dir) != nil || !s.View.Exists(files.Child(dir, skill.FileName))
	}
	return slices.ContainsFunc(runtimes, func(r *Runtime) bool {
		if !slices.Contains(r.shape.otherMains, filepath.Base(path)) || !s.isSourceFolder(files.Parent(dir)) {
			return false
		}
		entries, _ := s.View.List(dir)
		main, _ := r.shape.main(entries)
		return main == filepath.Base(path) && s.usedFor(r, path)
	})
}

// judges returns the owner of the skill's place and the other runtimes in use
// that read it; elsewhere Nexent or the open format.
func (s *Site) judges(sk *Skill) []*Runtime {
	owner := s.owner(sk.Path)
	if owner == nil {
		if owner = spec; looksLikeNexent(sk) {
			owner = nexent
		}
	}
	return slices.DeleteFunc(Runtimes(), func(r *Runtime) bool { return r != owner && !s.usedFor(r, sk.Path) })
}

// usedFor reports whether a runtime is in use and reads the folder of path.
func (s *Site) usedFor(r *Runtime, path string) bool {
	at, placed := placeOf(path)
	if !s.uses(r) && (!placed || at.base == s.home() || !s.marked(r, at.base)) {
		return placed && at.folder == r.folder
	}
	return s.setup(r).sourceOf(path) != nil || placed && s.readsPlace(r, at)
}

func (s *Site) verdict(r *Runtime, path string) *Verdict {
	res := s.resolution(r)
	if v := res.byPath[path]; v != nil {
		return v
	}
	at, placed := placeOf(path)
	src := res.sourceOf(path)
	if src != nil && (!placed || len(src.dir) >= len(at.dir)) {
		return res.refused(src, path)
	}
	if src = nil; res.adopt != nil {
		src = res.adopt(path)
	}
	switch stray, strayed := strayOf(path); {
	case src != nil && (!placed || len(src.dir) >= len(at.dir)):
	case !r.Scans():
		src = res.guest(path) // it has no folders, so it takes a skill from anywhere
	case placed && s.readsPlace(r, at) && at.base != s.Launch:
		return s.world.Site(at.base).verdict(r, path)
	case strayed && !placed && stray.folder == r.folder:
		return res.strayed(path, stray)
	case placed || s.sourceOwner(path) != nil:
		return res.elsewhere(path)
	default:
		src = res.guest(path)
	}
	if v := res.with(src).byPath[path]; v != nil {
		return v
	}
	return res.refused(src, path)
}

// unseen returns the verdict on a file that the runtime never opens.
func (s *setup) unseen(path, source string, note Note) *Verdict {
	c, doc := candidateAt(path), skill.Of(s.View.Read(path))
	note.Span = doc.Anchor()
	return &Verdict{
		Runtime: s.runtime, Path: path, ID: c.stem, Source: source, Status: Skipped, Reason: note.Cause,
		standing: standing{reading: &reading{candidate: c, doc: doc}, notes: []Note{note}},
	}
}

func (s *setup) refused(src *source, path string) *Verdict {
	note, ok := src.refusal(s.View, path)
	if !ok {
		note = Note{Kind: "skill-not-found", Impact: Alters, Effect: "not find this skill", Cause: "its scan of " + s.Show(src.dir) + " does not get here"}
	}
	return s.unseen(path, s.label(src), note)
}

func (s *setup) elsewhere(path string) *Verdict {
	dir := files.Parent(path)
	if at, ok := placeOf(path); ok {
		dir = at.dir
	} else if !isFlat(path) {
		dir = files.Parent(dir)
	}
	v := s.unseen(path, s.Show(dir), Note{
		Kind: "skill-not-found", Impact: Advice, Effect: "not find this skill", Cause: s.Show(dir) + " is not among the folders searched here",
	})
	v.foreign = true
	return v
}

// strayed judges a skill in the runtime's own folder, but beside its source.
func (s *setup) strayed(path string, at place) *Verdict {
	home := filepath.Join(at.base, s.runtime.reads[0])
	note := Note{
		Kind: "skill-not-found", Impact: Drops, Effect: "not find this skill",
		Cause: "it is not in " + s.Show(home), Advice: "Move its folder there.",
	}
	if from, to := files.Parent(path), files.Child(home, candidateAt(path).stem); from != at.dir && !s.View.Exists(to) {
		note.Fixes = []change.Set{{Title: "Move the skill to " + s.Show(to), Moves: []change.Move{{From: from, To: to}}}}
	}
	return s.unseen(path, s.Show(at.dir), note)
}
