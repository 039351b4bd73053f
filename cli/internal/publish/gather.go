package publish

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/message"
)

var privateNames = []string{
	".git", "node_modules", "__pycache__", ".cache", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".venv", ".DS_Store", "Thumbs.db",
}

// isPrivate reports whether a name belongs to a repository, a secret or a cache.
func isPrivate(name string) bool {
	extension := filepath.Ext(name)
	isSample := extension == ".example" || extension == ".sample" || extension == ".template"
	return slices.Contains(privateNames, name) || extension == ".pyc" || name == ".env" || strings.HasPrefix(name, ".env.") && !isSample
}

// gatherer is one walk over a skill's folder.
type gatherer struct {
	bundle
	view      *files.View
	main, top string                // the skill's file, and its real folder
	filters   map[string]git.Filter // by real folder; none for one that is left out
}

// gather collects the files that git would keep of the skill whose file is main, except
// for private files and the skill's own archives. The parameter named is the folder
// that the user named, which is the skill's or a catalog's.
func gather(view *files.View, user git.User, main, named string) bundle {
	dir := files.Parent(main)
	g := gatherer{view: view, main: main, top: view.Real(dir)}
	g.dir = dir
	if dir != named {
		g.prefix = filepath.Base(dir) + "/"
	}
	if err := g.start(user, view.Real(named)); err != nil {
		g.refuseUnknownIgnores(filepath.Base(main), err)
		return g.bundle
	}
	kept := map[string]string{} // paths by name
	omitted := map[string]bool{}
	visited := 0
	walker := files.Walker{View: view}
	walker.Way = func(at string) files.Way {
		if files.Within(dir, at) && at != dir && (visited > archive.MaxEntries || !g.keeps(at) || !g.enters(view.Real(at))) {
			return files.Never
		}
		return files.Through // The walker's own handling of git's ignore rules is only exact enough for a search.
	}
	walker.Visit = func(at string, entries []files.Entry, err error) {
		prefix := strings.TrimPrefix(files.Show(dir, at)+"/", "./")
		delete(omitted, prefix)
		if err != nil {
			g.refuse(message.New("%s cannot be read: %s.", g.pathOf(prefix), err))
		}
		visited += len(entries)
		for _, e := range entries {
			path, name := files.Child(at, e.Name), prefix+e.Name
			wanted := g.keeps(path)
			switch {
			case wanted && isArchiveOf(view, path, main):
				g.archives = append(g.archives, name)
			case wanted && !files.Within(g.top, view.Real(path)):
				g.refuse(message.New("%s is a symbolic link that leads out of the skill. Replace it with a copy.", g.pathOf(name)))
			case e.Kind == files.Folder:
				omitted[name+"/"] = true // This is undone if the walk enters the folder.
			case !wanted:
				omitted[name] = true
			case e.Kind != files.Regular:
				g.refuse(message.New("%s is not a regular file, or is a broken link. Remove it.", g.pathOf(name)))
			case strings.Contains(name, `\`):
				g.refuse(message.New("%s has a backslash, which other programs read as a folder separator. Rename it.", g.pathOf(name)))
			default:
				kept[name] = path
			}
		}
	}
	walker.Walk(dir)
	if visited > archive.MaxEntries {
		g.refuse(g.tooManyFiles())
	}
	for _, name := range slices.Sorted(maps.Keys(kept)) {
		// A symbolic link must not publish a file that is left out under its own name.
		target, _ := files.Below(g.top, view.Real(kept[name]))
		if kept[target] == "" {
			omitted[name] = true
		} else {
			g.members = append(g.members, archive.Member{Name: name, Path: kept[name]})
		}
	}
	g.leftOut = slices.Sorted(maps.Keys(omitted))
	return g.bundle
}

func (b *bundle) tooManyFiles() message.Message {
	if b.prefix == "" {
		return message.New("The skill has more than %s files and folders.", message.Number(archive.MaxEntries))
	}
	return message.New("%s has more than %s files and folders.", b.pathOf(""), message.Number(archive.MaxEntries))
}

// start finds the filter of the skill's folder. A user who names a folder that git
// ignores completely still wants to publish it.
func (g *gatherer) start(user git.User, named string) error {
	repository, err := git.Open(g.view, g.top, user)
	if err != nil {
		return err
	}
	filter, err := repository.Filter(g.top)
	if err := cmp.Or(err, filter.Misread); err != nil {
		return err
	}
	wanted := named == g.top
	if !wanted && files.Within(repository.Top, named) {
		above, err := repository.Filter(named)
		wanted = err == nil && above.HidesFolders()
	}
	kept, _ := filter.Keeps(filepath.Base(g.main), false)
	if wanted && !kept {
		filter = filter.Admitting(filepath.Base(g.main))
	}
	g.filters = map[string]git.Filter{g.top: filter}
	return nil
}

// keeps reports whether an entry of a visited folder is published. It uses the filter of the real folder, after symbolic links.
func (g *gatherer) keeps(path string) bool {
	name, entry := filepath.Base(path), g.view.Stat(path)
	if isPrivate(name) {
		return false
	}
	kept, err := g.filters[g.view.Real(files.Parent(path))].Keeps(name, entry.Kind == files.Folder && !entry.Link)
	if err != nil {
		g.cautions = []message.Message{
			message.New("A file that git ignores is left out even if it is tracked, because git's index cannot be read: %s.", err),
		}
	}
	return kept
}

// enters reports whether a real folder is published, and finds its filter.
func (g *gatherer) enters(dir string) bool {
	if _, known := g.filters[dir]; known {
		return true
	}
	if !files.Within(g.top, dir) || !g.enters(files.Parent(dir)) || !g.keeps(dir) {
		return false
	}
	filter, err := g.filters[files.Parent(dir)].Into(filepath.Base(dir))
	if err := cmp.Or(err, filter.Misread); err != nil {
		g.refuseUnknownIgnores(files.Show(g.top, dir)+"/", err)
		return false
	}
	g.filters[dir] = filter
	return true
}
