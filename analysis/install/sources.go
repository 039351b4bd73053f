package install

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/resolve/installer/cmdline"
	"skillsp/schema/skill"
)

// This file decides whether a word of a command means this repository, and which of its files.

// address is a repository on a server, or a place in it.
type address struct {
	kind       cmdline.Kinds
	repository string // as git.OwnerAndName gives it
	name       string // of the repository, as it is written
	folder     string
	skill      string // after an @
	pinned     bool   // it names a revision other than the default branch
}

var (
	addressPattern = memo.Regexp(`^((?:https?|ssh|git)://[^/]+/|git@[^:/]+:|github\.com/)?([\w][\w.-]*)/([\w.-]+?)(?:\.git)?` +
		`(?:/(?:tree|blob|raw)/([^/]+))?(?:/([^@#?]*))?(?:@([^#]+))?(?:#(.+)|\?.*)?$`)
	rawAddress = memo.Regexp(`^https://raw\.githubusercontent\.com/([^/]+/[^/]+)/(?:refs/heads/)?`)
)

func addressOf(word string) (address, bool) {
	match := addressPattern().FindStringSubmatch(rawAddress().ReplaceAllString(word, "https://github.com/$1/raw/"))
	if match == nil {
		return address{}, false
	}
	a := address{kind: cmdline.Address, repository: git.OwnerAndName(match[2] + "/" + match[3]), name: match[3], skill: match[6]}
	if match[1] == "" {
		a.kind = cmdline.Shorthand
	}
	a.folder = strings.Trim(match[5], "/")
	a.pinned = !slices.Contains([]string{"", "main", "master", "HEAD"}, match[4]+match[7])
	return a, true
}

func (r *readme) isOurs(a address) bool { return slices.Contains(r.remotes, a.repository) }

// clone is a folder that a command has filled with a repository.
type clone struct {
	folder string // written
	ours   bool
	block  text.Span
}

// source is what a written path means in the repository.
type source struct {
	found   []string // the readings that exist; a pattern gives each of its matches
	missing string   // if none exists, the path that is evidently meant; "" if it may be the reader's own
}

// sourceOf finds a path that a command reads. A README seldom says in which folder its reader is, so any reading will do.
func (r *readme) sourceOf(index int, word shell.Word) source {
	s := r.steps[index]
	written := s.pathOf(word.Text)
	readings, isInClone := r.readingsOf(s, written)
	for _, reading := range readings {
		if found := r.matches(reading); len(found) > 0 {
			return source{found: found}
		}
	}
	if len(readings) == 0 || r.mayBeMade(index, written) || slices.ContainsFunc(readings, r.mayArriveLater) {
		return source{}
	}
	rel, _ := files.Below(r.Root, readings[0])
	parent := files.Parent(readings[0])
	hasItsParent := parent != r.Root && r.view.IsFolder(parent)
	isOtherFile := filepath.Ext(rel) != "" && filepath.Base(rel) != skill.FileName // the user or the skill may write it
	if isOtherFile || isPlaceholder(rel) || !isInClone && !hasItsParent && r.movedTo(readings[0]) == "" {
		return source{}
	}
	return source{missing: readings[0]}
}

// readingsOf returns the paths in the repository that a written path may mean, the likeliest first.
func (r *readme) readingsOf(s step, written string) (readings []string, isInClone bool) {
	add := func(dir, rest string) {
		if reading := filepath.Join(dir, filepath.FromSlash(rest)); files.Within(r.Root, reading) {
			readings = append(readings, reading)
		}
	}
	hasCloned := false
	for _, c := range slices.Backward(r.clones) {
		hasCloned = hasCloned || c.block == s.Block
		if _, mayBeInside := below(c.folder, s.carried); mayBeInside && !c.ours && !isAnchored(written) {
			return nil, false
		}
		if rest, inside := below(c.folder, written); inside && readings == nil {
			if !c.ours {
				return nil, false
			}
			add(r.Root, rest)
			isInClone = true
		}
	}
	names := strings.Split(written, "/")
	for i, name := range names {
		if r.isRepositoryName(name) {
			if r.view.IsFolder(files.Child(r.Root, name)) { // such as skills, in a repository with that name
				add(r.Root, path.Join(names[i:]...))
			}
			add(r.Root, path.Join(names[i+1:]...))
		}
	}
	here := files.Parent(r.path)
	if !isAnchored(written) && (s.folder == "." || isInClone) {
		add(here, written)
		add(r.Root, written)
	}
	// Without a clone, the reader has the README's skill in a folder with the skill's name.
	if main := files.Child(here, skill.FileName); !hasCloned && r.view.IsFile(main) {
		if names[0] == filepath.Base(here) || names[0] == resolve.WrittenName(r.view, main) {
			add(here, path.Join(names[1:]...))
		}
	}
	return readings, isInClone
}

func (r *readme) isRepositoryName(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), "-main") // as a download unpacks
	return slices.ContainsFunc(r.remotes, func(remote string) bool { return path.Base(remote) == name })
}

// matches returns the files and folders that a path means to a shell.
func (r *readme) matches(pattern string) (found []string) {
	rel, _ := files.Below(r.Root, pattern)
	if !strings.Contains(rel, "*") {
		if r.view.Exists(pattern) {
			return []string{pattern}
		}
		return nil
	}
	for _, dir := range r.matches(files.Parent(pattern)) {
		entries, _ := r.view.List(dir)
		for _, e := range entries {
			if fits, _ := path.Match(filepath.Base(pattern), e.Name); fits && !strings.HasPrefix(e.Name, ".") && len(found) < maxMatches {
				found = append(found, files.Child(dir, e.Name))
			}
		}
	}
	return found
}

// mayArriveLater reports whether a missing path is one that git ignores, such as a build's result, or is in a submodule.
func (r *readme) mayArriveLater(missing string) bool {
	if ignored, _ := r.view.Ignored(r.Root, missing, true); ignored {
		return true
	}
	return r.isInSubmodule(missing)
}

// isInSubmodule reports whether a path is in a submodule, or has one in it.
func (r *readme) isInSubmodule(path string) bool {
	return slices.ContainsFunc(r.submodules, func(m git.Submodule) bool {
		dir := filepath.Join(r.Root, m.Path)
		return files.Within(dir, path) || files.Within(path, dir)
	})
}

// movedTo returns the folder of the skill that has the name of a missing folder, or "".
func (r *readme) movedTo(missing string) string {
	if filepath.Base(missing) == skill.FileName {
		if folder := r.movedTo(files.Parent(missing)); folder != "" {
			return files.Child(folder, skill.FileName)
		}
	}
	name := filepath.Base(missing)
	for _, file := range r.Skills() {
		if filepath.Base(files.Parent(file)) == name && files.Parent(file) != r.Root || resolve.WrittenName(r.view, file) == name {
			return files.Parent(file)
		}
	}
	return ""
}

// reportMissing reports a word that names a path which the repository lacks.
func (r *readme) reportMissing(word shell.Word, missing string, effect message.Message) {
	problem := message.New("%s: the repository has no %s.", effect, text.Excerpt(r.shown(missing).Shown))
	right := r.movedTo(missing)
	if right == "" {
		entries, _ := r.view.List(files.Parent(missing))
		var names []string
		for _, e := range entries {
			names = append(names, e.Name)
		}
		if near := text.Nearest(filepath.Base(missing), names); near != "" {
			right = files.Child(files.Parent(missing), near)
		}
	}
	if strings.EqualFold(right, missing) && strings.Contains(word.Text, `\`) {
		return // Windows ignores letter case
	}
	// Paths that are missing from one folder are one stale list.
	mistake := "missing from " + files.Parent(missing)
	switch right {
	case "":
		r.report(word.Span, mistake, problem, message.New("Correct the path, or remove the command."))
	case r.Root:
		r.report(word.Span, mistake, problem, message.New("The skill is the repository's top folder."))
	default:
		f := r.report(word.Span, mistake+" moved", problem, message.New("Did you mean %s?", r.shown(right)))
		written, wrong := word.Span.In(r.doc.Text), r.shown(missing).Shown
		if at := strings.LastIndex(written, wrong); at >= 0 && !strings.ContainsAny(r.shown(right).Shown, " '\"$") {
			r.replace(f, written[:at]+r.shown(right).Shown+written[at+len(wrong):])
		}
	}
}
