package finding

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
)

// Occurrence is a finding on one place, before those with one cause are joined.
type Occurrence struct {
	Finding
	Group   string // what the author has to correct; "" if it concerns this place alone
	Target  string // the file or section that the place means
	Written string // the target as the place has it
	Because string // what to say if the cause reaches several targets
	Echo    bool   // it is only a related place of another finding on its target
	Again   bool   // a comment at an earlier place in its file that names the target silences it too
}

// JoinCauses gives one finding for each cause: the most serious, or else the
// first. A place that a comment silences neither speaks for others nor joins them.
// A safe fix edits one file, and is all or nothing, so its places join only each other.
func JoinCauses(view *files.View, all []Occurrence) (findings []Finding) {
	type key struct {
		cause    string
		silenced bool
		fixed    string // the file, if a safe fix edits it
	}
	excused := map[[2]string]bool{} // by file and target
	var order []key
	groups := map[key][]Occurrence{}
	for _, f := range all {
		if f.Group == "" {
			findings = append(findings, f.Finding)
			continue
		}
		k, named := key{cause: f.Group, silenced: SilencedByComment(view.Read(f.Path), f.Finding)}, [2]string{f.Path, f.Target}
		if k.silenced {
			excused[named] = true
		} else if f.Again && excused[named] {
			k.silenced, f.Echo = true, true
		}
		if _, safe := f.SafeFix(); safe {
			k.fixed = f.Path
		}
		if groups[k] == nil {
			order = append(order, k)
		}
		groups[k] = append(groups[k], f)
	}
	for _, k := range order {
		if group := withoutLoneEchoes(groups[k]); len(group) > 0 {
			findings = append(findings, joinGroup(group))
		}
	}
	return findings
}

func withoutLoneEchoes(group []Occurrence) []Occurrence {
	reported := map[string]bool{}
	for _, f := range group {
		reported[f.Target] = reported[f.Target] || !f.Echo
	}
	return slices.DeleteFunc(group, func(f Occurrence) bool { return !reported[f.Target] })
}

func joinGroup(group []Occurrence) Finding {
	first := slices.IndexFunc(group, func(f Occurrence) bool { return !f.Echo })
	for i, f := range group {
		if !f.Echo && f.Severity < group[first].Severity {
			first = i
		}
	}
	lead := group[first]
	if len(group) > 1 {
		lead.Fixes = slices.Clone(lead.Fixes) // notes are shared between snapshots
		if rewrites(lead.Finding) {
			lead.Fixes[0].Edits = slices.Clone(lead.Fixes[0].Edits)
		}
		for _, f := range group {
			if !f.Echo {
				lead.places = append(lead.places, f.Finding)
			}
		}
	}
	seen := map[string]bool{lead.Target: true}
	var others []string
	for _, f := range slices.Delete(group, first, first+1) {
		label := "also named here"
		if f.Target != lead.Target {
			label = "has the same cause"
		}
		if !seen[f.Target] {
			seen[f.Target], others = true, append(others, f.Written)
		}
		if len(lead.Related) < resolve.MaxSameKind {
			lead.Related = append(lead.Related, resolve.Place{Path: f.Path, Span: f.Span, Label: message.TODO(label)})
		}
		if rewrites(lead.Finding) && rewrites(f.Finding) {
			fix := &lead.Fixes[0]
			fix.Edits = append(fix.Edits, f.Fixes[0].Edits...)
			if f.Target != lead.Target {
				fix.Title = message.New("Correct %d places", len(fix.Edits))
			}
		}
	}
	if len(others) > 0 {
		lead.Message = message.New("%s The same goes for %s%s.", lead.Message, message.AndMore(others, 2), lead.Because)
	}
	return lead.Finding
}

// SplitByLevel takes apart each finding that joins rules to which the user gives different levels.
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

// rewrites reports whether the likeliest fix of a finding changes text.
func rewrites(f Finding) bool { return len(f.Fixes) > 0 && len(f.Fixes[0].Edits) > 0 }
