package analysis

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/config"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// voice is a note with the runtime that makes it.
type voice struct {
	resolve.Note
	runtime *resolve.Runtime
}

func (v voice) severity() Severity {
	switch {
	case v.Impact == resolve.Drops && v.Evidence == resolve.Established:
		return Error
	case v.Impact >= resolve.Alters:
		return Warning
	case v.Impact == resolve.Advice:
		return Info
	default:
		return Hint
	}
}

func checkVerdicts(s *resolve.Skill) []Finding {
	var voices []voice
	for _, verdict := range s.Verdicts {
		for _, note := range verdict.Notes() {
			voices = append(voices, voice{note, verdict.Runtime})
		}
	}
	return fromNotes(voices)
}

// fromNotes gives one finding for each cause, however many runtimes note it.
func fromNotes(voices []voice) []Finding {
	type cause struct {
		kind, path, text string
		span             text.Span
	}
	var order []cause
	groups := map[cause][]voice{}
	for _, v := range voices {
		key := cause{v.Kind, v.Path, v.Cause, v.Span}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], v)
	}
	findings := make([]Finding, len(order))
	for i, key := range order {
		findings[i] = merge(groups[key])
	}
	return findings
}

func merge(group []voice) Finding {
	slices.SortStableFunc(group, func(a, b voice) int { return int(a.severity() - b.severity()) })
	worst := group[0]
	finding := Finding{Path: worst.Path, Span: worst.Span, Severity: worst.severity(), Rule: worst.Kind}
	var effects []string
	actors := map[string][]string{}
	for _, v := range group {
		if finding.Severity <= Warning && v.severity() > Warning || slices.Contains(finding.Runtimes, v.runtime.Name) {
			continue // it copes, so it is not affected
		}
		finding.Runtimes = append(finding.Runtimes, v.runtime.Name)
		if v.Effect != "" {
			effects, actors[v.Effect] = appendNew(effects, v.Effect), append(actors[v.Effect], v.runtime.Actor())
		}
		finding.Related = appendNew(finding.Related, v.Related...)
		for _, fix := range v.Fixes {
			if !slices.ContainsFunc(finding.Fixes, func(old change.Set) bool { return old.Title == fix.Title }) {
				finding.Fixes = append(finding.Fixes, fix)
			}
		}
	}
	finding.Message = worst.Cause
	for i, effect := range effects {
		effects[i] = text.Join(actors[effect], "and") + " will " + effect
	}
	if len(effects) > 0 {
		finding.Message = strings.Join(effects, "; ") + ": " + worst.Cause
	}
	if rest, ok := strings.CutPrefix(finding.Message, "a "); ok {
		finding.Message = "A " + rest
	}
	finding.Message = strings.TrimSpace(finding.Message + ". " + worst.Advice)
	return finding
}

func appendNew[T comparable](list []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// CheckSettings returns the findings on a settings file, for those of the
// runtimes that read it.
func CheckSettings(site *resolve.Site, path string, runtimes []*resolve.Runtime, cfg *config.Config) []Finding {
	var voices []voice
	for _, r := range runtimes {
		for _, note := range site.SettingsNotes(r, path) {
			voices = append(voices, voice{note, r})
		}
	}
	return settle(site.View, fromNotes(voices), cfg)
}

// titlesWith names, for a message, the judging runtimes that have a trait.
func titlesWith(s *resolve.Skill, trait resolve.Trait) string {
	var titles []string
	for _, v := range s.Verdicts {
		if v.Runtime.Has(trait) {
			titles = append(titles, v.Runtime.Title)
		}
	}
	return text.Join(titles, "and")
}
