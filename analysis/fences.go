package analysis

import (
	"fmt"
	"slices"
	"strings"

	"skillsp/internal/base/change"
	"skillsp/internal/base/text"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// checkFences reports what keeps a part of a body from being read as prose: a
// fence that never closes or closes early, or Markdown too tangled to parse.
func checkFences(s *resolve.Skill) []Finding {
	return proseOf(s).fenceFaults()
}

func (p prose) fenceFaults() []Finding {
	if len(p.judges) == 0 {
		return nil
	}
	if rest := p.doc.Body().Unparsed; !rest.Empty() {
		return []Finding{{
			Path: p.path, Runtimes: p.judges,
			Span: text.Span{Start: rest.Start, End: rest.Start + len(text.CodePoints.Cut(rest.In(p.doc.Text), 1))}, Severity: Warning, Rule: "body-unchecked",
			Message: "Paths and links are not checked from here on: the body has too many lines, paths, brackets or backticks to parse in good time. Move the data into a bundled file.",
		}}
	}
	findings := p.swallowedHeadings()
	if _, open := unclosedFence(p.doc); !open {
		return findings
	}
	last, from := p.unclosedFinding()
	last.Path, last.Runtimes = p.path, p.judges
	if last.Severity == Hint && findings != nil {
		return findings // they tell where prose is lost
	}
	return append(slices.DeleteFunc(findings, func(f Finding) bool { return f.Span.Start >= from }), last)
}

// strayFinding is the finding on a fence that was meant to close the outer one,
// and opens a block since the inner one has done that.
func (p prose) strayFinding(outer skill.Fence, inner text.Span, stray skill.Fence, rule, effect string) Finding {
	src := p.doc.Text
	longer := src[inner.Start:inner.Start+1] + fenceMarker(inner.In(src))
	opening := text.Span{Start: outer.Opening.Start, End: outer.Opening.Start + len(fenceMarker(outer.Opening.In(src)))}
	return Finding{
		Span: stray.Opening, Severity: Warning, Rule: rule,
		Message: fmt.Sprintf("%s: the block nested on line %d ends the one around it early. Open and close the outer block with %s.",
			effect, p.lineOf(inner.Start), longer),
		Related: []resolve.Place{
			{Path: p.path, Span: inner, Label: "the nested fence"},
			{Path: p.path, Span: outer.Opening, Label: "the outer fence"},
		},
		Fixes: []change.Set{change.Guess("Lengthen the outer fence", p.path,
			text.Edit{Span: opening, New: longer}, text.Edit{Span: stray.Opening, New: longer})},
	}
}

func (p prose) lineOf(offset int) int {
	return text.NewMapper(p.doc.Text, text.Bytes).Position(offset).Line + 1
}

// swallowedHeadings reports each nested fence that turns a later section into
// code, although every block closes.
func (p prose) swallowedHeadings() (findings []Finding) {
	src := p.doc.Text
	var outer skill.Fence
	var inner text.Span
	for _, fence := range p.doc.Body().Fences {
		if !inner.Empty() && fence.Language == "" && src[fence.Opening.Start] == src[inner.Start] {
			if heading := headingIn(p.doc, fence); heading != "" && len(findings) <= resolve.MostAlike {
				finding := p.strayFinding(outer, inner, fence, "fence-nested", "This fence turns the section "+text.Quote(heading)+" into code")
				finding.Path, finding.Runtimes = p.path, p.judges
				findings = append(findings, finding)
			}
			inner = text.Span{}
		} else if opening, ok := openingIn(p.doc, fence); ok {
			outer, inner = fence, opening
		}
	}
	return findings
}

// restsOfCutBlocks returns what remains of each block of Markdown after a nested fence has
// ended it: the text up to the bare fence that was meant to.
func restsOfCutBlocks(doc *skill.Document) (rests []text.Span) {
	start := -1
	for _, fence := range doc.Body().Fences {
		switch {
		case start >= 0 && fence.Language == "":
			rests, start = append(rests, text.Span{Start: start, End: fence.Opening.Start}), -1
		case start < 0 && slices.Contains([]string{"markdown", "md"}, strings.ToLower(fence.Language)):
			if _, cut := openingIn(doc, fence); cut {
				start = fence.Span.End
			}
		}
	}
	return rests
}

// headingIn returns the first heading in a block that is evidently prose: it
// starts with an empty line, or runs into the opening of a real block.
func headingIn(doc *skill.Document, fence skill.Fence) string {
	prose := doc.Body().Code(fence).Text
	if opening, ok := openingInCode(prose, fenceMarker(fence.Opening.In(doc.Text))); ok {
		prose = prose[:opening.Start]
	} else if !text.LineAt(prose, 0).Empty() {
		return ""
	}
	return firstHeading(prose)
}

func firstHeading(prose string) string {
	for span, line := range text.Lines(prose, text.Span{End: len(prose)}) {
		marks, title, _ := strings.Cut(strings.TrimSpace(line), " ")
		// A shell comment has one mark, and its command under it.
		next := text.NextLine(prose, span.End)
		if title != "" && strings.Trim(marks, "#") == "" && (marks != "#" || next < len(prose) && text.LineAt(prose, next).Empty()) {
			return title
		}
	}
	return ""
}

// fenceMarker returns the backticks or tildes with which a fence line starts.
func fenceMarker(line string) string {
	return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
}

// openingIn returns the first line in a block that is meant to open another,
// with a fence as long as its own.
func openingIn(doc *skill.Document, fence skill.Fence) (text.Span, bool) {
	code := doc.Body().Code(fence)
	opening, ok := openingInCode(code.Text, fenceMarker(fence.Opening.In(doc.Text)))
	return code.Span(opening), ok
}

func openingInCode(code, marker string) (text.Span, bool) {
	const codeIndent = 4
	for span, line := range text.Lines(code, text.Span{End: len(code)}) {
		opening := strings.TrimLeft(line, " \t")
		info := strings.TrimSpace(strings.TrimLeft(opening, marker[:1]))
		if strings.HasPrefix(opening, marker) && info != "" && !strings.Contains(info, "`") && len(line)-len(opening) < codeIndent {
			return text.Span{Start: span.End - len(opening), End: span.End}, true
		}
	}
	return text.Span{}, false
}
