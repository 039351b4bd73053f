package views

import (
	"slices"
	"strings"

	"skillsp/analysis/xref"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// runtimesTip shows, on the opening fence, what every runtime would do with the file.
func runtimesTip(p xref.Page, offset int) (Tip, bool) {
	s, span := p.Owner, p.Doc.Front.Opening
	if !p.IsSkill() || !p.Doc.Front.Found || !span.Touches(offset) {
		return Tip{}, false
	}
	var rows []string
	for _, v := range s.Site.Skill(s.Path, resolve.Runtimes()).Verdicts {
		name := v.Runtime.Title
		if slices.ContainsFunc(s.Verdicts, func(own *resolve.Verdict) bool { return own.Runtime == v.Runtime }) {
			name = describe.Bold(name)
		}
		row := "- " + name + ": " + text.CodeSpan(describe.Outcome(s.Site, v).String())
		if entry, ok := v.Entry(); ok {
			row += ", " + summaryCost(entry).String()
		}
		rows = append(rows, row)
	}
	body := message.Count(bodyTokens(s, s.Doc.BodySpan.In(s.Doc.Text)), "token")
	notes := message.Sentences(message.New("Findings come from the runtimes in bold."), message.New("The body has %s.", body), tokensNote())
	return Tip{span, describe.Paragraphs(strings.Join(rows, "\n"), notes.String())}, true
}
