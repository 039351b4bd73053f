// Package git reads a repository's files: where they lie, the configuration,
// the index, what is ignored, and past revisions. It runs no program, so nothing
// that a configuration names is ever run, and nothing is fetched. It knows nothing of skills.
package git

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"

	"skillsp/internal/base/files"
)

// User is where git finds the configuration that is not a repository's own.
type User struct {
	Home string // "" for none
	Root string // the folder that holds etc; "" for none
	Env  map[string]string
}

// Repository is one working tree. All its paths are real.
type Repository struct {
	Top       string // of the working tree
	Dir       string // holds HEAD and the index; "" if Top is in no repository
	CommonDir string // holds what all worktrees share: objects, refs, config and info

	view   *files.View
	user   User
	config config
	index  func() (Index, error)
	blobs  map[string]plumbing.Hash // of the tracked files, once the index is read
	sparse map[string]bool          // the tracked files and folders that are not checked out, likewise
}

// Open returns the repository that a folder lies in. A folder outside any is
// taken for the top of a new one.
func Open(view *files.View, dir string, user User) (*Repository, error) {
	dir = view.Real(dir)
	top := view.GitRoot(dir)
	r := &Repository{Top: cmp.Or(top, dir), view: view, user: user}
	r.index = sync.OnceValues(r.readIndex)
	if top != "" {
		dotGit := files.Child(top, ".git")
		r.Dir = cmp.Or(r.follow(dotGit, "gitdir: "), view.Real(dotGit))
		r.CommonDir = cmp.Or(r.follow(files.Child(r.Dir, "commondir"), ""), r.Dir)
	}
	return r, r.readConfig()
}

// follow returns the folder that a file names after a prefix, or "".
func (r *Repository) follow(file, prefix string) string {
	target, ok := strings.CutPrefix(strings.TrimRight(r.view.Read(file).Text, "\r\n"), prefix)
	if !ok || target == "" {
		return ""
	}
	return r.view.Real(r.absolute(files.Parent(file), target))
}

// absolute resolves a path that is written in one of git's files.
func (r *Repository) absolute(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok && r.home() != "" {
		return filepath.Join(r.home(), rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// home prefers HOME, as git does on Windows too.
func (r *Repository) home() string { return cmp.Or(r.user.Env["HOME"], r.user.Home) }

// userFile returns the path of a file in the user's folder for git, or "".
func (r *Repository) userFile(name string) string {
	if dir := r.user.Env["XDG_CONFIG_HOME"]; dir != "" {
		return under(dir, "git", name)
	}
	return under(r.home(), ".config", "git", name)
}

// under joins names to a folder, if there is one.
func under(dir string, names ...string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.Join(names...))
}

// read returns the lines of a file, each ended by a line feed. The file may be
// absent, or a device such as /dev/null.
func (r *Repository) read(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	file := r.view.Read(r.absolute(r.Top, path))
	if err := file.Err; err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, files.ErrDangling) && !errors.Is(err, files.ErrNotRegular) {
		return "", fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return files.GitLines(file.Text), nil
}
