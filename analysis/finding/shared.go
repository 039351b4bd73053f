package finding

import (
	"hash/maphash"
	"slices"

	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

var seed = maphash.MakeSeed()

// Digest returns a value for Shared that is equal for equal causes.
func Digest[T comparable](cause T) uint64 { return maphash.Comparable(seed, cause) }

// JoinShared gives one finding for those in a whole report that have the same Shared cause. The first one stays, and
// names the places of the others.
func JoinShared(findings []Finding, siteOf func(path string) *resolve.Site) []Finding {
	type cause struct {
		shared   uint64
		severity rule.Severity
	}
	others := map[cause][]Finding{}
	kept := slices.DeleteFunc(findings, func(f Finding) bool {
		if f.Shared == 0 {
			return false
		}
		key := cause{f.Shared, f.Severity}
		earlier, repeats := others[key]
		if repeats {
			earlier = append(earlier, f)
		}
		others[key] = earlier
		return repeats
	})
	for i, f := range kept {
		if group := others[cause{f.Shared, f.Severity}]; len(group) > 0 {
			kept[i] = joinShared(f, group, siteOf(f.Path))
		}
	}
	return kept
}

func joinShared(first Finding, others []Finding, site *resolve.Site) Finding {
	const maxNamed = 3
	lead := Occurrence{Finding: first.Moved(func(path string) string { return path })} // a copy, as findings are kept
	placeOf := func(f Finding) resolve.Place { return resolve.Place{Path: site.View.Real(f.Path), Span: f.Span} }
	seen := map[resolve.Place]bool{placeOf(first): true}
	var names []message.Message
	for _, other := range others {
		lead.Runtimes = AppendNew(slices.Clip(lead.Runtimes), other.Runtimes...)
		if seen[placeOf(other)] {
			continue // a caller has reached the script through a link
		}
		seen[placeOf(other)] = true
		lead.absorb(Occurrence{Finding: other, Target: Target{Path: other.Path}})
		names = append(names, site.Where(other.Path, other.Span))
	}
	if len(names) > 0 {
		lead.Message = message.Sentences(lead.Message, message.New("The same mistake is in %s.", message.AndMore(names, maxNamed)))
	}
	return lead.Finding
}
