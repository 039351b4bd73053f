package files

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"skillsp/internal/parallel"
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
	// parents and direct subfolders, because the caller will soon need them.
	Landmark string
}

// MaxAliases limits the number of paths by which a walk enters one folder. Links between a few folders can create
// billions of paths.
const MaxAliases = 16

// step is a folder with the state that it inherits from its parent folders.
type step struct {
	dir      string
	resolved string // the real path
	parent   *step
	ignores  Patterns
	ignored  bool // this folder or a parent is ignored, so no pattern can include an entry again
	through  bool
	linked   bool // the path from the root has a link
	marked   bool // the folder contains the landmark
	awaited  bool // a job that has not started yet will list the folders below this one

	hasMarkedChild atomic.Bool
}

// branch is an entry of a visited folder. It is smaller than a step, and thousands may be waiting.
type branch struct {
	parent  *step
	name    string
	link    bool
	ignored bool
	through bool
}

// Walk visits root, even if git ignores it, and the folders below it, in the order of their names.
func (w Walker) Walk(root string) {
	w.inOrder(w.start(root), map[string]int{}, func(at *step, entries []Entry, err error) { w.Visit(at.dir, entries, err) })
}

// Search is like Walk, but uses every core, so its functions and Way must be safe for concurrent use. A folder is
// visited after its parent. visit takes the place of Visit and returns paths, for each of which job is called. No
// folder below the visited one is listed both by the search and by such a job.
func (w Walker) Search(root string, visit func(dir string, entries []Entry, err error) []string, job func(path string)) {
	each := func(paths []string) { parallel.Each(len(paths), func(i int) { job(paths[i]) }) }
	visitNow := func(at *step, entries []Entry, err error) { each(visit(at.dir, entries, err)) }
	var mu sync.Mutex
	var links []*step
	parallel.Tree(branch{}, func(b branch) []branch {
		if b.parent == nil {
			return w.enter(w.start(root), visitNow)
		}
		at := w.follow(b)
		if !at.linked {
			return w.enter(at, visitNow)
		}
		mu.Lock()
		defer mu.Unlock()
		links = append(links, at)
		return nil
	})

	// Which paths exceed MaxAliases depends on their order, so behind links only the jobs run in parallel.
	slices.SortFunc(links, func(a, b *step) int {
		return slices.Compare(strings.Split(a.dir, separator), strings.Split(b.dir, separator))
	})
	var postponed []string
	entered := map[string]int{}
	for _, link := range links {
		w.inOrder(link, entered, func(at *step, entries []Entry, err error) {
			paths := visit(at.dir, entries, err)
			at.awaited = at.awaited || at.marked && len(paths) > 0
			postponed = append(postponed, paths...)
		})
	}
	each(postponed)
}

// inOrder walks depth first. entered counts the visits behind links, by real path.
func (w Walker) inOrder(at *step, entered map[string]int, visit func(*step, []Entry, error)) {
	if at.linked {
		if at.isLoop() {
			return
		}
		entered[at.resolved]++
		if entered[at.resolved] > MaxAliases {
			return
		}
	}
	for _, b := range w.enter(at, visit) {
		w.inOrder(w.follow(b), entered, visit)
	}
}

func (at *step) isLoop() bool {
	for above := at.parent; above != nil; above = above.parent {
		if above.resolved == at.resolved {
			return true
		}
	}
	return false
}

// start returns the step of a root, with what it inherits from the folders above it in its repository.
func (w Walker) start(root string) *step {
	at := &step{dir: root}
	if top := w.View.GitRoot(root); top != "" {
		at.dir = top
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
	at.resolved = w.View.Real(root)
	return at
}

func (w Walker) follow(b branch) *step {
	from := b.parent
	at := &step{
		dir: Child(from.dir, b.name), parent: from, ignores: from.ignores, ignored: b.ignored,
		through: b.through, linked: from.linked || b.link, awaited: from.awaited,
	}
	switch {
	case b.link:
		at.resolved = w.View.Real(at.dir)
	case from.resolved == from.dir:
		at.resolved = at.dir
	default:
		at.resolved = Child(from.resolved, b.name)
	}
	return at
}

// patterns returns the inherited patterns, followed by the patterns of one more ignore file.
func (w Walker) patterns(at *step, file string) Patterns {
	return append(slices.Clip(at.ignores), w.View.patternsIn(file, at.dir)...)
}

// shown returns the entries that git does not ignore.
func (at *step) shown(entries []Entry) []Entry {
	if at.through || !at.ignored && len(at.ignores) == 0 {
		return entries
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool {
		return e.Name != ".git" && (at.ignored || at.ignores.Ignore(Child(at.dir, e.Name), e.Kind == Folder))
	})
}

// enter visits one folder, and returns the subfolders to enter.
func (w Walker) enter(at *step, visit func(*step, []Entry, error)) (branches []branch) {
	isNeeded := at.awaited || at.parent != nil && at.parent.marked
	entries, err := w.View.listForWalk(at.resolved, func(entries []Entry) bool { return isNeeded || has(entries, w.Landmark) })
	at.marked = has(entries, w.Landmark)
	if at.marked && at.parent != nil && !at.linked && at.parent.hasMarkedChild.CompareAndSwap(false, true) {
		_, _ = w.View.List(at.parent.resolved) // one listing is cheaper than a stat of each subfolder
	}
	if at.parent != nil && has(entries, ".git") {
		at.ignores, at.ignored = nil, false // another repository
	}
	if has(entries, ".gitignore") {
		at.ignores = w.patterns(at, Child(at.dir, ".gitignore"))
	}
	shown := at.shown(entries)
	visit(at, shown, err)
	for _, e := range entries {
		if e.Kind != Folder || e.Name == ".git" || e.Name == "node_modules" {
			continue
		}
		kept := len(shown) == len(entries) || has(shown, e.Name)
		switch way := w.Way(Child(at.dir, e.Name)); {
		case way == Never, way == Usual && !at.through && (e.Link || !kept), way == Linked && !kept:
		default:
			branches = append(branches, branch{at, e.Name, e.Link, !kept, at.through || way == Through})
		}
	}
	return branches
}

func has(entries []Entry, name string) bool {
	_, ok := Find(entries, name)
	return ok
}
