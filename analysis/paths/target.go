package paths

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

// Follow returns what a reference in the file from clearly means. It accepts a wrong letter case, backslashes and
// a dead anchor, which the rules report. The target may be outside the skill.
func Follow(s *resolve.Skill, from string, ref skill.Reference) (Target, bool) {
	found := Locate(s, from, ref)
	if found.Kind == files.Missing {
		return Target{}, false
	}
	return targetAt(s.View, found, ref.Anchor), true
}

func targetAt(view *files.View, found Location, anchor string) Target {
	target := Target{Path: found.Path}
	if anchor != "" && skill.IsMarkdown(found.Path) {
		target.Span, _ = resolve.Document(view.Read(found.Path)).Body().Section(anchor)
	}
	return target
}

// Location is where a written path leads.
type Location struct {
	Base         string // the folder in which it starts; "" if that is not known
	Path         string // where the file is, or would be
	Kind         files.Kind
	FirstMissing string // the first file or folder on the way that is absent
	CorrectPath  string // the path as it should be written, if it leads somewhere

	WrongCase  bool
	Ambiguous  bool // several names differ from it only in case
	Dangling   bool
	Unreadable bool // a folder on the way cannot be listed
}

// Locate returns where a reference in the file from leads.
func Locate(s *resolve.Skill, from string, ref skill.Reference) Location {
	view := s.View
	rel := slashed(ref.Path)
	here := files.Parent(from)
	if from == s.Path {
		here = s.Dir
	}
	if ref.Form.IsTag() && len(s.JudgesThat((*resolve.Runtime).FollowsTags)) > 0 {
		// The model hands a tag's path to a helper.
		if found := locateCalled(s, ref); found.Kind == files.Regular {
			return found
		}
	}
	switch {
	case ref.Form.IsCall():
		return locateCalled(s, ref)
	case isRooted(rel), rel == "" && ref.Form != skill.InLink:
		return Location{}
	case rel == "":
		return Location{Base: here, Path: from, Kind: files.Regular}
	case ref.Form.IsTag(), ref.Form == skill.AfterVariable:
		return Descend(view, s.Dir, rel)
	}

	found := Descend(view, here, rel)
	if found.Kind != files.Missing && !found.WrongCase {
		return found
	}
	// An agent resolves a path from the skill's folder. In a linked folder,
	// ".." starts at the link's target.
	bases := []string{s.Dir, view.Real(here)}
	if ref.Form != skill.InLink && strings.Contains(rel, "/") {
		bases = append(bases, ancestors(s)...)
	}
	for _, base := range bases {
		if base == here {
			continue
		}
		if other := Descend(view, base, rel); other.Kind != files.Missing && !other.WrongCase {
			return other
		}
	}
	if ref.Form == skill.InBackticks && !strings.Contains(rel, "/") {
		// readme.md may be the user's file as well as a typo for README.md.
		found = Location{}
		if same := withFileName(bundled(s, s.Dir), rel); len(same) == 1 {
			return Descend(view, s.Dir, same[0])
		}
	}
	return found
}

// locateCalled normalizes a path and tries the extensions, as Nexent's helpers do.
func locateCalled(s *resolve.Skill, ref skill.Reference) Location {
	dir, ok := skillNamed(s, ref.Skill)
	rel := ref.Path
	runs := isRun(ref)
	if runs {
		rel = strings.Trim(rel, ` "'`)
	}
	rel = strings.TrimLeft(slashed(rel), "/")
	if !ok || rel == "" {
		return Location{}
	}
	extensions := []string{".md"}
	if runs {
		extensions = nil
		if path.Ext(rel) == "" {
			extensions = []string{".py", ".sh"}
		}
	}
	found := Descend(s.View, dir, rel)
	for _, extension := range extensions {
		if found.Kind == files.Regular && !runs {
			break
		}
		if other := Descend(s.View, dir, rel+extension); other.Kind == files.Regular {
			other.CorrectPath = other.CorrectPath[:len(other.CorrectPath)-len(path.Ext(other.CorrectPath))]
			return other
		}
	}
	return found
}

// isRun reports whether a reference names a script to run, not a file to read.
func isRun(ref skill.Reference) bool {
	return ref.Form == skill.InScriptTag || ref.Form == skill.InScriptCall
}

// skillNamed returns the folder of the skill that a helper call names. A name that is computed at run time is
// assumed to be the skill's own.
func skillNamed(s *resolve.Skill, name string) (dir string, ok bool) {
	if name == "" || slices.Contains(ownNames(s), name) {
		return s.Dir, true
	}
	if !strings.ContainsAny(name, `/\`) && name != "." && name != ".." {
		sibling := Descend(s.View, files.Parent(s.Dir), name+"/"+skill.FileName)
		if sibling.Kind == files.Regular && strings.HasPrefix(sibling.CorrectPath, name+"/") {
			return files.Parent(sibling.Path), true
		}
	}
	return s.NeighbourFolder(name)
}

func ownNames(s *resolve.Skill) []string {
	names := []string{s.Doc.Front.Root.Get("name").Str(), filepath.Base(s.Dir)}
	for _, v := range s.Verdicts {
		names = append(names, v.ID)
	}
	return names
}

// Descend follows a path name by name through the listings of folders, so that
// letter case counts the same on every file system.
func Descend(view *files.View, base, rel string) Location {
	at := Location{Base: base, Path: base, Kind: files.Folder}
	names := strings.Split(rel, "/")
	for i, name := range names {
		switch {
		case at.Kind != files.Folder:
			at.Kind = files.Missing
		case name == "" || name == ".":
		case name == "..":
			at.Path = files.Parent(at.Path)
		default:
			names[i] = at.enter(view, name)
		}
		if at.Kind == files.Missing {
			at.FirstMissing = at.Path
			at.Path = filepath.Join(base, filepath.FromSlash(strings.Join(names, "/")))
			return at
		}
	}
	at.CorrectPath = strings.Join(names, "/")
	return at
}

// enter steps to an entry of the current folder and returns its true name.
func (at *Location) enter(view *files.View, name string) string {
	entries, err := view.List(at.Path)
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
		at.WrongCase = at.WrongCase || matches > 0
		at.Ambiguous = at.Ambiguous || matches > 1
	}
	at.Path = files.Child(at.Path, entry.Name)
	at.Kind = entry.Kind
	at.Dangling = entry.Link && entry.Kind == files.Missing
	at.Unreadable = err != nil
	return entry.Name
}

// ancestors returns the folders above a skill, up to the root of its repository or project.
func ancestors(s *resolve.Skill) []string {
	top := s.View.GitRoot(s.Dir)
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
