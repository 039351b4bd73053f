package server

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"skillsp/internal/files"
	"skillsp/internal/text"
)

const (
	maxWatches = 4096                  // the system's supply is shared with other programs
	burst      = 20 * time.Millisecond // events this close are taken together
)

// depth is what matters about a watched folder.
type depth int

const (
	namesOnly  depth = iota + 1 // a search went through it, so a skill may come
	everything                  // an answer depends on it
)

// watcher follows the folders that answers depend on. It belongs to one goroutine.
//
// The editor watches what it can. The rest is left to the system on Linux, and
// polled elsewhere: on Windows a watch keeps the folders above it from being
// renamed, and on macOS it takes a descriptor for each file.
type watcher struct {
	*server
	system        *systemWatcher // or nil
	since         time.Time      // before the first look at the disk
	followed      files.Progress
	roots         []string // as of then
	watched       map[string]depth
	polled        map[string]polledFolder // those of watched that the system does not watch
	missing       map[string]bool         // a watch further up tells when they come
	limitReported depth                   // the user knows that folders of this depth are past the limit

	delegated     map[string]delegation // by real path
	registrations int
	answers       chan delegationAnswer
}

// watchLoop outlives a fault in the watcher: one that polls takes over.
func (s *server) watchLoop() {
	w := &watcher{server: s, since: time.Now().Add(-coarsestClock), delegated: map[string]delegation{}, answers: make(chan delegationAnswer)}
	for polls := s.polls; s.guard("the watching of folders", func() { w.run(polls) }) != nil; polls = true {
		select {
		case <-s.life.Done():
			return
		case <-time.After(maxPollInterval): // the fault may come again
			s.rewatch.raise()
		}
	}
}

// run starts with no folder watched, and returns when the server ends.
func (w *watcher) run(polls bool) {
	s := w.server
	w.system, w.followed = nil, files.Progress{}
	w.watched, w.polled, w.missing = map[string]depth{}, map[string]polledFolder{}, map[string]bool{}
	var (
		events      <-chan fsnotify.Event
		losses      signal
		changed     []string
		quiet, rest <-chan time.Time
	)
	if !polls {
		if system, err := newSystemWatcher(); err == nil {
			defer func() { _ = system.notify.Close() }()
			w.system, events, losses = system, system.notify.Events, system.lost
		}
	}
	take := func(e event) {
		dropped := e.comesOrGoes && w.drop(func(dir string) bool { return files.Within(e.path, dir) })
		if dropped {
			w.followed = files.Progress{} // even if the view has no need to look again
		}
		if dropped || s.current.Load().isOutdatedBy(e) {
			if changed = append(changed, e.path); quiet == nil {
				quiet = time.After(burst)
			}
		}
	}
	for {
		if rest == nil && len(w.polled) > 0 {
			rest = time.After(minPollInterval)
		}
		select {
		case <-s.life.Done():
			return
		case <-s.rewatch:
			_ = s.guard("the watching of folders", w.follow)
		case answer := <-w.answers:
			w.settle(answer)
		case e := <-events:
			take(event{e.Name, e.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename)})
		case <-rest:
			start := time.Now()
			for _, e := range w.poll() {
				take(e)
			}
			rest = time.After(min(max(pollIntervalFactor*time.Since(start), minPollInterval), maxPollInterval))
		case <-quiet:
			s.forget(changed...)
			changed, quiet = nil, nil
		case <-losses:
			lost := slices.Collect(maps.Keys(w.watched))
			w.unwatch(func(string) bool { return true })
			w.followed = files.Progress{}
			s.forget(lost...)
		}
	}
}

// follow watches the folders that the view has consulted and, as far as there
// is room, those that a search went through.
func (w *watcher) follow() {
	st := w.current.Load()
	if st == nil || w.stopping.Load() || st.snapshot.View.Progress() == w.followed && slices.Equal(st.roots, w.roots) {
		return
	}
	w.followed, w.roots = st.snapshot.View.Progress(), st.roots
	w.delegate(st)
	if len(w.missing) >= maxWatches {
		clear(w.missing)
	}
	consulted := st.snapshot.View.Consulted()
	near, far := w.unwatched(st, consulted)
	w.makeRoom(len(near)+len(far), func(dir string) bool {
		_, needed := slices.BinarySearch(consulted, dir)
		return !needed
	})
	w.makeRoom(len(near), func(dir string) bool { return !st.isNearOpenFile(dir) })
	outdated := w.add(slices.Concat(near, far), everything)

	walked := slices.DeleteFunc(st.snapshot.View.Walked(), func(dir string) bool { return w.watched[dir] != 0 || w.isDelegated(dir) })
	if len(w.watched) < w.maxWatches {
		slices.SortFunc(walked, func(a, b string) int { return cmp.Compare(levels(a), levels(b)) })
	}
	if outdated = append(outdated, w.add(walked, namesOnly)...); len(outdated) > 0 {
		// They may have changed between the look and the watch.
		clear(w.missing)
		w.forget(outdated...)
	}
}

func levels(dir string) int { return strings.Count(dir, string(filepath.Separator)) }

// unwatched returns the folders whose contents have yet to be watched: those
// near open files, and the others. The nearest that exists stands for a missing one.
func (w *watcher) unwatched(st *state, dirs []string) (near, far []string) {
	seen := map[string]bool{}
	for _, dir := range dirs {
		runtime.Gosched() // with the scan on the other core, an edit would wait for a whole time slice
		for at := range files.Upward(dir) {
			if w.watched[at] == everything || w.missing[at] || seen[at] || w.isDelegated(at) {
				break
			}
			if seen[at] = true; !isFolder(at) {
				w.missing[at] = true
				continue
			}
			if st.isNearOpenFile(at) {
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
func (w *watcher) makeRoom(more int, spare func(dir string) bool) {
	if len(w.watched)+more > w.maxWatches {
		w.unwatch(func(dir string) bool { return len(w.watched)+more > w.maxWatches && spare(dir) })
	}
}

// add watches folders up to the limit, and returns what has changed in them lately.
func (w *watcher) add(dirs []string, d depth) (changed []string) {
	var taken []string
	for _, dir := range dirs {
		if w.watched[dir] == 0 && len(w.watched) >= w.maxWatches {
			w.tellOfLimit(d)
			continue
		}
		w.watched[dir], taken = d, append(taken, dir)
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

// tellOfLimit says once what goes unnoticed. Any large repository has more
// folders than the limit, so that alone is only for the log.
func (w *watcher) tellOfLimit(d depth) {
	if d <= w.limitReported {
		return
	}
	w.limitReported = d
	limit := fmt.Sprintf("only %s folders are watched, and this workspace has more. ", text.Number(w.maxWatches))
	if d == namesOnly {
		w.log(limit + "A new skill in one of the deepest is found when you open it.")
	} else {
		w.warn(limit + "Findings may be out of date after another program changes a skill that is not open. Open a smaller folder, or exclude some in .skillsp.yaml.")
	}
}

// isNearOpenFile reports whether a folder holds an open file, or lies in the folder of one.
func (st *state) isNearOpenFile(dir string) bool {
	for path := range st.open {
		if path = st.snapshot.View.Real(path); files.Within(dir, path) || files.Within(filepath.Dir(path), dir) {
			return true
		}
	}
	return false
}

// changedSince returns a folder if its names have changed since a time, else its files that have.
func changedSince(dir string, d depth, since time.Time) (changed []string) {
	if info, err := os.Stat(dir); err != nil || info.ModTime().After(since) {
		return []string{dir}
	}
	if d == namesOnly {
		return nil
	}
	entries, _ := files.ReadDir(dir)
	for _, e := range entries {
		if e.IsDir() {
			continue
		}
		if info, err := e.Info(); err != nil || info.ModTime().After(since) {
			changed = append(changed, files.Child(dir, e.Name()))
		}
	}
	return changed
}

// drop stops following some folders in any way, and reports whether there were any.
func (w *watcher) drop(which func(dir string) bool) bool {
	revoked := w.revoke(which)
	return w.unwatch(which) || revoked
}

// unwatch stops our own watching of some folders, and reports whether there were any.
func (w *watcher) unwatch(which func(dir string) bool) bool {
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

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
