package views

import (
	"slices"

	"skillsp/analysis/workspace"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
)

// Lens is a line of text that the editor shows above a span.
type Lens struct {
	Span    text.Span
	Title   string
	Request string // the one that it ranks; "" if it gives a verdict
}

// Lenses returns, for a skill file, each runtime's verdict and
// cost; for an evals file, the rank of each request.
func Lenses(snapshot *workspace.Snapshot, path string) []Lens {
	s, ok := snapshot.Skill(path)
	if !ok {
		if slices.Contains(slices.Collect(snapshot.Kinds(path)), workspace.RequestsFile) {
			return evalsLenses(snapshot, path)
		}
		return nil
	}
	return verdictLenses(s, verdictsOf(snapshot, s))
}

func verdictLenses(s *resolve.Skill, verdicts []*resolve.Verdict) (lenses []Lens) {
	for _, v := range verdicts {
		parts := []message.Message{runtimeOutcome(s.Site, v)}
		if entry, ok := v.Entry(); ok {
			parts = append(parts, summaryCost(entry), message.New("body %s", message.Number(bodyTokens(s, v.WholeEntry().Body()))))
		} else if v.Status == resolve.Hidden {
			parts = append(parts, message.New("body %s", message.Count(bodyTokens(s, v.WholeEntry().Body()), "token")))
		}
		lenses = append(lenses, Lens{Span: s.Doc.Anchor(), Title: dotted(parts...)})
	}
	return lenses
}

// Pending is shown instead of a skill's verdicts until its neighbours are known.
var Pending = message.New("Pending: reading the other skills…")

// PendingLenses replaces Lenses until then. It reads no other skill.
func PendingLenses(snapshot *workspace.Snapshot, path string) []Lens {
	if !snapshot.Site(path).IsSkillFile(path) {
		return nil
	}
	return []Lens{{Span: resolve.Document(snapshot.View.Read(path)).Anchor(), Title: Pending.String()}}
}

func summaryCost(entry resolve.Entry) message.Message {
	if entry.Cut {
		return message.New("summary %s, cut", message.Count(entry.Tokens(), "token"))
	}
	return message.New("summary %s", message.Count(entry.Tokens(), "token"))
}

// bodyTokensKey distinguishes the body from the whole file, which some runtimes send.
type bodyTokensKey struct{ length int }

func bodyTokens(s *resolve.Skill, body string) int {
	return memo.Of(&s.File.Derived, bodyTokensKey{len(body)}, func() int { return new(tokens.Counter).CountFile(body) })
}
