package finding

import (
	"slices"
	"sort"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

type silencedKey struct{}

// silenced returns the spans that comments silence for each rule, in order and without overlaps.
func silenced(file *files.File) map[string][]text.Span {
	return memo.Of(&file.Derived, silencedKey{}, func() map[string][]text.Span {
		byRule := map[string][]text.Span{}
		byStart := func(a, b skill.Suppression) int { return a.Covers.Start - b.Covers.Start }
		all := slices.SortedFunc(slices.Values(skill.Suppressions(file, resolve.Vocabulary())), byStart)
		for _, s := range all {
			spans := byRule[s.Rule]
			switch {
			case s.Covers.Empty():
			case len(spans) > 0 && spans[len(spans)-1].Touches(s.Covers.Start):
				spans[len(spans)-1].End = max(spans[len(spans)-1].End, s.Covers.End)
			default:
				byRule[s.Rule] = append(spans, s.Covers)
			}
		}
		return byRule
	})
}

// SilencedByComment reports whether a comment in the file silences a finding.
func SilencedByComment(file *files.File, f Finding) bool {
	spans := silenced(file)[f.Rule.Name]
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End >= f.Span.Start })
	return i < len(spans) && spans[i].Touches(f.Span.Start)
}
