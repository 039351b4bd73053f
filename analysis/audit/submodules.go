package audit

import (
	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/message"
)

// submodule is a git submodule whose files are not there.
type submodule struct {
	path, url   string
	existingDir string // the innermost folder at or above path that exists
	err         error  // if set, path is a .gitmodules that cannot be read
}

// declaredAt returns the absent submodules that a .gitmodules in a folder or above it names.
// A download or an archive has that file, and no repository to ask.
func (a *Auditor) declaredAt(dir string) []submodule {
	return inherited(a, &a.declared, dir, func(dir string) (absent []submodule) {
		path := files.Child(dir, ".gitmodules")
		if !a.view.IsFile(path) || !within(a.bounds, a.view.Real(path)) {
			return nil
		}
		var declared []git.Submodule
		file := a.view.Read(path)
		err := file.Err
		if err == nil {
			declared, err = git.DeclaredSubmodules(file.Text)
		}
		if err != nil {
			absent = append(absent, submodule{path: path, existingDir: dir, err: err})
		}
		for _, named := range declared {
			at := below(dir, named.Path)
			if entries, _ := a.view.List(at); len(entries) > 0 || !files.Within(dir, at) {
				continue
			}
			for existingDir := range files.Upward(at) {
				if a.view.IsFolder(existingDir) {
					absent = append(absent, submodule{path: at, url: named.URL, existingDir: existingDir})
					break
				}
			}
		}
		return absent
	})
}

// submodules adds the absent submodules that belong in a folder, or that are the folder itself.
func (r *reader) submodules(dir string) {
	declared := false
	for _, m := range r.declaredAt(dir) {
		switch {
		case m.existingDir != dir:
			continue
		case m.err != nil:
			r.unread(m.path, message.New("submodules may be missed: %s", m.err))
		default:
			commit, _ := git.SubmoduleCommit(r.view, m.path) // the row is useful without it
			r.unread(m.path, absentSubmodule(m.url, commit))
		}
		declared = true
	}
	// Git leaves an empty folder for each, also for one that .gitmodules omits.
	if entries, err := r.view.List(dir); declared || err != nil || len(entries) > 0 {
		return
	}
	if commit, err := git.SubmoduleCommit(r.view, dir); err != nil {
		r.unread(dir, message.New("this empty folder may be a submodule: %s", err))
	} else if commit != "" {
		r.unread(dir, absentSubmodule("", commit))
	}
}

// absentSubmodule names the whole commit, so that diff shows when a submodule is moved to another.
func absentSubmodule(url, commit string) message.Message {
	switch {
	case url != "" && commit != "":
		return message.New("it is a submodule that is not checked out, from %s, at commit %s", url, commit)
	case url != "":
		return message.New("it is a submodule that is not checked out, from %s", url)
	case commit != "":
		return message.New("it is a submodule that is not checked out, at commit %s", commit)
	default:
		return message.New("it is a submodule that is not checked out")
	}
}
