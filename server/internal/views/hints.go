package views

import (
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// Hint is a label that the editor shows at an offset.
type Hint struct {
	Offset int
	Label  string
}

// closers are what ends a reference, so that a hint is shown outside it.
var closers = memo.Regexp("^(?:[\"'] */>|>?\\)|[\"'`])?")

// hintTokens is the cost from which a file is worth a hint. The hover shows the cost of any file.
const hintTokens = 1000

// Hints returns, for a part of a page, the cost of each large file where the
// page first refers to it. A script that is run costs nothing.
func Hints(snapshot *workspace.Snapshot, path string, within text.Span) (hints []Hint) {
	p, ok := xref.PageAt(snapshot, path)
	if !ok {
		return nil
	}
	seen := map[string]bool{p.Path: true}
	for _, ref := range p.Doc.Body().References {
		if ref.Label || ref.Span.End > within.End || ref.Form == skill.InScriptTag || ref.Form == skill.InScriptCall || ref.Form == skill.InCommand {
			continue
		}
		target, ok := p.Follow(ref)
		if !ok || seen[target.Path] {
			continue
		}
		seen[target.Path] = true
		if !within.Touches(ref.Span.End) {
			continue
		}
		if file, refusal := readForPreview(p, target.Path); refusal.IsZero() && fileTokens(file) >= hintTokens {
			end := xref.SpanWithAnchor(ref).End
			hints = append(hints, Hint{end + len(closers().FindString(p.Doc.Text[end:])), message.Count(fileTokens(file), "token").String()})
		}
	}
	return hints
}
