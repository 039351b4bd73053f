package watch

import (
	"io/fs"
	"os"
	"time"

	"skillsp/internal/files"
)

const (
	pollIntervalFactor = 20 // the pause is this many times as long as a round took, within the next two limits
	minPollInterval    = 500 * time.Millisecond
	maxPollInterval    = 5 * time.Second
	coarsestClock      = 2 * time.Second       // of a file system
	clockTick          = 50 * time.Millisecond // of the usual ones
)

// polledFolder is a folder as it was last seen. Nothing stays open between two looks.
type polledFolder struct {
	modified time.Time // zero while a change might leave it the same
	entries  map[string]stamp
}

type stamp struct {
	mode           fs.FileMode
	size, modified int64
	fresh          bool // a further write might leave the rest the same
}

func lookAt(dir string) polledFolder {
	seen := polledFolder{entries: map[string]stamp{}}
	if info, err := os.Stat(dir); err == nil && time.Since(info.ModTime()) > coarsestClock {
		seen.modified = info.ModTime()
	}
	entries, _ := files.ReadDir(dir) // one that cannot be read counts as empty
	for _, e := range entries {
		if e.IsDir() {
			seen.entries[e.Name()] = stamp{mode: fs.ModeDir}
		} else if info, err := e.Info(); err == nil {
			fresh := time.Since(info.ModTime()).Abs() < clockTick
			seen.entries[e.Name()] = stamp{info.Mode(), info.Size(), info.ModTime().UnixNano(), fresh}
		}
	}
	return seen
}

// poll looks at the polled folders again, and returns what has changed.
func (w *Watcher) poll() (events []Event) {
	for dir, before := range w.polled {
		if w.watched[dir] == NamesOnly {
			if info, err := os.Stat(dir); err == nil && info.ModTime().Equal(before.modified) {
				continue
			}
		}
		now := lookAt(dir)
		w.polled[dir] = now
		for name, is := range now.entries {
			if was, known := before.entries[name]; is != was || was.fresh {
				// A link that has changed may lead elsewhere.
				events = append(events, Event{files.Child(dir, name), !known || is.mode != was.mode || !is.mode.IsRegular()})
			}
		}
		for name := range before.entries {
			if _, stays := now.entries[name]; !stays {
				events = append(events, Event{files.Child(dir, name), true})
			}
		}
	}
	return events
}
