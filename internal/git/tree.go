package git

import (
	"path"
	"path/filepath"
	"strings"

	"skillsp/internal/message"
)

// Limits on a revision. A few small trees that refer to each other can contain billions of paths.
const (
	maxUntracked = 200_000 // paths that are no longer tracked
	maxDepth     = 256
)

var (
	errTooManyPaths = message.Errorf("it has more than %d paths that are not in the working tree", maxUntracked)
	errTooDeep      = message.Errorf("it has folders more than %d deep", maxDepth)
)

type treeEntry struct {
	name string
	object
}

// readTree returns the entries of each folder of a commit, keyed by the folder's slash-separated path from the
// top.
func (r *Repository) readTree(commit string, now *tracked) (map[string][]treeEntry, error) {
	folders, lost := map[string][]treeEntry{}, 0
	err := r.each(func(record string) error {
		head, full, _ := strings.Cut(record, "\t")
		fields := strings.Fields(head) // mode, type and hash
		if !now.hasName(full) {
			lost++
		}
		switch {
		case len(fields) != 3:
			return message.Errorf("git lists %.80q", record)
		case lost > maxUntracked:
			return errTooManyPaths
		case strings.Count(full, "/") > maxDepth:
			return errTooDeep
		}
		if dir, name := path.Split(full); canCheckOut(name) {
			dir = strings.TrimSuffix(dir, "/")
			folders[dir] = append(folders[dir], treeEntry{name, object{fields[0], fields[2]}})
		}
		return nil
	}, "ls-tree", "-r", "-t", "-z", "--full-tree", commit)
	return folders, err
}

// canCheckOut is false for the names that git refuses to put into a working tree.
func canCheckOut(name string) bool {
	return filepath.IsLocal(name) && filepath.Base(name) == name && name != "." && !strings.EqualFold(name, ".git")
}
