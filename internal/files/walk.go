package files

import (
	"path/filepath"
	"slices"
	"strings"
)

// Way says whether a walk enters a folder.
type Way int

// The values of Way.
const (
	Usual   Way = iota // entered, unless git ignores it or it is a link
	Linked             // entered unless git ignores it, even if it is a link
	Never              // left out
	Always             // always entered
	Through            // always entered, and so is everything below it
)

// Walker goes through a tree of folders. It never enters .git or node_modules.
type Walker struct {
	View *View
	Way  func(dir string) Way
	// Visit gets the entries of each folder, except those that git ignores. It must not change them.
	Visit func(dir string, entries []Entry, err error)
	// Landmark is a file name. The view caches the listings of the folders that contain such a file, and of their
	// direct subfolders, because the caller will soon need them.
	Landmark string
}

// MaxAliases limits the number of paths by which a walk enters one folder. Links between a few folders can create
// billions of paths.
const MaxAliases = 16

// step is a folder with the state that it inherits from its parent folders.
type step struct {
	dir     string
	ignores Patterns
	ignored bool     // this folder or a parent is ignored, so no pattern can include an entry again
	above   []string // real paths, to stop at a loop
	through bool
	entered map[string]int // behind a link, by real path; one map for a whole walk
	linked  bool
	marked  bool // the parent folder contains the landmark
}

// Walk visits root, even if git ignores it, and the folders below it.
func (w Walker) Walk(root string) {
	at := step{dir: root}
	if top := w.View.GitRoot(root); top != "" {
		at = step{dir: top}
		at.ignores = w.patterns(at, filepath.Join(top, ".git", "info", "exclude"))
		for rel, _ := Below(top, root); rel != ""; {
			var name string
			name, rel, _ = strings.Cut(rel, "/")
			at.ignores = w.patterns(at, Child(at.dir, ".gitignore"))
			at.dir = Child(at.dir, name)
			at.ignored = at.ignored || at.ignores.Ignore(at.dir, true)
			at.through = at.through || w.Way(at.dir) == Through
		}
		if at.ignored {
			at.ignores, at.ignored = nil, false
		}
	}
	at.through = at.through || w.Way(root) == Through
	at.entered = map[string]int{}
	w.walk(at, w.View.Real(root))
}

// patterns returns the inherited patterns, followed by the patterns of one more ignore file.
func (w Walker) patterns(at step, file string) Patterns {
	return append(slices.Clip(at.ignores), w.View.patternsIn(file, at.dir)...)
}

// shown returns the entries that git does not ignore.
func (at step) shown(entries []Entry) []Entry {
	if at.through || !at.ignored && len(at.ignores) == 0 {
		return entries
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool {
		return e.Name != ".git" && (at.ignored || at.ignores.Ignore(Child(at.dir, e.Name), e.Kind == Folder))
	})
}

func (w Walker) walk(at step, resolved string) {
	if slices.Contains(at.above, resolved) {
		return
	}
	if at.linked {
		at.entered[resolved]++
		if at.entered[resolved] > MaxAliases {
			return
		}
	}
	at.above = append(slices.Clip(at.above), resolved)
	marked := func(entries []Entry) bool {
		_, ok := Find(entries, w.Landmark)
		return ok
	}
	entries, err := w.View.listForWalk(resolved, func(entries []Entry) bool { return at.marked || marked(entries) })
	at.marked = marked(entries)
	_, isRepository := Find(entries, ".git")
	if isRepository && len(at.above) > 1 {
		at.ignores, at.ignored = nil, false // another repository
	}
	if _, ok := Find(entries, ".gitignore"); ok {
		at.ignores = w.patterns(at, Child(at.dir, ".gitignore"))
	}
	shown := at.shown(entries)
	w.Visit(at.dir, shown, err)
	for _, e := range entries {
		if e.Kind != Folder || e.Name == ".git" || e.Name == "node_modules" {
			continue
		}
		_, kept := Find(shown, e.Name)
		next := at
		next.dir, next.ignored = Child(at.dir, e.Name), !kept
		way := w.Way(next.dir)
		next.through = at.through || way == Through
		switch {
		case way == Never, way == Usual && !at.through && (e.Link || !kept), way == Linked && !kept:
		case e.Link:
			next.linked = true
			w.walk(next, w.View.Real(next.dir))
		default:
			w.walk(next, Child(resolved, e.Name))
		}
	}
}
