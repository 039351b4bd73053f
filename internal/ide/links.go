package ide

import (
	"regexp"

	"skillsp/analysis"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/internal/workspace"
)

// Link is a span that leads to a file.
type Link struct {
	Span text.Span
	To   analysis.Target
}

// Links returns the references of a page that lead to a file.
func Links(snapshot *workspace.Snapshot, path string) (links []Link) {
	p, ok := pageAt(snapshot, path)
	if !ok {
		return nil
	}
	for _, ref := range p.references() {
		if target, ok := p.follow(ref); ok && !whole(ref).Empty() {
			links = append(links, Link{whole(ref), target})
		}
	}
	return links
}

// Hint is a label that the editor shows at an offset.
type Hint struct {
	Offset int
	Label  string
}

// closers are what ends a reference, so that a hint stands outside it.
var closers = regexp.MustCompile("^(?:[\"'] */>|>?\\)|[\"'`])?")

// Hints returns the cost of each file that a part of a page refers to.
func Hints(snapshot *workspace.Snapshot, path string, within text.Span) (hints []Hint) {
	p, ok := pageAt(snapshot, path)
	if !ok {
		return nil
	}
	for _, ref := range p.doc.Body().References {
		if ref.Label || !within.Touches(ref.Span.End) {
			continue
		}
		target, ok := p.follow(ref)
		if !ok || target.Path == p.path {
			continue
		}
		if file, refusal := p.peek(target.Path); refusal == "" {
			end, label := whole(ref).End, text.Count(fileTokens(file), "token")
			if ref.Form == skill.InScriptTag || ref.Form == skill.InScriptCall || ref.Form == skill.InCommand {
				label += " if read"
			}
			hints = append(hints, Hint{end + len(closers.FindString(p.doc.Text[end:])), label})
		}
	}
	return hints
}
