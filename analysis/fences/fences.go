// Package fences finds the code fences that turn the prose of a Markdown file
// into code. It looks at one document, and knows no runtime and no other file.
package fences

import (
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/markdown"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// prose is the Markdown file that is checked.
type prose struct {
	path   string
	doc    *skill.Document
	judges []string
}

// Check reports why a part of a body is not read as prose: a fence never closes or closes early, or the Markdown
// is too complex to parse. The findings affect the given runtimes.
func Check(path string, doc *skill.Document, judges []string) []finding.Finding {
	if len(judges) == 0 {
		return nil
	}
	p := prose{path, doc, judges}
	if rest := p.doc.Body().Unparsed; !rest.Empty() {
		return []finding.Finding{{
			Path: p.path, Runtimes: p.judges,
			Span:     text.Span{Start: rest.Start, End: rest.Start + len(text.CodePoints.Cut(rest.In(p.doc.Text), 1))},
			Severity: rule.Warning, Rule: rule.BodyUnchecked,
			Message: message.New(
				"Paths and links are not checked from here on: the body has too many lines, paths, brackets or backticks to parse quickly. Move the data into a bundled file."),
		}}
	}
	findings := p.swallowedHeadings()
	if _, open := Unclosed(p.doc); !open {
		return findings
	}
	last, from := p.unclosedFinding()
	last.Path = p.path
	last.Runtimes = p.judges
	if last.Severity == rule.Hint && findings != nil {
		return findings // these say where prose is lost
	}
	return append(slices.DeleteFunc(findings, func(f finding.Finding) bool { return f.Span.Start >= from }), last)
}

// nesting is a block that contains another block with a fence as long as its own. The stray fence was meant to
// close the outer block. The inner block has already closed it, so the stray fence opens a new one.
type nesting struct {
	outer, stray markdown.Fence
	inner        text.Span
}

// edits lengthen both ends of the outer block.
func (n nesting) edits(src string) []text.Edit {
	longer := src[n.inner.Start:n.inner.Start+1] + fenceMarker(n.inner.In(src))
	opening := text.Span{Start: n.outer.Opening.Start, End: n.outer.Opening.Start + len(fenceMarker(n.outer.Opening.In(src)))}
	return []text.Edit{{Span: opening, New: longer}, {Span: n.stray.Opening, New: longer}}
}

// gluedEnd returns a fence that was meant to end the outer block, but comes after code on the same line.
func (n nesting) gluedEnd(src string) (text.Span, bool) {
	marker := fenceMarker(n.outer.Opening.In(src))
	for span, line := range text.Lines(src, text.Span{Start: text.NextLine(src, n.outer.Opening.End), End: n.inner.Start}) {
		code, ends := strings.CutSuffix(line, marker)
		if ends && strings.TrimSpace(code) != "" && !strings.Contains(code, marker[:1]) {
			return text.Span{Start: span.Start + len(code), End: span.End}, true
		}
	}
	return text.Span{}, false
}

func (p prose) strayFinding(n nesting, broken *rule.Rule, effect message.Message) finding.Finding {
	if at, glued := n.gluedEnd(p.doc.Text); glued {
		lineBreak := text.Edit{Span: text.At(at.Start), New: text.EOL(p.doc.Text)}
		return finding.Finding{
			Span: n.stray.Opening, Severity: rule.Warning, Rule: broken,
			Message: message.New("%s: the fence at the end of line %d closes nothing. Put it on a line of its own.", effect, p.lineOf(at.Start)),
			Related: []resolve.Place{{Path: p.path, Span: at, Label: message.New("the fence that closes nothing")}},
			Fixes:   []change.Set{change.Guess(message.New("Put the fence on its own line"), p.path, lineBreak)},
		}
	}
	edits := n.edits(p.doc.Text)
	return finding.Finding{
		Span: n.stray.Opening, Severity: rule.Warning, Rule: broken,
		Message: message.New("%s: the block nested on line %d ends the one around it early. Open and close the outer block with %s.",
			effect, p.lineOf(n.inner.Start), edits[0].New),
		Related: []resolve.Place{
			{Path: p.path, Span: n.inner, Label: message.New("the nested fence")},
			{Path: p.path, Span: n.outer.Opening, Label: message.New("the outer fence")},
		},
		Fixes: []change.Set{change.Guess(message.New("Lengthen the outer fence"), p.path, edits...)},
	}
}

func (p prose) lineOf(offset int) int {
	return text.NewMapper(p.doc.Text, text.Bytes).Position(offset).Line + 1
}

// swallowedHeadings reports each nested fence that turns a later section into
// code, although every block closes.
func (p prose) swallowedHeadings() (findings []finding.Finding) {
	src := p.doc.Text
	var outer markdown.Fence
	var inner text.Span
	for _, fence := range p.doc.Body().Fences {
		if !inner.Empty() && fence.Language == "" && src[fence.Opening.Start] == src[inner.Start] {
			heading := headingIn(p.doc, fence)
			if heading != "" && len(findings) <= resolve.MaxSameKind {
				effect := message.New("This fence turns the section %s into code", text.Quote(heading))
				f := p.strayFinding(nesting{outer, fence, inner}, rule.FenceNested, effect)
				f.Path = p.path
				f.Runtimes = p.judges
				findings = append(findings, f)
			}
			inner = text.Span{}
		} else if opening, ok := openingIn(p.doc, fence); ok {
			outer, inner = fence, opening
		}
	}
	return findings
}

// headingIn returns the first heading in a block that is clearly prose: the block starts with an empty line, or
// contains the opening of a real block.
func headingIn(doc *skill.Document, fence markdown.Fence) string {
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
		// A shell comment has one #, and its command is directly under it.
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
func openingIn(doc *skill.Document, fence markdown.Fence) (text.Span, bool) {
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
