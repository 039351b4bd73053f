package watch

import (
	"os"
	"path/filepath"
	"time"

	"skillsp/internal/files"
)

// Event is a change on the disk.
type Event struct {
	Path             string // its folder is a real path, without links
	CreatedOrRemoved bool   // the entry may have been created, removed or replaced
}

// IsFolder reports whether the path is a folder now.
func (e Event) IsFolder() bool { return isFolder(e.Path) }

// Reported returns the event for a path that an editor reports as changed. It
// compares what the view has seen with a fresh view of the disk, because the
// editor's type of event says little: editors report as changed a new file that
// is written at once, and a folder that is replaced.
func Reported(view, disk *files.View, path string) Event {
	// The editor spells a path as the user opened it.
	resolved := files.Child(disk.Real(files.Parent(path)), filepath.Base(path))
	entry := disk.Stat(resolved)
	stays := entry.Kind == files.Regular && !entry.Link && view.HasListed(files.Parent(resolved), entry)
	return Event{resolved, !stays}
}

// changedSince returns a folder if its names have changed since a time, else its files that have.
func changedSince(dir string, d Depth, since time.Time) (changed []string) {
	if info, err := os.Stat(dir); err != nil || info.ModTime().After(since) {
		return []string{dir}
	}
	if d == NamesOnly {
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

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
