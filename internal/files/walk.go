package files

import (
	"path/filepath"
	"slices"
	"strings"
)

// Way is how a walk treats a folder.
type Way int

// The ways.
const (
	Usual   Way = iota // entered, unless git ignores it or it is a link
	Linked             // entered unless git ignores it, even if it is a link
	Never              // left out
	Always             // entered in any case
	Through            // entered in any case, as is all below it
)

// Walker goes through a tree of folders. It never enters .git or node_modules.
type Walker struct {
	View *View
	Way  func(dir string) Way
	// Visit gets the entries of each folder, less those that git ignores. It must not change them.
	Visit func(dir string, entries []Entry, err error)
	// Landmark names a file. The view remembers the folders that hold one, and
	// those directly in them, as it is about to be asked for them.
	Landmark string
}

// MaxAliases is the number of paths by which a walk enters one folder. Links
// among a few folders can make billions.
const MaxAliases = 16

// step is a folder with what the folders above it hand down.
type step struct {
	dir     string
	ignores Patterns
	ignored bool     // the folder is, or one above it, so no pattern brings an entry back
	above   []string // real paths, to stop at a loop
	through bool
	entered map[string]int // behind a link, by real path; one map for a whole walk
	linked  bool
	marked  bool // the folder above holds the landmark
}

// Walk visits root, whatever ignores it, and the folders below it.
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

// patterns returns those handed down, and those of one more file.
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
		if at.entered[resolved]++; at.entered[resolved] > MaxAliases {
			return
		}
	}
	at.above = append(slices.Clip(at.above), resolved)
	marked := func(entries []Entry) bool {
		_, ok := Find(entries, w.Landmark)
		return ok
	}
	entries, err := w.View.glance(resolved, func(entries []Entry) bool { return at.marked || marked(entries) })
	at.marked = marked(entries)
	if _, ok := Find(entries, ".git"); ok && len(at.above) > 1 {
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
