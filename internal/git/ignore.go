package git

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
)

// Filter says which entries of one folder git would keep: those that it tracks,
// and those that it does not ignore.
type Filter struct {
	dir        string
	repository *Repository
	tracked    *tracked
	patterns   files.Patterns
	ignored    bool // this folder or a parent is ignored, so no pattern can include an entry again

	Misread error // names an ignore file whose encoding or line ends hide its patterns from git
}

// Filter returns the filter for a real folder in the working tree.
func (r *Repository) Filter(dir string) (Filter, error) {
	f := Filter{dir: r.Top, repository: r, tracked: &tracked{repository: r}}
	global, named := r.config["core.excludesfile"]
	if !named {
		global = r.userFile("ignore")
	}
	for _, file := range []string{global, under(r.CommonDir, "info", "exclude")} {
		if err := f.add(file); err != nil {
			return f, err
		}
	}
	err := f.addOwn()
	for rel, _ := files.Below(r.Top, dir); rel != "" && err == nil; {
		var name string
		name, rel, _ = strings.Cut(rel, "/")
		f, err = f.Into(name)
	}
	return f, err
}

// returnAsLineEnd matches a carriage return that is used as a line end. It does not match the patterns for the
// macOS file "Icon\r".
var returnAsLineEnd = memo.Regexp(`[^\[\r\n]\r+[^\]#\r\n]`)

func (f *Filter) add(file string) error {
	src, err := f.repository.read(file)
	if files.HasTooManyGlobs(src) {
		return message.Errorf("%s has more than %d KiB of patterns with wildcards", file, files.MaxGlobs>>10)
	}
	if strings.Contains(src, "\x00") {
		f.Misread = message.Errorf("%s is in UTF-16, in which git finds no pattern. Save it as UTF-8", file)
	} else if strings.Contains(src, "\r") && returnAsLineEnd().MatchString(src) {
		f.Misread = message.Errorf("lines of %s end in a carriage return alone, so git reads them as one line. Save it with LF line endings", file)
	}
	f.patterns = append(slices.Clip(f.patterns), files.ParsePatterns(src, f.dir, f.repository.config.isOn("core.ignorecase"))...)
	return err
}

func (f *Filter) addOwn() error {
	file := files.Child(f.dir, ".gitignore")
	if !f.repository.view.Stat(file).Link { // git does not follow a link here
		return f.add(file)
	}
	return nil
}

// Into returns the filter for a folder in this one. A submodule, or any other
// repository, has its own rules.
func (f Filter) Into(name string) (Filter, error) {
	dir, r := files.Child(f.dir, name), f.repository
	if r.view.Exists(files.Child(dir, ".git")) {
		inner, err := Open(r.view, dir, r.user)
		if err != nil {
			return f, err
		}
		return inner.Filter(dir)
	}
	f.ignored = f.ignores(name, true)
	f.dir = dir
	err := f.addOwn()
	return f, err
}

func (f Filter) ignores(name string, isFolder bool) bool {
	return f.ignored || f.patterns.Ignore(files.Child(f.dir, name), isFolder)
}

// Keeps reports whether git would keep a file, or anything in a folder. A link counts as a file. An error means
// that the entry is ignored and the index cannot be read.
func (f Filter) Keeps(name string, isFolder bool) (bool, error) {
	if !f.ignores(name, isFolder) {
		return true, nil
	}
	return f.tracked.has(files.Child(f.dir, name))
}

// anyName is matched only by a pattern for all names, such as "*".
const anyName = "\x00"

// Admitting returns the filter as it would be if no parent folder ignored this whole folder, either by its name or
// with a pattern that matches the named file and every other file. The folder's own patterns, and patterns for
// specific files, still apply.
func (f Filter) Admitting(name string) Filter {
	f.ignored, f.patterns = false, slices.Clone(f.patterns)
	for f.ignores(name, false) {
		i := f.patterns.Deciding(files.Child(f.dir, name), false)
		p := f.patterns[i]
		if p.Base == f.dir || !p.Covers(files.Child(f.dir, anyName), false) {
			break
		}
		f.patterns = slices.Delete(f.patterns, i, i+1)
	}
	return f
}

// HidesFolders reports whether a new folder in this one would be ignored, whatever its name.
func (f Filter) HidesFolders() bool { return f.ignores(anyName, true) }

// tracked is the paths in the index and the folders above them, read when first needed.
type tracked struct {
	repository *Repository
	paths      map[string]bool
	anyCase    bool
}

func (t *tracked) has(file string) (bool, error) {
	_, err := t.repository.index()
	name, _ := files.Below(t.repository.Top, file)
	return t.hasName(name), err
}

// hasName reports whether git tracks a slash-separated path, which is relative to the top of the working tree.
func (t *tracked) hasName(name string) bool {
	if t.paths == nil {
		index, _ := t.repository.index() // an unreadable index counts as empty
		t.paths, t.anyCase = map[string]bool{}, t.repository.config.isOn("core.ignorecase")
		for name := range index.objects {
			for name = t.key(name); !t.paths[name]; name = path.Dir(name) {
				t.paths[name] = true
			}
		}
	}
	return t.paths[t.key(name)]
}

func (t *tracked) key(name string) string {
	if t.anyCase {
		return strings.ToLower(name)
	}
	return name
}
