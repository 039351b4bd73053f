package analysis

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
)

// pathFinding is a finding on one place, before those with one cause are joined.
type pathFinding struct {
	Finding
	cause   string // what the author has to correct; "" if it concerns this place alone
	target  string // the file or section that the place means
	written string // the target as the place has it
	because string // what to say if the cause reaches several targets
	echo    bool   // it is only a related place of another finding on its target
	again   bool   // a comment at an earlier place in its file that names the target silences it too
}

// joinCauses gives one finding for each cause: the most serious, or else the
// first. A place that a comment silences neither speaks for others nor joins them.
// A safe fix edits one file, and is all or nothing, so its places join only each other.
func joinCauses(view *files.View, all []pathFinding) (findings []Finding) {
	type key struct {
		cause    string
		silenced bool
		fixed    string // the file, if a safe fix edits it
	}
	excused := map[[2]string]bool{} // by file and target
	var order []key
	groups := map[key][]pathFinding{}
	for _, f := range all {
		if f.cause == "" {
			findings = append(findings, f.Finding)
			continue
		}
		k, named := key{cause: f.cause, silenced: suppressed(view.Read(f.Path), f.Finding)}, [2]string{f.Path, f.target}
		if k.silenced {
			excused[named] = true
		} else if f.again && excused[named] {
			k.silenced, f.echo = true, true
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

func withoutLoneEchoes(group []pathFinding) []pathFinding {
	reported := map[string]bool{}
	for _, f := range group {
		reported[f.target] = reported[f.target] || !f.echo
	}
	return slices.DeleteFunc(group, func(f pathFinding) bool { return !reported[f.target] })
}

func joinGroup(group []pathFinding) Finding {
	first := slices.IndexFunc(group, func(f pathFinding) bool { return !f.echo })
	for i, f := range group {
		if !f.echo && f.Severity < group[first].Severity {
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
			if !f.echo {
				lead.places = append(lead.places, f.Finding)
			}
		}
	}
	seen := map[string]bool{lead.target: true}
	var others []string
	for _, f := range slices.Delete(group, first, first+1) {
		label := "also named here"
		if f.target != lead.target {
			label = "has the same cause"
		}
		if !seen[f.target] {
			seen[f.target], others = true, append(others, showPath(f.written))
		}
		if len(lead.Related) < resolve.MostAlike {
			lead.Related = append(lead.Related, resolve.Place{Path: f.Path, Span: f.Span, Label: message.TODO(label)})
		}
		if rewrites(lead.Finding) && rewrites(f.Finding) {
			fix := &lead.Fixes[0]
			fix.Edits = append(fix.Edits, f.Fixes[0].Edits...)
			if f.target != lead.target {
				fix.Title = message.New("Correct %d places", len(fix.Edits))
			}
		}
	}
	if len(others) > 0 {
		lead.Message = message.New("%s The same goes for %s%s.", lead.Message, message.AndMore(others, 2), lead.because)
	}
	return lead.Finding
}

// splitByLevel takes apart each finding that joins rules to which the user gives different levels.
func splitByLevel(findings []Finding, cfg *config.Config) (split []Finding) {
	for _, f := range findings {
		if slices.ContainsFunc(f.places, func(place Finding) bool { return cfg.Levels[place.Rule.Name] != cfg.Levels[f.Rule.Name] }) {
			split = append(split, f.places...)
		} else {
			split = append(split, f)
		}
	}
	return split
}

// Places returns a finding for each place that this one speaks for, as it would stand alone.
func (f Finding) Places() []Finding {
	if len(f.places) == 0 {
		return []Finding{f}
	}
	_, proven := f.SafeFix()
	places := slices.Clone(f.places)
	for i := range places {
		p := &places[i]
		p.Severity, p.SuppressedBy = max(p.Severity, f.Severity), f.SuppressedBy
		p.Runtimes = appendNew(slices.Clone(p.Runtimes), f.Runtimes...)
		if p.keepSafeFix(proven); f.Fixes == nil {
			p.Fixes = nil
		}
	}
	return places
}

// rewrites reports whether the likeliest fix of a finding changes text.
func rewrites(f Finding) bool { return len(f.Fixes) > 0 && len(f.Fixes[0].Edits) > 0 }
