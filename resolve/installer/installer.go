// Package installer models the programs that copy skills out of a repository:
// which skills each one finds, under which names, and what is lost on the way.
// It reads no command line (see cmdline), and knows nothing about findings.
package installer

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Skill is a SKILL.md that an installer's search meets.
type Skill struct {
	File      string
	Name      string // what selects it on the command line; "" if nothing does
	Namespace string // if it is set, NAMESPACE/NAME selects it too
	Folder    string // the name of the folder that it is installed as

	Dropped message.Message // a clause that says why it is not installed, or zero
	Span    text.Span       // where in File the cause is; without one, the name

	Internal bool // it is passed over unless the command names skills
	Locked   bool // it is dropped on purpose, as an installed copy of another repository's skill

	SameAs        string // the File of the skill that has the same name, and is preferred
	Ambiguous     bool   // other skills have its name, and the program refuses the bare name because it prefers none
	OverwrittenBy string // the File of a skill with another name that replaces it in Folder, if both are installed
}

// Request is what a command asks of an installer.
type Request struct {
	Root string // the repository's root
	Dir  string // the folder that the command names; Root if it names none

	FullDepth  bool // skills --full-depth
	HiddenDirs bool // gh --allow-hidden-dirs
	ByName     bool // skills --skill NAME or @NAME, but not '*': internal skills then count like any other

	// Local is true if the source is a folder. Otherwise it is a clone or a download, which lacks the folders that git ignores.
	Local bool
}

// Installer is one program.
type Installer struct {
	Title string

	// Find returns every SKILL.md that the search meets, in the program's order.
	Find func(*files.View, Request) []Skill
	// Selects reports whether a name on the command line fits a skill.
	Selects func(s Skill, name string) bool

	// RefusesSameName is true if the program fails when it is to install two skills with one name.
	RefusesSameName bool

	// BreaksOnBOM is true if a skill with a byte-order mark arrives under a second frontmatter, which has none of its fields.
	BreaksOnBOM bool

	LosesModes bool     // no file arrives executable
	LosesLinks bool     // a symbolic link in a clone does not arrive as its target's content
	LeavesOut  []string // the names of the files that never arrive, at any depth
}

// search is the state that every Find has.
type search struct {
	Request
	view  *files.View
	found []Skill
}

// subfolders returns the folders in dir that the program sees, with those that are links.
func (s *search) subfolders(dir string) []files.Entry {
	entries, _ := s.view.List(dir) // the programs pass over a folder that they cannot list
	return slices.DeleteFunc(slices.Clone(entries), func(e files.Entry) bool {
		return e.Kind != files.Folder || s.lacks(files.Child(dir, e.Name), true)
	})
}

// has reports whether the program sees a file.
func (s *search) has(file string) bool { return s.view.IsFile(file) && !s.lacks(file, false) }

// lacks reports whether a path is missing from a clone of the repository.
func (s *search) lacks(path string, isFolder bool) bool {
	if s.Local {
		return false
	}
	isIgnored := func(root, path string) bool {
		ignored, _ := s.view.Ignored(root, path, isFolder)
		return ignored
	}
	root, target := s.view.Real(s.Root), s.view.Real(path)
	return isIgnored(s.Root, path) || target != path && (!files.Within(root, target) || isIgnored(root, target))
}

// markSameNames sets SameAs, so that the first of the skills with one name wins. If isExact is
// not nil, the first exact one wins, and without one the name is ambiguous.
func markSameNames(found []Skill, isExact func(Skill) bool) {
	byName := map[string][]int{}
	for i, s := range found {
		byName[s.Name] = append(byName[s.Name], i)
	}
	delete(byName, "")
	for _, same := range byName {
		exact := slices.IndexFunc(same, func(i int) bool { return isExact == nil || isExact(found[i]) })
		winner := same[max(exact, 0)]
		for _, i := range same {
			found[i].Ambiguous = exact < 0 && len(same) > 1
			if i != winner {
				found[i].SameAs = found[winner].File
			}
		}
	}
}
