package references

import (
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file finds the names of skills, commands and subagents that a change has removed.

// Name is a word that called a skill or a command, or else a subagent.
type Name struct {
	ID       string
	Subagent bool
}

// Gone is what a name called before a change.
type Gone struct {
	Path    string // where it was
	NewName string // what calls it now, if it was only renamed
}

// Removed has the names that call nothing any more.
type Removed map[Name]Gone

// Use is a place that still has such a name.
type Use struct {
	Name
	Path string
	Span text.Span
}

// UsesIn returns the places in a Markdown file that call a removed name, or speak of it as a skill.
func (r Removed) UsesIn(view *files.View, path string) (uses []Use) {
	file := view.Read(path)
	if !r.mayBeIn(file.Text) {
		return nil
	}
	doc := resolve.Document(file)
	add := func(name Name, span text.Span) {
		if _, gone := r[name]; gone {
			uses = append(uses, Use{name, path, span})
		}
	}
	isOther := func(m skill.IDMention) bool {
		_, gone := r[Name{ID: m.ID}]
		return !gone || m.Sigil != "" && m.Sigil != "/" || m.Prefix
	}
	for _, m := range resolve.Capped(slices.DeleteFunc(doc.IDMentions(), isOther)) {
		if doc.Certainty(m, "/") == skill.Certain {
			add(Name{ID: m.ID}, m.Span)
		}
	}
	for _, call := range skill.Invocations(doc.Text) {
		add(Name{call.ID, call.Form == skill.BySubagentType}, call.Span)
	}
	for _, pointer := range doc.Pointers() {
		add(Name{ID: pointer.ID}, pointer.Span)
	}
	slices.SortFunc(uses, func(a, b Use) int { return a.Span.Start - b.Span.Start })
	return slices.DeleteFunc(resolve.Capped(slices.Compact(uses)), func(u Use) bool { return isOnlyShown(doc, path, u.Span) })
}

func (r Removed) mayBeIn(src string) bool {
	const maxSearches = 100 // a parse is quicker than more
	for name := range r {
		if len(r) > maxSearches || strings.Contains(src, name.ID) {
			return true
		}
	}
	return false
}

// Check reports the removed names in some files, except at the places that have one of the other findings.
func (r Removed) Check(site *resolve.Site, view *files.View, paths, judges []string, others []finding.Finding) []finding.Finding {
	reported := map[resolve.Place]bool{}
	for _, f := range others {
		for _, place := range f.Places() {
			reported[resolve.Place{Path: place.Path, Span: place.Span}] = true
		}
	}
	var found []finding.Occurrence
	for _, path := range paths {
		for _, use := range r.UsesIn(view, path) {
			if !reported[resolve.Place{Path: path, Span: use.Span}] {
				found = append(found, finding.Occurrence{Finding: r.finding(site, use, judges), Key: use.Name})
			}
		}
	}
	return join(site, view, found)
}

func (r Removed) finding(site *resolve.Site, use Use, judges []string) finding.Finding {
	gone := r[use.Name]
	f := finding.Finding{Path: use.Path, Span: use.Span, Severity: rule.Warning, Rule: rule.ReferenceRemoved, Runtimes: judges}
	if gone.NewName == "" {
		f.Message = message.New("%s no longer exists: this change removes %s. Name something else here, or restore it.", use.ID, site.PathOf(gone.Path))
		return f
	}
	f.Message = message.New("%s no longer exists: this change renames it. Write %s.", use.ID, gone.NewName)
	f.Fixes = []change.Set{change.Guess(message.New("Change to %s", gone.NewName), use.Path, text.Edit{Span: use.Span, New: gone.NewName})}
	return f
}
