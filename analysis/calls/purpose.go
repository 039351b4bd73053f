package calls

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// This file recognizes examples that are not meant to work: counterexamples, and records of the past or of plans.

var (
	saysWrong = memo.Regexp(`(?i)\b(?:incorrect(?:ly)?|wrong|don['’]t|do not|never|bad|invalid|mistakes?|anti-?patterns?|fails|will fail|should fail|` +
		`rejected|instead of|deprecated|obsolete|removed|no longer|old|legacy|previously|` +
		`planned|proposed|future|not yet|not (?:supported|implemented)|unsupported|no such|does(?: not|n['’]t) (?:exist|work)|unrecognized)\b` +
		`|^\W*before\W*$|[❌✗✘🚫⛔]|错误(?:[^处码信日排]|$)|錯誤|不正确|不要|禁止|不能|不支持|反例|已?废弃|已移除|旧版|旧的|未来|计划中|待实现`)
	saysRight   = memo.Regexp(`(?i)^\W*(?:correct|right|good|do|new|after|now|instead)\b\W*(?:$|[:(—-])|[✅✓✔]|(?:^|[^不])正确|正確`)
	recordsPast = memo.Regexp(`(?i)change[-_ ]?log|^changes\b|history|release[-_ ]?notes|migration|roadmap|^[\W_]*backup[-_]|更新日志|更新记录|变更|版本历史`)
)

// isWrongOnPurpose reports whether the text around a call in Markdown says that it does not work.
func isWrongOnPurpose(doc *skill.Document, path string, call text.Span) bool {
	if call.Start < doc.BodySpan.Start {
		return false
	}
	titles := titlesAbove(doc, call.Start)
	if recordsPast().MatchString(filepath.Base(path)) || slices.ContainsFunc(titles, recordsPast().MatchString) {
		return true
	}
	// The nearest remark that takes a side decides.
	for _, remark := range append(remarksOn(doc, call), titles[:min(len(titles), 2)]...) {
		switch {
		case saysRight().MatchString(remark) && !strings.ContainsAny(remark, "❌✗✘"):
			return false
		case saysWrong().MatchString(remark):
			return true
		}
	}
	return false
}

// titlesAbove returns the titles of the sections that contain an offset, the innermost first, without the document's title.
func titlesAbove(doc *skill.Document, at int) (titles []string) {
	level := 7
	for _, heading := range slices.Backward(doc.Body().Headings()) {
		if heading.Span.Start < at && heading.Level < level && (heading.Level > 1 || titles == nil) {
			titles = append(titles, heading.Title)
			level = heading.Level
		}
	}
	return titles
}

// remarksOn returns the words around a call, the nearest first.
func remarksOn(doc *skill.Document, call text.Span) []string {
	src := doc.Text
	fence, fenced := doc.Body().FenceAt(call.Start)
	if !fenced {
		sentence := doc.Sentence(call)
		_, lead := doc.ListAround(call, 1000)
		return []string{src[min(sentence.Start, call.Start):call.Start] + " " + src[call.End:max(sentence.End, call.End)], lead}
	}
	line := text.Span{Start: text.LineAt(src, call.Start).Start, End: text.LineAt(src, call.End).End}
	remarks := []string{src[call.End:line.End]}
	above := strings.Split(src[min(fence.Opening.End, line.Start):line.Start], "\n")
	remarks = append(remarks, commentsAbove(above)...)
	if next := text.NextLine(src, line.End); next < fence.Span.End {
		if below := text.LineAt(src, next).In(src); showsFailure().MatchString(below) {
			remarks = append(remarks, "fails")
		}
	}
	lead := strings.TrimRight(src[doc.BodySpan.Start:text.LineAt(src, fence.Opening.Start).Start], " \t\r\n>")
	return append(remarks, lead[strings.LastIndexByte(lead, '\n')+1:])
}

var showsFailure = memo.Regexp(`(?i)^[\s#>]*(?:[→=-]>?\s*)?(?:\S+: )?(?:error\b|usage:|unknown (?:option|argument|command))`)

// commentsAbove returns the last run of comments in some lines, the nearest first.
func commentsAbove(lines []string) (comments []string) {
	for _, line := range slices.Backward(lines) {
		line = strings.TrimLeft(line, " \t>")
		if strings.HasPrefix(line, "#") || strings.ContainsAny(line, "❌✗✘✅✓✔") {
			comments = append(comments, strings.TrimSpace(line))
		} else if comments != nil {
			break
		}
	}
	return comments
}
