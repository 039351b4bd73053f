package references

import (
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/group"
	"skillsp/internal/memo"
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

func nameOf(call skill.Invocation) Name { return Name{call.ID, call.Form == skill.BySubagentType} }

// Gone is what a name called before a change.
type Gone struct {
	Path    string // where it was
	NewName string // what calls it now, if it was only renamed

	longer []string // the names that start with this one, and still call something
}

// Removed has the names that call nothing any more.
type Removed map[Name]Gone

// Keep records that a name still calls something. It must follow the last name that is added.
func (r Removed) Keep(name Name) {
	delete(r, name)
	for _, reading := range (skill.Invocation{ID: name.ID}).Readings() {
		shorter := Name{reading.ID, name.Subagent}
		if gone, ok := r[shorter]; ok {
			gone.longer = append(gone.longer, name.ID)
			r[shorter] = gone
		}
	}
}

// readingOf returns the longest reading of a call that was removed, unless a longer one still exists.
func (r Removed) readingOf(call skill.Invocation) (skill.Invocation, bool) {
	if len(r) == 0 {
		return call, false
	}
	readings := call.Readings()
	for i, reading := range readings {
		if gone, ok := r[nameOf(reading)]; ok {
			exists := func(longer skill.Invocation) bool { return slices.Contains(gone.longer, longer.ID) }
			return reading, !slices.ContainsFunc(readings[:i], exists)
		}
	}
	return call, false
}

func (r Removed) has(call skill.Invocation) bool {
	_, gone := r.readingOf(call)
	return gone
}

var theSkill = memo.Regexp(`\b[Tt]he [*"]*([\w:-]+)[*"]* skill\b`)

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
		if reading, gone := r.readingOf(call); gone {
			add(nameOf(reading), reading.Span)
		}
	}
	for _, at := range theSkill().FindAllStringSubmatchIndex(doc.Text, resolve.MaxSameKind) {
		add(Name{ID: doc.Text[at[2]:at[3]]}, text.Span{Start: at[2], End: at[3]})
	}
	for _, pointer := range doc.Pointers() {
		add(Name{ID: pointer.ID}, pointer.Span)
	}
	slices.SortFunc(uses, func(a, b Use) int { return a.Span.Start - b.Span.Start })
	return slices.DeleteFunc(resolve.Capped(slices.Compact(uses)), func(u Use) bool { return IsOnlyShown(doc, path, u.Span) })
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

// Check reports the removed names in some files.
func (r Removed) Check(site *resolve.Site, view *files.View, paths, judges []string) []finding.Finding {
	var found []finding.Occurrence
	for _, path := range paths {
		uses := r.UsesIn(view, path)
		if len(uses) == 0 {
			continue
		}
		doc := resolve.Document(view.Read(path))
		onOneLine := func(a, b Use) bool { return !strings.Contains(doc.Text[a.Span.Start:b.Span.Start], "\n") }
		for _, line := range group.Adjacent(uses, onOneLine) {
			found = append(found, r.findingsOnLine(site, doc, line, judges)...)
		}
	}
	return join(site, view, found)
}

// findingsOnLine gives the removed names in one line one key, as they need one edit. A renamed one has its own advice.
func (r Removed) findingsOnLine(site *resolve.Site, doc *skill.Document, uses []Use, judges []string) (found []finding.Occurrence) {
	var causes []string
	for _, use := range uses {
		if r[use.Name].NewName == "" {
			causes = finding.AppendNew(causes, r.causeOf(use.Name))
		}
	}
	for _, use := range uses {
		o := finding.Occurrence{Finding: r.finding(site, use, judges), Key: r.causeOf(use.Name)}
		if mayBeShown(doc, use.Span) {
			o.Severity = rule.Info
		}
		if len(causes) > 1 && r[use.Name].NewName == "" {
			o.Key = strings.Join(causes, "\n")
			o.Target, o.TargetName = finding.Target{Anchor: use.ID}, message.Verbatim(use.ID)
		}
		found = append(found, o)
	}
	return found
}

// causeOf returns the path of what was removed or renamed, or the prefix of a plugin that was renamed.
func (r Removed) causeOf(name Name) string {
	prefix, rest, _ := strings.Cut(name.ID, ":")
	if _, newRest, _ := strings.Cut(r[name].NewName, ":"); rest != "" && rest == newRest {
		return prefix
	}
	return r[name].Path
}

func (r Removed) finding(site *resolve.Site, use Use, judges []string) finding.Finding {
	gone := r[use.Name]
	f := finding.Finding{Path: use.Path, Span: use.Span, Severity: rule.Warning, Rule: rule.ReferenceRemoved, Runtimes: judges}
	if gone.NewName == "" {
		f.Message = message.New("%s no longer exists: this change removes %s. Name something else here, or restore it.", use.ID, site.PathOf(gone.Path))
		return f
	}
	f.Message = message.New("%s no longer exists: this change renames it. Write %s.", use.ID, gone.NewName)
	f.Fixes = []change.Set{change.Replacement(use.Path, use.Span, gone.NewName)}
	return f
}
