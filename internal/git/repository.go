// Package git reads a repository: its configuration, its index, what it ignores, and past revisions. It runs git's
// plumbing commands in a way that lets no configuration start a program or a fetch. It knows nothing about skills.
package git

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"skillsp/internal/files"
	"skillsp/internal/message"
)

// User is where git finds the configuration that is not a repository's own.
type User struct {
	Home string // "" for none
	Root string // the folder that contains etc; "" for none
	Env  map[string]string
}

// Repository is one working tree. All its paths are real.
type Repository struct {
	Top       string // of the working tree
	Dir       string // contains HEAD and the index; "" if Top is not in a repository
	CommonDir string // contains what all worktrees share: objects, refs, config and info

	view   *files.View
	user   User
	config config
	index  func() (index, error)
}

// Open returns the repository that a folder is in. A folder that is not in a repository is treated as the top of a
// new one.
func Open(view *files.View, dir string, user User) (*Repository, error) {
	dir = view.Real(dir)
	r := locate(view, view.GitRoot(dir), dir, user)
	return r, r.readConfig()
}

// locate finds the folders of the repository at top, which is "" if dir is in none.
func locate(view *files.View, top, dir string, user User) *Repository {
	r := &Repository{Top: cmp.Or(top, dir), view: view, user: user, config: config{}}
	r.index = sync.OnceValues(r.readIndex)
	dotGit := files.Child(top, ".git")
	if top == "" || view.IsMounted(dotGit) { // git cannot see a repository inside an archive
		return r
	}
	own := cmp.Or(r.follow(dotGit, "gitdir: "), view.Real(dotGit))
	r.CommonDir = cmp.Or(r.follow(files.Child(own, "commondir"), ""), own)
	hasFolder := func(name string) bool { return view.IsFolder(files.Child(r.CommonDir, name)) }
	if view.IsPresent(files.Child(own, "HEAD")) && hasFolder("objects") && hasFolder("refs") { // git uses the same test
		r.Dir = own
	}
	return r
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
	rest, ok := strings.CutPrefix(path, "~/")
	if ok && r.user.home() != "" {
		return filepath.Join(r.user.home(), rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// home prefers HOME, as git does on Windows too.
func (u User) home() string { return cmp.Or(u.Env["HOME"], u.Home) }

// userFile returns the path of a file in the user's folder for git, or "".
func (r *Repository) userFile(name string) string {
	if dir := r.user.Env["XDG_CONFIG_HOME"]; dir != "" {
		return under(dir, "git", name)
	}
	return under(r.user.home(), ".config", "git", name)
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
	err := file.Err
	isAbsent := errors.Is(err, fs.ErrNotExist) || errors.Is(err, files.ErrDangling) || errors.Is(err, files.ErrNotRegular)
	if err != nil && !isAbsent {
		return "", message.Errorf("%s cannot be read: %w", path, err)
	}
	return files.GitLines(file.Text), nil
}
