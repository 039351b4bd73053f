// Package references reports the names of skills, commands and subagents that lead nowhere. It asks a runtime
// what a name calls, and knows neither a runtime's name nor where the history of a repository comes from.
package references

import (
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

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
			if isPermission(doc, call) || isBesideItsSuccessor(doc, call.Span, m.meant.ID) || IsOnlyShown(doc, page.path, call.Span) {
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
