package server

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"skillsp/internal/files"
)

const (
	maxWatches = 4096                  // the system's supply is shared with other programs
	reserved   = 512                   // of those, for the folders near open files
	burst      = 20 * time.Millisecond // events this close are taken together
)

// watcher follows the folders that answers depend on. Many editors watch
// nothing, and none watches the home folder. It belongs to one goroutine.
type watcher struct {
	*server
	system   *fsnotify.Watcher
	since    time.Time // before the first look at the disk
	followed files.Progress
	watched  map[string]bool
	missing  map[string]bool // a watch further up tells when they come
}

func (s *server) watchLoop() {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return // the editor's own events and saves still count
	}
	defer func() { _ = system.Close() }()
	const coarsestClock = 2 * time.Second // of a file system
	w := &watcher{server: s, system: system, since: time.Now().Add(-coarsestClock), watched: map[string]bool{}, missing: map[string]bool{}}

	var changed []string
	var quiet <-chan time.Time
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.looked:
			w.follow()
		case event := <-system.Events:
			if w.notice(event) {
				if changed = append(changed, event.Name); quiet == nil {
					quiet = time.After(burst)
				}
			}
		case <-quiet:
			s.forget(changed...)
			changed, quiet = nil, nil
		case <-system.Errors: // events were lost
			lost := slices.Collect(maps.Keys(w.watched))
			w.drop(func(string) bool { return true })
			s.forget(lost...)
		}
	}
}

// follow watches the folders that the view has consulted.
func (w *watcher) follow() {
	st := w.current.Load()
	if st == nil || st.snapshot.View.Progress() == w.followed {
		return
	}
	w.followed = st.snapshot.View.Progress()
	consulted := st.snapshot.View.Consulted()
	if len(w.watched) >= maxWatches || len(w.missing) >= maxWatches {
		w.drop(func(dir string) bool {
			_, needed := slices.BinarySearch(consulted, dir)
			return !needed || len(w.watched) > maxWatches-reserved && !st.isNearOpenFile(dir)
		})
	}
	var outdated []string
	for _, dir := range consulted {
		runtime.Gosched() // with the scan on the other core, an edit would wait for a whole time slice
		for at := range files.Upward(dir) {
			if w.watched[at] || w.missing[at] || len(w.watched) >= maxWatches || len(w.watched) >= maxWatches-reserved && !st.isNearOpenFile(at) {
				break
			}
			if !isFolder(at) {
				w.missing[at] = true
				continue
			}
			if w.system.Add(at) == nil {
				w.watched[at], outdated = true, append(outdated, changedSince(at, w.since)...)
			}
			break
		}
	}
	if len(outdated) > 0 {
		// They may have changed between the look and the watch.
		clear(w.missing)
		w.forget(outdated...)
	}
}

// isNearOpenFile reports whether a folder holds an open file, or lies in the folder of one.
func (st *state) isNearOpenFile(dir string) bool {
	for path := range st.open {
		if files.Within(dir, path) || files.Within(filepath.Dir(path), dir) {
			return true
		}
	}
	return false
}

// changedSince returns a folder if its names have changed since a time, else its files that have.
func changedSince(dir string, since time.Time) (changed []string) {
	if info, err := os.Stat(dir); err != nil || info.ModTime().After(since) {
		return []string{dir}
	}
	entries, _ := os.ReadDir(dir)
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

// notice reports whether an event outdates the view, or may bring a skill.
// Most events in folders such as the home folder do neither.
func (w *watcher) notice(event fsnotify.Event) bool {
	st := w.current.Load()
	_, open := st.open[event.Name]
	comesOrGoes := event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename)
	dropped := comesOrGoes && w.drop(func(dir string) bool { return files.Within(event.Name, dir) })
	arrives := event.Has(fsnotify.Create) && st.snapshot.Workspace().Holds(event.Name) && (filepath.Ext(event.Name) == ".md" || isFolder(event.Name))
	if arrives && len(w.watched) < maxWatches-reserved && isFolder(event.Name) && w.system.Add(event.Name) == nil {
		w.watched[event.Name] = true // its SKILL.md may come later
	}
	return open || dropped || arrives || st.snapshot.View.Outdated(event.Name, comesOrGoes)
}

// drop stops following some folders, and reports whether there were any.
func (w *watcher) drop(which func(dir string) bool) bool {
	before := len(w.watched) + len(w.missing)
	for dir := range w.watched {
		if which(dir) {
			_ = w.system.Remove(dir) // the watch on a deleted folder is gone already
			delete(w.watched, dir)
		}
	}
	maps.DeleteFunc(w.missing, func(dir string, _ bool) bool { return which(dir) })
	return len(w.watched)+len(w.missing) < before
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
