package analysis

import (
	"fmt"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// checkFences reports what keeps the end of a body from being read as prose: a
// fence that never closes, or Markdown too tangled to parse.
func checkFences(s *resolve.Skill) []Finding {
	judges := s.Judges(resolve.AnyRuntime)
	if len(judges) == 0 {
		return nil
	}
	var finding Finding
	if rest := s.Doc.Body().Unparsed; !rest.Empty() {
		finding = Finding{
			Span: text.Span{Start: rest.Start, End: rest.Start + len(text.CodePoints.Cut(rest.In(s.Doc.Text), 1))}, Severity: Warning, Rule: "body-unchecked",
			Message: "Paths and links are not checked from here on: the body has too many lines, paths, brackets or backticks to parse in good time. Move the data into a bundled file.",
		}
	} else if fence, open := unclosedFence(s.Doc); open {
		finding = unclosedFinding(s, fence)
	} else {
		return nil
	}
	finding.Path, finding.Runtimes = s.Path, judges
	return []Finding{finding}
}

// unclosedFence returns the fence that only the end of the file ends.
func unclosedFence(doc *skill.Document) (skill.Fence, bool) {
	fences := doc.Body().Fences
	if len(fences) == 0 {
		return skill.Fence{}, false
	}
	last := fences[len(fences)-1]
	return last, !last.Closed && strings.TrimSpace(doc.Text[last.Span.End:]) == ""
}

func unclosedFinding(s *resolve.Skill, fence skill.Fence) Finding {
	src := s.Doc.Text
	marker := fenceMarker(fence.Opening.In(src))
	finding := Finding{Span: fence.Opening, Severity: Warning, Rule: "fence-unclosed"}

	if outer, inner, ok := nestedFence(s.Doc, fence); ok {
		// The fence that never closes was meant to close the outer one.
		longer := marker[:1] + fenceMarker(inner.In(src))
		opening := text.Span{Start: outer.Opening.Start, End: outer.Opening.Start + len(fenceMarker(outer.Opening.In(src)))}
		finding.Message = fmt.Sprintf("This fence never closes, so the rest of the file reads as code: the block nested on line %d ends the one around it early. "+
			"Open and close the outer block with %s.", text.NewMapper(src, text.Bytes).Position(inner.Start).Line+1, longer)
		finding.Related = []resolve.Place{
			{Path: s.Path, Span: inner, Label: "the nested fence"},
			{Path: s.Path, Span: outer.Opening, Label: "the outer fence"},
		}
		finding.Fixes = []change.Set{change.Guess("Lengthen the outer fence", s.Path,
			text.Edit{Span: opening, New: longer}, text.Edit{Span: fence.Opening, New: longer})}
		return finding
	}

	lead := src[text.LineAt(src, fence.Opening.Start).Start:fence.Opening.Start]
	if fence.Span == fence.Opening && fence.Language == "" {
		finding.Message = "This fence opens a code block that never closes and holds nothing. Remove it."
		finding.Fixes = []change.Set{change.Guess("Remove the fence", s.Path, text.Edit{Span: fence.Opening})}
		return finding
	}
	indent := strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, strings.TrimPrefix(lead, text.BOM))
	finding.Message = "This fence never closes, so the rest of the file reads as code. End the block with " + marker + "."
	finding.Fixes = []change.Set{change.Guess("Close the fence at the end of the file", s.Path,
		text.Edit{Span: text.At(fence.Span.End), New: text.EOL(src) + indent + marker})}
	return finding
}

// fenceMarker returns the backticks or tildes with which a fence line starts.
func fenceMarker(line string) string {
	return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
}

// nestedFence finds the likely cause of a bare fence that never closes: an
// earlier fence that holds the opening of another, as long as its own.
func nestedFence(doc *skill.Document, unclosed skill.Fence) (outer skill.Fence, inner text.Span, ok bool) {
	src, fences := doc.Text, doc.Body().Fences
	if unclosed.Language != "" {
		return outer, inner, false
	}
	for _, fence := range slices.Backward(fences[:len(fences)-1]) {
		marker := fenceMarker(fence.Opening.In(src))
		if marker[0] != src[unclosed.Opening.Start] {
			continue
		}
		for span, line := range text.Lines(src, text.Span{Start: fence.Opening.End, End: fence.Span.End}) {
			opening := strings.TrimLeft(line, " \t")
			info := strings.TrimSpace(strings.TrimLeft(opening, marker[:1]))
			if strings.HasPrefix(opening, marker) && info != "" && !strings.Contains(info, "`") && len(line)-len(opening) < indentOf(src, fence)+4 {
				return fence, text.Span{Start: span.End - len(opening), End: span.End}, true
			}
		}
	}
	return outer, inner, false
}

func indentOf(src string, fence skill.Fence) int {
	return fence.Opening.Start - text.LineAt(src, fence.Opening.Start).Start
}
