package watch

import "github.com/fsnotify/fsnotify"

// systemWatcher has the system report the changes in folders. It avoids
// the bugs that fsnotify has when folders are renamed faster than their events are read.
type systemWatcher struct {
	notify *fsnotify.Watcher
	added  map[string]bool
	lost   signal // events may have been lost
}

func newSystemWatcher() (*systemWatcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	sw := &systemWatcher{notify, map[string]bool{}, make(signal, 1)}
	// fsnotify sends some errors while it has the lock that Add and Remove
	// need, so whoever calls those cannot be the one to receive them.
	go func() {
		for range notify.Errors {
			sw.lost.raise()
		}
	}()
	return sw, nil
}

// add watches folders, and returns those that the system will not report on.
func (sw *systemWatcher) add(dirs []string) (unwatched []string) {
	if len(dirs) == 0 {
		return nil
	}
	for _, dir := range dirs {
		// If a path is added again after another watched folder has taken its
		// place, fsnotify keeps half of its entry, and panics when it is removed.
		if !sw.added[dir] {
			sw.added[dir] = true
			_ = sw.notify.Add(dir) // the list below shows whether it worked
		}
	}
	// Add succeeds without effect for a folder that is watched under another path.
	listed := map[string]bool{}
	for _, dir := range sw.notify.WatchList() {
		listed[dir] = true
	}
	for _, dir := range dirs {
		if !listed[dir] {
			unwatched = append(unwatched, dir)
		}
	}
	return unwatched
}

func (sw *systemWatcher) remove(dir string) {
	if sw.added[dir] {
		delete(sw.added, dir)
		_ = sw.notify.Remove(dir) // the watch on a deleted folder is gone already
	}
}
