package ide

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
)

// runtimesTip shows, on the opening fence, what every runtime would do with the file.
func runtimesTip(p page, offset int) (Tip, bool) {
	s, span := p.owner, p.doc.Front.Opening
	if !p.isSkill() || !p.doc.Front.Found || !span.Touches(offset) {
		return Tip{}, false
	}
	var rows []string
	for _, v := range s.Site.Skill(s.Path, resolve.Runtimes()).Verdicts {
		name := v.Runtime.Title
		if slices.ContainsFunc(s.Verdicts, func(own *resolve.Verdict) bool { return own.Runtime == v.Runtime }) {
			name = "**" + name + "**"
		}
		row := "- " + name + ": " + code(outcome(s.Site, v))
		if entry, ok := v.Entry(); ok {
			row += ", " + summaryCost(entry)
		}
		rows = append(rows, row)
	}
	return Tip{span, paragraphs(
		strings.Join(rows, "\n"),
		"Findings come from the runtimes in bold. The body has "+text.Count(bodyTokens(s, s.Doc.BodySpan.In(s.Doc.Text)), "token")+". Tokens are "+tokens.Caveat.TODO()+".",
	)}, true
}
