package complete

import (
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

var (
	idStart = memo.Regexp(`["'(]([^\s"'()]*)$`)
	idRest  = memo.Regexp(`^[^\s"'(),\]}]*`)
)

// completeSettings puts a stand-in ID at the cursor, and asks the runtimes
// whether they read it as one. So it knows no runtime's keys.
func completeSettings(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	src := snapshot.View.Read(path).Text
	typed := idStart().FindStringSubmatch(src[text.LineAt(src, offset).Start:offset])
	if typed == nil {
		return nil
	}
	span := text.Span{Start: offset - len(typed[1]), End: offset + len(idRest().FindString(src[offset:]))}
	const standIn = "stand-in"
	head := src[:span.Start] + standIn
	tail := src[span.End:]
	bracket := ""
	if src[span.Start-1] == '(' {
		bracket = ")"
	}
	// As it is, with the string closed, and with all that follows left out.
	for _, whole := range []string{head + tail, head + bracket + `"` + tail, tree.CloseJSON(head+bracket, `"off"`)} {
		site := snapshot.WithBuffers(map[string]string{path: whole}).Site(path)
		for _, m := range site.Mentions(path) {
			if strings.EqualFold(m.ID, standIn) && m.Span.Start == span.Start {
				return skillProposals(site, span, m.Choices())
			}
		}
	}
	return nil
}
