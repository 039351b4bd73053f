// Package publish prepares what leaves the author's machine: an archive, or a
// catalog's index. It returns bytes and reasons, and writes nothing.
package publish

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// bundle is the files of a skill that are published.
type bundle struct {
	dir    string // the skill's folder
	prefix string // the path to dir from the folder that the user named: "" or "NAME/"

	members  []archive.Member  // sorted by name
	leftOut  []string          // a folder ends in "/"
	archives []string          // of the skill itself, which are left out too
	refusals []message.Message // sentences
	cautions []message.Message // sentences
}

// pathOf returns a file or folder of the skill as an argument of a message.
func (b *bundle) pathOf(name string) message.Path {
	return message.Path{Full: filepath.Join(b.dir, filepath.FromSlash(name)), Shown: b.prefix + name}
}

func (b *bundle) refuse(reason message.Message) { b.refusals = append(b.refusals, reason) }

func (b *bundle) caution(note message.Message) { b.cautions = append(b.cautions, note) }

// refuseUnreadable leaves out the path that an error of the system repeats.
func (b *bundle) refuseUnreadable(name string, err error) {
	b.refuse(message.New("%s cannot be read: %s.", b.pathOf(name), cmp.Or(errors.Unwrap(err), err)))
}

func (b *bundle) refuseUnknownIgnores(name string, err error) {
	b.refuse(message.New("%s is held back, as it is unknown what git ignores there: %s.", b.pathOf(name), err))
}

var litter = []string{
	".git", "node_modules", "__pycache__", ".cache", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".venv", ".DS_Store", "Thumbs.db",
}

// isPrivate reports whether a name is that of a repository, a secret or a cache.
func isPrivate(name string) bool {
	extension := filepath.Ext(name)
	isSample := extension == ".example" || extension == ".sample" || extension == ".template"
	return slices.Contains(litter, name) || extension == ".pyc" || name == ".env" || strings.HasPrefix(name, ".env.") && !isSample
}

// gatherer is one walk over a skill's folder.
type gatherer struct {
	bundle
	view      *files.View
	main, top string                // the skill's file, and its real folder
	filters   map[string]git.Filter // by real folder; none for one that is left out
}

// gather collects what git would keep of the skill whose file is main, less
// what is private and the skill's own archives. The user named the folder named:
// the skill's, or a catalog's.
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
	kept, omitted := map[string]string{}, map[string]bool{}
	visited := 0
	walker := files.Walker{View: view}
	walker.Way = func(at string) files.Way {
		if files.Within(dir, at) && at != dir && (visited > archive.MaxEntries || !g.keeps(at) || !g.enters(view.Real(at))) {
			return files.Never
		}
		return files.Through // the walker's own idea of what git ignores is only good enough for a search
	}
	walker.Visit = func(at string, entries []files.Entry, err error) {
		prefix := strings.TrimPrefix(files.Show(dir, at)+"/", "./")
		if delete(omitted, prefix); err != nil {
			g.refuse(message.New("%s cannot be read: %s.", g.pathOf(prefix), err))
		}
		visited += len(entries)
		for _, e := range entries {
			path, name := files.Child(at, e.Name), prefix+e.Name
			switch wanted := g.keeps(path); {
			case wanted && isArchiveOf(view, path, main):
				g.archives = append(g.archives, name)
			case wanted && !files.Within(g.top, view.Real(path)):
				g.refuse(message.New("%s is a symbolic link that leaves the skill. Put a copy in its place.", g.pathOf(name)))
			case e.Kind == files.Folder:
				omitted[name+"/"] = true // unless the walk enters it
			case !wanted:
				omitted[name] = true
			case e.Kind != files.Regular:
				g.refuse(message.New("%s is not a regular file, or is a link to nothing. Remove it.", g.pathOf(name)))
			case strings.Contains(name, `\`):
				g.refuse(message.New("%s has a backslash, which others take for a folder. Rename it.", g.pathOf(name)))
			default:
				kept[name] = path
			}
		}
	}
	if walker.Walk(dir); visited > archive.MaxEntries {
		g.refuse(g.tooManyFiles())
	}
	for _, name := range slices.Sorted(maps.Keys(kept)) {
		// A link must not carry out what is left out under its own name.
		if target, _ := files.Below(g.top, view.Real(kept[name])); kept[target] == "" {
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

// start finds the filter of the skill's folder. Whoever names a folder that git
// ignores as a whole wants it all the same.
func (g *gatherer) start(user git.User, named string) error {
	repository, err := git.Open(g.view, g.top, user)
	if err != nil {
		return err
	}
	filter, err := repository.Filter(g.top)
	if err = cmp.Or(err, filter.Misread); err != nil {
		return err
	}
	wanted := named == g.top
	if !wanted && files.Within(repository.Top, named) {
		above, err := repository.Filter(named)
		wanted = err == nil && above.HidesFolders()
	}
	if kept, _ := filter.Keeps(filepath.Base(g.main), false); wanted && !kept {
		filter = filter.Admitting(filepath.Base(g.main))
	}
	g.filters = map[string]git.Filter{g.top: filter}
	return nil
}

// keeps judges an entry of a folder that was entered, where it really lies.
func (g *gatherer) keeps(path string) bool {
	name, entry := filepath.Base(path), g.view.Stat(path)
	if isPrivate(name) {
		return false
	}
	kept, err := g.filters[g.view.Real(files.Parent(path))].Keeps(name, entry.Kind == files.Folder && !entry.Link)
	if err != nil {
		g.cautions = []message.Message{
			message.New("A file that git ignores is left out even if it is tracked, as git's index cannot be read: %s.", err),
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
	if err = cmp.Or(err, filter.Misread); err != nil {
		g.refuseUnknownIgnores(files.Show(g.top, dir)+"/", err)
		return false
	}
	g.filters[dir] = filter
	return true
}

func (b *bundle) omits(name string) bool {
	return slices.Contains(b.archives, name) || slices.ContainsFunc(b.leftOut, func(out string) bool {
		return name == out || strings.HasSuffix(out, "/") && strings.HasPrefix(name+"/", out)
	})
}

// lostReferences returns, as sentences, the references to files that are left
// out, and the links to files outside the skill.
func (b *bundle) lostReferences(s *resolve.Skill) (leftOut, outside []message.Message) {
	view := s.Site.View
	seen, queue := map[string]bool{s.Path: true}, []string{s.Path}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, ref := range resolve.Document(view.Read(from)).Body().References {
			target, ok := paths.Follow(s, from, ref)
			isLink := ref.Form == skill.InLink
			if !ok || ref.Label || !isLink && (from != s.Path || !view.IsFile(target.Path)) || ref.Form.IsCall() && !files.Within(s.Dir, target.Path) {
				continue
			}
			switch name, inside := files.Below(s.Dir, target.Path); {
			case inside && b.omits(name):
				leftOut = append(leftOut, message.New("%s refers to %s, which is left out. Remove the reference, or the reason for leaving it out.",
					s.Site.Where(from, ref.Span), message.Path{Full: target.Path, Shown: name}))
			case !inside && isLink:
				outside = append(outside, message.New("%s links to %s, which lies outside the skill. Copy it into the skill, or link to its address.",
					s.Site.Where(from, ref.Span), ref.Path))
			case inside && !seen[target.Path] && skill.IsMarkdown(name):
				seen[target.Path], queue = true, append(queue, target.Path)
			}
		}
	}
	return leftOut, outside
}
