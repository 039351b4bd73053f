package xref

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Filter says, without a parse, where a search may find something. It may be wrong only in saying yes.
type Filter struct {
	view   *files.View
	names  []string        // what is looked for has one of these in it
	exempt func(File) bool // the files in which it need not; it may be nil
}

// Naming passes the files that may have one of some names.
func Naming(view *files.View, names ...string) Filter { return Filter{view: view, names: names} }

// Passes reports whether a file has to be searched.
func (w Filter) Passes(f File) bool {
	return w.takesWhole(f) || slices.ContainsFunc(w.names, wordsIn(w.view, f.Path).mayName)
}

// Lines returns a test for the lines of a file that have to be searched for paths.
func (w Filter) Lines(f File) LineFilter {
	if w.takesWhole(f) {
		return func(string) bool { return true }
	}
	return func(line string) bool { return slices.ContainsFunc(w.names, newWordSet(line).mayName) }
}

func (w Filter) takesWhole(f File) bool {
	switch strings.ToLower(filepath.Ext(f.Path)) {
	case ".json", ".jsonc", ".toml":
		return true // settings and manifests have more ways to name a thing, and are few
	default:
		return w.exempt != nil && w.exempt(f)
	}
}

// LineFilter says whether a line is searched.
type LineFilter func(line string) bool

// looseWords is skill.LoosePaths for some lines of a text. No such word depends on another line.
func looseWords(src string, wanted LineFilter) (found []skill.LoosePath) {
	start := 0
	for line := range strings.Lines(src) {
		if wanted(line) {
			for _, word := range skill.LoosePaths(line) {
				word.Span = text.Span{Start: start + word.Span.Start, End: start + word.Span.End}
				found = append(found, word)
			}
		}
		start += len(line)
	}
	return found
}

// stem returns the part of a file's name that a path must have: a helper call can leave out the extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Reaching passes the files with a path that may start, end or turn at or below some files or folders. Such a path
// either starts there, or has the name of the file or folder in it. The pages of a skill always pass for its own files.
func Reaching(snapshot *workspace.Snapshot, targets ...string) Filter {
	return reaching(snapshot, targets, nil)
}

func reaching(snapshot *workspace.Snapshot, targets, names []string) Filter {
	for _, target := range targets {
		names = append(names, stem(target))
	}
	exempt := func(f File) bool {
		startsThere := func(target string) bool {
			isOwn := f.Skill != "" && files.Within(files.Parent(f.Skill), target)
			return isOwn || files.Within(target, f.Path) || files.Within(target, snapshot.View.Real(files.Parent(f.Path))) ||
				files.Within(target, snapshot.Site(f.Path).Launch)
		}
		return slices.ContainsFunc(targets, startsThere)
	}
	return Filter{snapshot.View, names, exempt}
}

// LeadingTo is like Reaching, but also passes the files that may reach a target through a link in the workspace.
func LeadingTo(snapshot *workspace.Snapshot, around string, targets ...string) Filter {
	view, links := snapshot.View, snapshot.Around(around).Links()
	withAliases := func(path string) []string {
		aliases := []string{path, view.Real(path)}
		for _, link := range links {
			if view.Real(link) == view.Real(path) {
				aliases = append(aliases, link)
			}
		}
		return slices.Compact(aliases)
	}
	var all, names []string
	for _, target := range targets {
		for _, alias := range withAliases(target) {
			if filepath.Base(alias) != skill.FileName {
				all = append(all, alias)
				continue
			}
			// Most files have the word "skill". A path also names the folder, or a helper call names the skill.
			all = append(all, withAliases(files.Parent(alias))...)
			if s, ok := snapshot.Scratch(alias).Skill(alias); ok {
				names = append(names, namesOf(snapshot, []*resolve.Skill{s})...)
			}
		}
	}
	return reaching(snapshot, all, names)
}

// InUTF16 passes the files in UTF-16.
func InUTF16(snapshot *workspace.Snapshot) func(File) bool {
	return func(f File) bool { return wordsIn(snapshot.View, f.Path).utf16 }
}
