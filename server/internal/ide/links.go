package ide

import (
	"regexp"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// Link is a span that leads to a file.
type Link struct {
	Span text.Span
	To   paths.Target
}

// Links returns the references of a page that lead to a file.
func Links(snapshot *workspace.Snapshot, path string) (links []Link) {
	p, ok := pageAt(snapshot, path)
	if !ok {
		return nil
	}
	for _, ref := range p.references() {
		if target, ok := p.follow(ref); ok && !spanWithAnchor(ref).Empty() {
			links = append(links, Link{spanWithAnchor(ref), target})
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

// hintTokens is the cost from which a file is worth a hint. The hover has that of any file.
const hintTokens = 1000

// Hints returns, for a part of a page, the cost of each large file where the
// page first refers to it. A script that is run costs nothing.
func Hints(snapshot *workspace.Snapshot, path string, within text.Span) (hints []Hint) {
	p, ok := pageAt(snapshot, path)
	if !ok {
		return nil
	}
	seen := map[string]bool{p.path: true}
	for _, ref := range p.doc.Body().References {
		if ref.Label || ref.Span.End > within.End || ref.Form == skill.InScriptTag || ref.Form == skill.InScriptCall || ref.Form == skill.InCommand {
			continue
		}
		target, ok := p.follow(ref)
		if !ok || seen[target.Path] {
			continue
		}
		seen[target.Path] = true
		if !within.Touches(ref.Span.End) {
			continue
		}
		if file, refusal := p.readForPreview(target.Path); refusal == "" && fileTokens(file) >= hintTokens {
			end := spanWithAnchor(ref).End
			hints = append(hints, Hint{end + len(closers.FindString(p.doc.Text[end:])), text.Count(fileTokens(file), "token")})
		}
	}
	return hints
}
