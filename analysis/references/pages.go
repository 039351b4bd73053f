package references

import (
	"path/filepath"
	"slices"

	"skillsp/analysis/paths"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// This file reads the names in a skill while its texts are at hand.

// page is the calls in one file. It refers to no text.
type page struct {
	path  string
	calls []skill.Invocation
}

// Named is what a skill's files name. It is kept after their texts are dropped.
type Named struct {
	pages    []page
	pointers []skill.Pointer
}

// InSkill returns what a skill names, or nil.
func InSkill(s *resolve.Skill) *Named {
	named := Named{pointers: slices.DeleteFunc(s.Doc.Pointers(), isWordOrPrefixed)}
	if slices.ContainsFunc(callablesOf(s.Judged), resolve.Callables.HasPlugins) {
		for _, path := range PagesOf(s) {
			if page := pageAt(s.View, path); page.calls != nil && (path == s.Path || !isForAnotherRuntime(s.Site, path)) {
				named.pages = append(named.pages, page)
			}
		}
	}
	if len(named.pages)+len(named.pointers) == 0 {
		return nil
	}
	return &named
}

var samplePath = memo.Regexp(`(?i)example|(?:^|/)(?:tests?|fixtures)/`)

// PagesOf returns the files of a skill whose names count as its own. Its examples and tests invent names, and the README of
// its plugin has a check of its own.
func PagesOf(s *resolve.Skill) []string {
	return slices.DeleteFunc(paths.Pages(s), func(path string) bool {
		rel, _ := files.Below(s.Dir, path)
		isExample := path != s.Path && samplePath().MatchString(rel)
		return isExample || files.Parent(path) == s.Plugin() && skill.IsReadme(path)
	})
}

// isForAnotherRuntime reports whether a bundled file is named for a runtime that has no prefixes of this kind.
func isForAnotherRuntime(site *resolve.Site, path string) bool {
	words := text.LowerWords(filepath.Base(path))
	return slices.ContainsFunc(resolve.Runtimes(), func(r *resolve.Runtime) bool {
		if r.IsFormat() || !slices.Contains(words, r.Name) {
			return false
		}
		_, hasPrefixes := site.Callables(r, path)
		return !hasPrefixes
	})
}

// pageAt reads the calls in a file.
func pageAt(view *files.View, path string) page {
	return page{path, skill.Invocations(view.Read(path).Text)}
}
