// Package references reports the names of skills, commands and subagents that lead nowhere. It asks a runtime
// what a name calls, and knows neither a runtime's name nor where the history of a repository comes from.
package references

import (
	"path/filepath"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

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
	named := Named{pointers: slices.DeleteFunc(s.Doc.Pointers(), isOneWord)}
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

func callablesOf(s *resolve.Judged) (all []resolve.Callables) {
	for _, v := range s.Verdicts {
		if callables, ok := s.Site.Callables(v.Runtime, s.Path); ok && v.Status != resolve.Skipped {
			all = append(all, callables)
		}
	}
	return all
}

// CheckSkill reports the calls in a skill that lead nowhere, except those of removed names. It reads a text only
// to place a finding.
func CheckSkill(s *resolve.Judged, named *Named, removed Removed) (findings []finding.Finding) {
	if named == nil {
		return nil
	}
	for _, callables := range callablesOf(s) {
		findings = append(findings, check(s.Site, s.View, callables, named.pages, removed)...)
	}
	return findings
}

// CheckFile is CheckSkill for a command, a subagent or a README.
func CheckFile(site *resolve.Site, callables resolve.Callables, path string, removed Removed) []finding.Finding {
	if !callables.HasPlugins() {
		return nil
	}
	return check(site, site.View, callables, []page{pageAt(site.View, path)}, removed)
}

func check(site *resolve.Site, view *files.View, callables resolve.Callables, pages []page, removed Removed) []finding.Finding {
	j := judge{Callables: callables, view: site.View, cache: &site.Derived, mistakes: map[Name]*mistake{}}
	var found []finding.Occurrence
	examined := 0
	for _, page := range pages {
		for _, written := range page.calls {
			if examined > resolve.MaxSameKind {
				break
			}
			if _, _, works := callables.FindCalled(written); works || written.MayBePath || removed.has(written) {
				continue
			}
			call := written.Likeliest()
			m := j.mistakeIn(nameOf(call))
			if m == nil {
				continue
			}
			examined++
			doc := resolve.Document(view.Read(page.path))
			if isPermission(doc, call) || isBesideItsSuccessor(doc, call.Span, m.meant.ID) || isOnlyShown(doc, page.path, call.Span) {
				continue
			}
			o := m.at(callables.Runtime, page.path, call)
			if m.rule == rule.ReferenceDead && mayBeShown(doc, call.Span) {
				o.Severity = max(o.Severity, rule.Info)
			}
			found = append(found, o)
		}
	}
	joinStaleLists(found)
	return join(site, view, found)
}

// joinStaleLists gives one key to the unknown names of a text that has several, since the text is then out of date.
func joinStaleLists(found []finding.Occurrence) {
	const minNames = 3
	var unknown []*finding.Occurrence
	names := map[key]bool{}
	for i, o := range found {
		if k := o.Key.(key); k.kind == noSuchName && o.Fixes == nil && o.Severity == rule.Warning {
			unknown, names[k] = append(unknown, &found[i]), true
		}
	}
	if len(names) < minNames {
		return
	}
	list := key{plugin: unknown[0].Key.(key).plugin, kind: staleList}
	for _, o := range unknown {
		k := o.Key.(key)
		id := k.plugin + ":" + k.detail
		o.Key, o.Target, o.TargetName = list, finding.Target{Anchor: id}, message.Verbatim(text.Excerpt(id))
	}
}

// join gives one finding for each key, which names its other lines. A whole report joins those of all files.
func join(site *resolve.Site, view *files.View, found []finding.Occurrence) []finding.Finding {
	lineOf := finding.LineFinder(view)
	firstFile := map[any]string{}
	for i := range found {
		o := &found[i]
		if firstFile[o.Key] == "" {
			firstFile[o.Key] = o.Path
		}
		o.Shared = finding.Digest(o.Key)
		if !o.TargetName.IsZero() {
			continue
		}
		line := lineOf(o.Path, o.Span)
		o.Target, o.TargetName = finding.Target{Path: o.Path, Line: line}, message.New("line %d", line)
		if o.Path != firstFile[o.Key] {
			o.TargetName = message.At(site.PathOf(o.Path), line)
		}
	}
	return finding.JoinCauses(view, found)
}
