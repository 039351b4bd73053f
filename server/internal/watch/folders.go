package watch

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"skillsp/internal/files"
)

// follow watches the folders that the view has consulted and, as far as there
// is room, those that a search went through.
func (w *Watcher) follow(ctx context.Context) {
	scope, ok := w.options.Scope()
	if !ok {
		return
	}
	open := slices.Sorted(scope.Open)
	if scope.View.Progress() == w.followed && slices.Equal(scope.Roots, w.roots) && slices.Equal(open, w.open) {
		return
	}
	w.followed = scope.View.Progress()
	w.roots, w.open = scope.Roots, open
	w.delegate(ctx, scope)
	if len(w.missing) >= DefaultLimit {
		clear(w.missing)
	}
	consulted := scope.View.Consulted()
	near, far := w.unwatched(scope, consulted)
	w.makeRoom(len(near)+len(far), func(dir string) bool {
		_, needed := slices.BinarySearch(consulted, dir)
		return !needed
	})
	w.makeRoom(len(near), func(dir string) bool { return !scope.isNearOpenFile(dir) })
	outdated := w.add(slices.Concat(near, far), Everything)

	walked := slices.DeleteFunc(scope.View.Walked(), func(dir string) bool { return w.watched[dir] != 0 || w.isDelegated(dir) })
	if len(w.watched) < w.options.Limit {
		slices.SortFunc(walked, func(a, b string) int { return cmp.Compare(levels(a), levels(b)) })
	}
	outdated = append(outdated, w.add(walked, NamesOnly)...)
	if len(outdated) > 0 {
		// They may have changed between the look and the watch.
		clear(w.missing)
		w.options.Changed(outdated...)
	}
}

func levels(dir string) int { return strings.Count(dir, string(filepath.Separator)) }

// unwatched returns the folders whose contents have yet to be watched: those
// near open files, and the others. A missing one is replaced by the nearest above it.
func (w *Watcher) unwatched(scope Scope, dirs []string) (near, far []string) {
	seen := map[string]bool{}
	for _, dir := range dirs {
		runtime.Gosched() // with the scan on the other core, an edit would wait for a whole time slice
		for at := range files.Upward(dir) {
			if w.watched[at] == Everything || w.missing[at] || seen[at] || w.isDelegated(at) {
				break
			}
			seen[at] = true
			if !isFolder(at) {
				w.missing[at] = true
				continue
			}
			if scope.isNearOpenFile(at) {
				near = append(near, at)
			} else {
				far = append(far, at)
			}
			break
		}
	}
	return near, far
}

// makeRoom gives up as many spare folders as it takes to watch some more.
func (w *Watcher) makeRoom(more int, spare func(dir string) bool) {
	if len(w.watched)+more > w.options.Limit {
		w.unwatch(func(dir string) bool { return len(w.watched)+more > w.options.Limit && spare(dir) })
	}
}

// add watches folders up to the limit, and returns what has changed in them lately.
func (w *Watcher) add(dirs []string, d Depth) (changed []string) {
	var taken []string
	for _, dir := range dirs {
		if w.watched[dir] == 0 && len(w.watched) >= w.options.Limit {
			if d > w.limitReported {
				w.limitReported = d
				w.options.LimitReached(d)
			}
			continue
		}
		w.watched[dir] = d
		taken = append(taken, dir)
	}
	toPoll := taken
	if w.system != nil {
		toPoll = w.system.add(taken)
	}
	for _, dir := range toPoll {
		if _, polled := w.polled[dir]; !polled {
			w.polled[dir] = lookAt(dir)
		}
	}
	for _, dir := range taken {
		runtime.Gosched()
		changed = append(changed, changedSince(dir, d, w.since)...)
	}
	return changed
}

// isNearOpenFile reports whether a folder contains an open file, or is in the folder of one.
func (scope Scope) isNearOpenFile(dir string) bool {
	for path := range scope.Open {
		path = scope.View.Real(path)
		if files.Within(dir, path) || files.Within(filepath.Dir(path), dir) {
			return true
		}
	}
	return false
}

// drop stops following some folders in any way, and reports whether there were any.
func (w *Watcher) drop(which func(dir string) bool) bool {
	revoked := w.revoke(which)
	return w.unwatch(which) || revoked
}

// unwatch stops our own watching of some folders, and reports whether there were any.
func (w *Watcher) unwatch(which func(dir string) bool) bool {
	before := len(w.watched) + len(w.missing)
	for dir := range w.watched {
		if !which(dir) {
			continue
		}
		if w.system != nil {
			w.system.remove(dir)
		}
		delete(w.watched, dir)
		delete(w.polled, dir)
	}
	maps.DeleteFunc(w.missing, func(dir string, _ bool) bool { return which(dir) })
	return len(w.watched)+len(w.missing) < before
}
