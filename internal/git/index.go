package git

import (
	"fmt"
	"os"
	"path"
	"strings"
	"time"

	"skillsp/internal/message"
)

const maxTracked = 2_000_000

// The modes with which git marks the kind of an entry.
const (
	modeFolder     = "040000"
	modeExecutable = "100755"
	modeLink       = "120000"
	modeSubmodule  = "160000"
)

// object is what the index or a revision has under a name.
type object struct{ mode, hash string }

// index is what a repository tracks, keyed by slash-separated paths from the top of the working tree.
type index struct {
	objects map[string]object // files and submodules
	sparse  map[string]bool   // the files, and the whole folders, that are not checked out
}

func (r *Repository) readIndex() (index, error) {
	if r.Dir == "" {
		return index{}, nil
	}
	x := index{map[string]object{}, map[string]bool{}}
	err := r.each(func(record string) error {
		head, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(head) // status, mode, hash and stage
		switch {
		case len(fields) != 4:
			return message.Errorf("git lists %.80q", record)
		case len(x.objects) == maxTracked:
			return message.Errorf("it has more than %d files", maxTracked)
		}
		x.objects[name] = object{fields[1], fields[2]}
		if fields[0] == "S" {
			x.sparse[name] = true
		}
		return nil
	}, "ls-files", "-z", "-t", "--stage")
	if err != nil {
		return index{}, err
	}
	x.addSparseFolders()
	return x, nil
}

func (x index) addSparseFolders() {
	if len(x.sparse) == 0 {
		return
	}
	for name := range x.objects {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			soFar, seen := x.sparse[dir]
			x.sparse[dir] = x.sparse[name] && (soFar || !seen)
		}
	}
}

// stamp is the size and the time that a file had when git last compared it with the index.
type stamp struct{ size, seconds, nanoseconds uint32 }

// readStamps skips output that it does not understand, because git does not guarantee this format.
// git ls-files --modified would be simpler, but it runs filters.
func (r *Repository) readStamps() map[string]stamp {
	const form = " ctime: %d:%d\n mtime: %d:%d\n dev: %d ino: %d\n uid: %d gid: %d\n size: %d"
	const lines = 5 // after each name, and so before the next
	stamps, name := map[string]stamp{}, ""
	_ = r.each(func(record string) error { // a file without a stamp counts as changed
		if name == "" {
			name = record
			return nil
		}
		var s stamp
		var other uint32
		_, err := fmt.Sscanf(record, form, &other, &other, &s.seconds, &s.nanoseconds, &other, &other, &other, &other, &s.size)
		if err != nil {
			return err
		}
		parts := strings.SplitN(record, "\n", lines+1)
		stamps[name], name = s, parts[len(parts)-1]
		return nil
	}, "ls-files", "-z", "--debug")
	return stamps
}

// matches reports whether a file on the disk still has the stamp.
func (s stamp) matches(file string) bool {
	info, err := os.Lstat(file)
	if err != nil || uint32(info.Size()) != s.size {
		return false
	}
	modified := info.ModTime()
	if s.nanoseconds == 0 { // not every git records them
		modified = modified.Truncate(time.Second)
	}
	return modified.Equal(time.Unix(int64(s.seconds), int64(s.nanoseconds)))
}
