package server

import (
	"maps"
	"os"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.lsp.dev/protocol"

	"skillsp/internal/files"
)

const (
	maxWatches = 2048                  // the system's supply is shared with other programs
	burst      = 20 * time.Millisecond // events this close are taken together
	pollEvery  = 3 * time.Second       // for folders that have no watch
)

// forget has the snapshot look again at paths that changed on the disk.
func (s *server) forget(paths ...string) {
	if len(paths) == 0 {
		return
	}
	defer s.saved.raise()
	s.update(func(st *state) {
		st.snapshot = st.snapshot.Forget(paths...)
		for path, doc := range st.open {
			touched := slices.ContainsFunc(paths, func(changed string) bool { return files.Within(changed, path) })
			if touched && doc.hiddenBOM != hidesBOM(path, doc.text) {
				doc.hiddenBOM = !doc.hiddenBOM
				st.store(path, doc)
			}
		}
	})
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	var paths []string
	for _, event := range params.Changes {
		if path, ok := pathOf(event.URI); ok {
			paths = append(paths, path)
		}
	}
	s.forget(paths...)
	return nil
}

// watcher follows the folders that answers depend on. Many editors watch
// nothing, and none watches the home folder. It belongs to one goroutine.
type watcher struct {
	*server
	system  *fsnotify.Watcher // nil if the system has none to give
	watched map[string]bool
	missing map[string]bool // a watch further up tells when they come
	polled  map[string]bool
}

func (s *server) watchLoop() {
	w := &watcher{server: s, watched: map[string]bool{}, missing: map[string]bool{}, polled: map[string]bool{}}
	var events <-chan fsnotify.Event
	var failures <-chan error
	if system, err := fsnotify.NewWatcher(); err == nil {
		defer func() { _ = system.Close() }()
		w.system, events, failures = system, system.Events, system.Errors
	}
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()

	var changed []string
	var quiet <-chan time.Time
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.looked:
			w.follow()
		case event := <-events:
			if w.notice(event) {
				if changed = append(changed, event.Name); quiet == nil {
					quiet = time.After(burst)
				}
			}
		case <-quiet:
			s.forget(changed...)
			changed, quiet = nil, nil
		case <-failures:
			// Events were lost. Each folder is read again when it gets its new watch.
			w.drop(func(string) bool { return true })
			w.follow()
		case <-poll.C:
			s.forget(slices.Collect(maps.Keys(w.polled))...)
			clear(w.polled)
		}
	}
}

// follow watches the folders that the view has consulted.
func (w *watcher) follow() {
	st := w.current.Load()
	if st == nil {
		return
	}
	consulted := st.snapshot.View.Consulted()
	if len(w.watched) >= maxWatches || len(w.missing) >= maxWatches {
		w.drop(func(dir string) bool {
			_, needed := slices.BinarySearch(consulted, dir)
			return !needed
		})
	}
	var added []string
	for _, dir := range consulted {
		for at := range files.Upward(dir) {
			if w.watched[at] || w.missing[at] || w.polled[at] {
				break
			}
			if !isFolder(at) {
				w.missing[at] = true
				continue
			}
			if w.system != nil && len(w.watched) < maxWatches && w.system.Add(at) == nil {
				w.watched[at], added = true, append(added, at)
			} else if w.system == nil || isListable(at) {
				w.polled[at] = true
			}
			break
		}
	}
	if len(added) > 0 {
		// What lies below them may have changed before the watch began.
		clear(w.missing)
		w.forget(added...)
	}
}

// notice reports whether an event outdates the view. Most events in folders
// such as the home folder do not.
func (w *watcher) notice(event fsnotify.Event) bool {
	st := w.current.Load()
	_, open := st.open[event.Name]
	comesOrGoes := event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename)
	dropped := comesOrGoes && w.drop(func(dir string) bool { return files.Within(event.Name, dir) })
	return open || dropped || st.snapshot.View.Outdated(event.Name, comesOrGoes)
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

// isListable keeps a locked folder above the project from being polled, which
// would read the whole project again each time.
func isListable(dir string) bool {
	f, err := os.Open(dir)
	return err == nil && f.Close() == nil
}
