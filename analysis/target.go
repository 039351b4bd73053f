package analysis

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Target is the file or folder to which a reference leads.
type Target struct {
	Path string
	Span text.Span // the heading, for an anchor that exists
}

// Follow returns what a reference that stands in the file from evidently
// means. It forgives letter case, backslashes and a dead anchor, which the
// rules report. The target may lie outside the skill.
func Follow(s *resolve.Skill, from string, ref skill.Reference) (Target, bool) {
	found := locate(s, from, ref)
	if found.kind == files.Missing {
		return Target{}, false
	}
	target := Target{Path: found.path}
	if ref.Anchor != "" && skill.IsMarkdown(found.path) {
		target.Span, _ = resolve.Document(s.Site.View.Read(found.path)).Body().Section(ref.Anchor)
	}
	return target, true
}

// location is where a written path leads.
type location struct {
	base    string // the folder in which it starts; "" if that is not known
	path    string // where the file is, or would be
	kind    files.Kind
	gap     string // the first file or folder on the way that is absent
	spelled string // the path as it should be written, if it leads somewhere

	miscased   bool
	ambiguous  bool // several names differ from it only in case
	dangling   bool
	unreadable bool // a folder on the way cannot be listed
}

func locate(s *resolve.Skill, from string, ref skill.Reference) location {
	view, rel, here := s.Site.View, slashed(ref.Path), files.Parent(from)
	if from == s.Path {
		here = s.Dir
	}
	if ref.Form.IsTag() && len(s.Judges(resolve.FollowsTags)) > 0 {
		// The model hands a tag's path to a helper.
		if found := locateCalled(s, ref); found.kind == files.Regular {
			return found
		}
	}
	switch {
	case ref.Form.IsCall():
		return locateCalled(s, ref)
	case isRooted(rel), rel == "" && ref.Form != skill.InLink:
		return location{}
	case rel == "":
		return location{base: here, path: from, kind: files.Regular}
	case ref.Form.IsTag(), ref.Form == skill.AfterVariable:
		return descend(view, s.Dir, rel)
	}

	found := descend(view, here, rel)
	if found.kind != files.Missing && !found.miscased {
		return found
	}
	// An agent starts from the skill's folder, and ".." from where a linked
	// folder really is.
	bases := []string{s.Dir, view.Real(here)}
	if ref.Form != skill.InLink && strings.Contains(rel, "/") {
		bases = append(bases, ancestors(s)...)
	}
	for _, base := range bases {
		if base == here {
			continue
		}
		if other := descend(view, base, rel); other.kind != files.Missing && !other.miscased {
			return other
		}
	}
	if ref.Form == skill.InBackticks && !strings.Contains(rel, "/") {
		// readme.md is as likely to be the user's file as a slip for README.md.
		found = location{}
		if same := namesakes(bundled(s, s.Dir), rel); len(same) == 1 {
			return descend(view, s.Dir, same[0])
		}
	}
	return found
}

// locateCalled tidies a path and tries the extensions as Nexent's helpers do.
func locateCalled(s *resolve.Skill, ref skill.Reference) location {
	dir, ok := skillNamed(s, ref.Skill)
	rel, runs := ref.Path, isRun(ref)
	if runs {
		rel = strings.Trim(rel, ` "'`)
	}
	rel = strings.TrimLeft(slashed(rel), "/")
	if !ok || rel == "" {
		return location{}
	}
	extensions := []string{".md"}
	if runs {
		extensions = nil
		if path.Ext(rel) == "" {
			extensions = []string{".py", ".sh"}
		}
	}
	found := descend(s.Site.View, dir, rel)
	for _, extension := range extensions {
		if found.kind == files.Regular && !runs {
			break
		}
		if other := descend(s.Site.View, dir, rel+extension); other.kind == files.Regular {
			other.spelled = other.spelled[:len(other.spelled)-len(path.Ext(other.spelled))]
			return other
		}
	}
	return found
}

// isRun reports whether a reference names a script to run, not a file to read.
func isRun(ref skill.Reference) bool {
	return ref.Form == skill.InScriptTag || ref.Form == skill.InScriptCall
}

// skillNamed returns the folder of the skill that a helper call names. A name
// that is computed is taken for the skill's own.
func skillNamed(s *resolve.Skill, name string) (dir string, ok bool) {
	if name == "" || slices.Contains(ownNames(s), name) {
		return s.Dir, true
	}
	if !strings.ContainsAny(name, `/\`) && name != "." && name != ".." {
		sibling := descend(s.Site.View, files.Parent(s.Dir), name+"/"+skill.FileName)
		if sibling.kind == files.Regular && strings.HasPrefix(sibling.spelled, name+"/") {
			return files.Parent(sibling.path), true
		}
	}
	return s.Site.Knows(name)
}

func ownNames(s *resolve.Skill) []string {
	names := []string{s.Doc.Front.Root.Get("name").Str(), filepath.Base(s.Dir)}
	for _, v := range s.Verdicts {
		names = append(names, v.ID)
	}
	return names
}

// descend follows a path name by name through the listings of folders, so that
// letter case counts the same on every file system.
func descend(view *files.View, base, rel string) location {
	at := location{base: base, path: base, kind: files.Folder}
	names := strings.Split(rel, "/")
	for i, name := range names {
		switch {
		case at.kind != files.Folder:
			at.kind = files.Missing
		case name == "" || name == ".":
		case name == "..":
			at.path = files.Parent(at.path)
		default:
			names[i] = at.enter(view, name)
		}
		if at.kind == files.Missing {
			at.gap = at.path
			at.path = filepath.Join(base, filepath.FromSlash(strings.Join(names, "/")))
			return at
		}
	}
	at.spelled = strings.Join(names, "/")
	return at
}

// enter steps to an entry of the current folder and returns its true name.
func (at *location) enter(view *files.View, name string) string {
	entries, err := view.List(at.path)
	entry, exact := files.Find(entries, name)
	if !exact {
		entry.Name = name
		matches := 0
		for _, e := range entries {
			if strings.EqualFold(e.Name, name) {
				entry = e
				matches++
			}
		}
		at.miscased, at.ambiguous = at.miscased || matches > 0, at.ambiguous || matches > 1
	}
	at.path, at.kind = files.Child(at.path, entry.Name), entry.Kind
	at.dangling, at.unreadable = entry.Link && entry.Kind == files.Missing, err != nil
	return entry.Name
}

// ancestors returns the folders above a skill, as far as its repository or
// project reaches.
func ancestors(s *resolve.Skill) []string {
	top := s.Site.View.GitRoot(s.Dir)
	if top == "" {
		top = s.Site.Project
	}
	var dirs []string
	for dir := range files.Upward(files.Parent(s.Dir)) {
		if !files.Within(top, dir) {
			break
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

func slashed(written string) string { return strings.ReplaceAll(written, `\`, "/") }

// isRooted reports whether a slashed path starts at a root, a drive or the home folder.
func isRooted(p string) bool {
	return strings.HasPrefix(p, "/") || strings.HasPrefix(p, "~") || len(p) > 2 && p[1:3] == ":/"
}
