package ide

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

// Lens is a line of text that the editor shows above a span.
type Lens struct {
	Span  text.Span
	Title string
}

// Lenses returns, for each runtime that judges a skill file, its verdict and cost.
func Lenses(snapshot *workspace.Snapshot, path string) []Lens {
	s, ok := snapshot.Skill(path)
	if !ok {
		return nil
	}
	var lenses []Lens
	for _, v := range s.Verdicts {
		parts := []string{v.Runtime.Title + ": " + outcome(s.Site, v)}
		if entry, ok := v.Entry(); ok {
			parts = append(parts, summaryCost(entry), "body "+text.Number(bodyTokens(s)))
		} else if v.Status == resolve.Hidden {
			parts = append(parts, "body "+text.Count(bodyTokens(s), "token"))
		}
		lenses = append(lenses, Lens{s.Doc.Anchor(), text.Printable(strings.Join(parts, " · "))})
	}
	return lenses
}

func summaryCost(entry resolve.Entry) string {
	cost := "summary " + text.Count(entry.Tokens(), "token")
	if entry.Cut {
		cost += ", cut"
	}
	return cost
}

// outcome words a verdict: "listed as mail".
func outcome(site *resolve.Site, v *resolve.Verdict) string {
	switch {
	case v.Status == resolve.Listed && v.Approval:
		return "listed as " + text.Excerpt(v.ID) + ", needs approval"
	case v.Status == resolve.Listed:
		return "listed as " + text.Excerpt(v.ID)
	case v.ShadowedBy != nil && v.ShadowedBy.Path != "":
		return "shadowed by " + site.Show(v.ShadowedBy.Path)
	case v.Reason != "":
		return string(v.Status) + " (" + strings.TrimSuffix(v.Reason, ".") + ")"
	default:
		return string(v.Status)
	}
}

type bodyTokensKey struct{}

func bodyTokens(s *resolve.Skill) int {
	return memo.Of(&s.File.Derived, bodyTokensKey{}, func() int {
		return tokens.Count(strings.TrimSpace(strings.ReplaceAll(s.Doc.BodySpan.In(s.Doc.Text), "\r\n", "\n")))
	})
}
