package finding

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
)

// Occurrence is a finding at one place, before it is joined with the others that have the same cause.
type Occurrence struct {
	Finding

	// Key is a comparable value for what the author has to correct. Occurrences
	// with equal keys become one finding. It is nil for one that stays alone.
	Key any

	Target      Target
	TargetName  message.Message // how a message names the target
	Explanation message.Message // a clause that says why the cause affects several targets; it may be zero

	// RelatedOnly is true if it is shown only as a related place of another finding about its target.
	RelatedOnly bool

	// SilencedWithEarlier is true if a comment that silences an earlier
	// occurrence with the same file and target silences this one too.
	SilencedWithEarlier bool
}

// Target is what an occurrence is about: a file, a section of a file, or a line.
type Target struct {
	Path, Anchor string
	Line         int
}

// JoinCauses gives one finding for each cause: the most serious occurrence, or else the first.
// An occurrence that a comment silences is joined only with other silenced ones.
// A safe fix edits one file and is applied as a whole, so occurrences with safe fixes are joined only within a file.
func JoinCauses(view *files.View, all []Occurrence) (findings []Finding) {
	type groupKey struct {
		cause     any
		silenced  bool
		fixedFile string // "" without a safe fix
	}
	type targetInFile struct {
		path   string
		target Target
	}
	silencedTargets := map[targetInFile]bool{}
	var order []groupKey
	groups := map[groupKey][]Occurrence{}
	for _, o := range all {
		if o.Key == nil {
			findings = append(findings, o.Finding)
			continue
		}
		key := groupKey{cause: o.Key, silenced: SilencedByComment(view.Read(o.Path), o.Finding)}
		target := targetInFile{o.Path, o.Target}
		if key.silenced {
			silencedTargets[target] = true
		} else if o.SilencedWithEarlier && silencedTargets[target] {
			key.silenced = true
			o.RelatedOnly = true
		}
		if _, safe := o.SafeFix(); safe {
			key.fixedFile = o.Path
		}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], o)
	}
	for _, key := range order {
		if group := withReportedTargets(groups[key]); len(group) > 0 {
			findings = append(findings, joinGroup(group))
		}
	}
	return findings
}

// withReportedTargets removes the occurrences of each target that has only RelatedOnly ones.
func withReportedTargets(group []Occurrence) []Occurrence {
	reported := map[Target]bool{}
	for _, o := range group {
		reported[o.Target] = reported[o.Target] || !o.RelatedOnly
	}
	return slices.DeleteFunc(group, func(o Occurrence) bool { return !reported[o.Target] })
}

func joinGroup(group []Occurrence) Finding {
	first := mostSerious(group)
	lead := group[first]
	if len(group) == 1 {
		return lead.Finding
	}
	lead.Fixes = slices.Clone(lead.Fixes) // notes are shared between snapshots
	if editsText(lead.Finding) {
		lead.Fixes[0].Edits = slices.Clone(lead.Fixes[0].Edits)
	}
	for _, o := range group {
		if !o.RelatedOnly {
			lead.places = append(lead.places, o.Finding)
		}
	}
	seen := map[Target]bool{lead.Target: true}
	var otherTargets []message.Message
	for _, o := range slices.Delete(group, first, first+1) {
		lead.absorb(o)
		if !seen[o.Target] {
			seen[o.Target] = true
			otherTargets = append(otherTargets, o.TargetName)
		}
	}
	lead.Message = message.Sentences(lead.Message, sameGoesFor(otherTargets, lead.Explanation))
	return lead.Finding
}

// mostSerious returns the index of the first occurrence with the highest severity, among those that are reported.
func mostSerious(group []Occurrence) int {
	first := slices.IndexFunc(group, func(o Occurrence) bool { return !o.RelatedOnly })
	for i, o := range group {
		if !o.RelatedOnly && o.Severity < group[first].Severity {
			first = i
		}
	}
	return first
}

// absorb adds another occurrence as a related place, and adds its edits to the first fix.
func (o *Occurrence) absorb(other Occurrence) {
	if len(o.Related) < resolve.MaxSameKind {
		label := message.New("also named here")
		if other.Target != o.Target {
			label = message.New("has the same cause")
		}
		o.Related = append(o.Related, resolve.Place{Path: other.Path, Span: other.Span, Label: label})
	}
	if editsText(o.Finding) && editsText(other.Finding) {
		fix := &o.Fixes[0]
		fix.Edits = append(fix.Edits, other.Fixes[0].Edits...)
		if other.Target != o.Target {
			fix.Title = message.New("Correct %d places", len(fix.Edits))
		}
	}
}

func sameGoesFor(targets []message.Message, explanation message.Message) message.Message {
	const maxNamed = 2
	switch {
	case len(targets) == 0:
		return message.Message{}
	case explanation.IsZero():
		return message.New("The same applies to %s.", message.AndMore(targets, maxNamed))
	default:
		return message.New("The same applies to %s: %s.", message.AndMore(targets, maxNamed), explanation)
	}
}

// SplitByLevel splits each joined finding whose places have rules with different levels in the configuration.
func SplitByLevel(findings []Finding, cfg *config.Config) (split []Finding) {
	for _, f := range findings {
		if slices.ContainsFunc(f.places, func(place Finding) bool { return cfg.Levels[place.Rule.Name] != cfg.Levels[f.Rule.Name] }) {
			split = append(split, f.places...)
		} else {
			split = append(split, f)
		}
	}
	return split
}

// editsText reports whether the first fix of a finding changes text.
func editsText(f Finding) bool { return len(f.Fixes) > 0 && len(f.Fixes[0].Edits) > 0 }
