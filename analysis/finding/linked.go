package finding

import (
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// aboutPlace are the rules whose cause is the location of a file, and not its text.
var aboutPlace = []*rule.Rule{rule.SkillNotFound, rule.SkillShadowed, rule.SymlinkDropped}

// JoinLinked adds to the findings on a file those that it has when it is reached through a link. Findings with the
// same cause are joined.
func JoinLinked(findings, linked []Finding, link message.Path) []Finding {
	type spot struct {
		path              string
		rule              *rule.Rule
		SilencedByComment config.Silencer
		span              text.Span
	}
	unpaired := map[spot][]int{}
	for i, f := range findings {
		at := spot{f.Path, f.Rule, f.SuppressedBy, f.Span}
		unpaired[at] = append(unpaired[at], i)
	}
	for _, f := range linked {
		at := spot{f.Path, f.Rule, f.SuppressedBy, f.Span}
		n := slices.IndexFunc(unpaired[at], func(i int) bool { return readAlike(findings[i].Message, f.Message) })
		if n < 0 {
			n = slices.IndexFunc(unpaired[at], func(i int) bool { return sameCause(findings[i], f) })
		}
		if n < 0 {
			f.link = link
			findings = append(findings, f)
			continue
		}
		i := unpaired[at][n]
		findings[i] = unite(findings[i], f)
		unpaired[at] = slices.Delete(unpaired[at], n, n+1)
	}
	return findings
}

// readAlike compares two messages without the full paths in them, which differ through a link.
func readAlike(a, b message.Message) bool {
	shownOnly := func(p message.Path) message.Path { return message.Path{Shown: p.Shown} }
	return a == b || message.Map(a, shownOnly) == message.Map(b, shownOnly)
}

// sameCause reports whether two findings of one rule and place have one cause, or differ only in their runtimes.
func sameCause(a, b Finding) bool {
	return readAlike(a.Cause, b.Cause) && (!a.Cause.IsZero() || !slices.Equal(a.Runtimes, b.Runtimes))
}

// unite joins two findings. It keeps the message of the more serious one. At equal severity it keeps the first,
// unless that is only about the open format.
func unite(first, second Finding) Finding {
	kept, other := first, second
	if second.Severity < first.Severity || second.Severity == first.Severity && len(programs(first.Runtimes)) == 0 {
		kept, other = second, first
	}
	kept.link = first.link
	if kept.Severity <= rule.Warning && other.Severity > rule.Warning {
		return kept // the other runtimes handle the problem, so they are not affected
	}
	if !readAlike(kept.Message, other.Message) && kept.Severity == other.Severity {
		added := slices.DeleteFunc(slices.Clone(other.Runtimes), func(name string) bool { return slices.Contains(kept.Runtimes, name) })
		kept.unnamed = AppendNew(slices.Clone(kept.unnamed), programs(added)...)
	}
	kept.Runtimes = AppendNew(slices.Clone(first.Runtimes), second.Runtimes...)
	kept.Related = AppendNew(slices.Clone(kept.Related), other.Related...)
	kept.Fixes = change.AppendNew(slices.Clip(kept.Fixes), other.Fixes)
	return kept
}

// ExplainLinked completes the messages that JoinLinked made, with the further runtimes and the link. A finding
// that is caused by the location of a link moves to that link.
func ExplainLinked(findings []Finding) []Finding {
	for i := range findings {
		f := &findings[i]
		if len(f.unnamed) > 0 {
			f.Message = message.Sentences(f.Message, message.New("It also affects %s.", message.And(f.unnamed)))
		}
		switch {
		case f.link == message.Path{}:
		case slices.Contains(aboutPlace, f.Rule):
			f.Path = f.link.Full
		default:
			link := message.Path{Full: f.link.Full, Shown: text.Mask(f.link.Shown)}
			f.Message = message.Sentences(f.Message, message.New("This applies where it is linked as %s.", link))
		}
	}
	return findings
}
