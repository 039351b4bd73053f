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

// Words that are common in advice about a correct call. They count only as a label, or directly before the example.
const weakSigns = `(?:\b(?:don['’]t|do not|never|avoid|bad|invalid|fails|rejected|instead of|rather than|old|legacy|previously|formerly|future|removed)\b` +
	`|错误|錯誤|不要|不能|不可|不应|禁止|请勿|避免|而不是|而非|旧|未来)`

var (
	saysWrong = memo.Regexp(`(?i)\b(?:incorrect(?:ly)?|wrong|mistakes?|anti-?patterns?|(?:will|would|should|must) fail|deprecated|obsolete|no longer|` +
		`(?:was|were|been) removed|future (?:enhancement|feature|work)s?|planned|proposed|not yet|not (?:supported|implemented)|unsupported|no such|there is no|` +
		`does(?: not|n['’]t) (?:exist|work)|unrecognized)\b` +
		`|[❌✗✘🚫⛔]|(?:错误|錯誤)的?(?:示例|示范|用法|写法|做法|方式|调用|命令)|常见错误|不正确|不支持|不存在|反例|废弃|已移除|计划中|待实现|未实现`)
	labelsWrong = memo.Regexp(`(?i)^[^\pL]*before[^\pL]*$|^[^\pL]*` + weakSigns + `(?:[^处码信日排]|$)|` + weakSigns + `(?:(?:\s+\w+){0,3}|\p{Han}{0,5})[\s*]*[:：][\s*]*$`)
	saysRight   = memo.Regexp(`(?i)^\W*(?:correct|right|good|do|new|after|now|instead)\b\W*(?:$|[:(—-])|[✅✓✔]|(?:^|[^不])正确|正確`)
	pastSection = memo.Regexp(`(?i)change[-_ ]?log|(?:version|revision)[-_ ]history|release[-_ ]?notes|roadmap|更新日志|更新记录|变更|版本历史`)
	pastFile    = memo.Regexp(`(?i)^[\W_]*(?:changes|history|migrat|backup[-_]|release[-_]v?\d)`)
)

// IsWrongOnPurpose reports whether the text around a call in Markdown says that it does not work.
func IsWrongOnPurpose(doc *skill.Document, path string, call text.Span) bool {
	if call.Start < doc.BodySpan.Start {
		return false
	}
	if IsInHistory(doc, path, call.Start) {
		return true
	}
	titles := titlesAbove(doc, call.Start)
	// The nearest remark that takes a side decides.
	for _, remark := range append(remarksOn(doc, call), titles[:min(len(titles), 2)]...) {
		switch {
		case len(remark) > maxDistance:
		case saysRight().MatchString(remark) && !strings.ContainsAny(remark, "❌✗✘"):
			return false
		case saysWrong().MatchString(remark), labelsWrong().MatchString(remark):
			return true
		}
	}
	return false
}

// IsInHistory reports whether an offset of a Markdown file is in a changelog or a roadmap.
func IsInHistory(doc *skill.Document, path string, at int) bool {
	name := filepath.Base(path)
	return pastFile().MatchString(name) || slices.ContainsFunc(append(titlesAbove(doc, at), name), pastSection().MatchString)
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

// maxDistance limits how far above a call a remark can be, in bytes.
const maxDistance = 1000

// remarksOn returns the words around a call, the nearest first.
func remarksOn(doc *skill.Document, call text.Span) []string {
	src := doc.Text
	fence, fenced := doc.BlockAt(call.Start)
	if !fenced {
		sentence := doc.Sentence(call)
		_, lead := doc.ListAround(call, maxDistance)
		before := src[min(sentence.Start, call.Start):call.Start]
		before = before[:max(0, strings.LastIndexByte(before, '`'))]
		return []string{before + ":", src[call.End:max(sentence.End, call.End)], lead}
	}
	line := text.Span{Start: text.LineAt(src, call.Start).Start, End: text.LineAt(src, call.End).End}
	remarks := []string{src[call.End:line.End]}
	above := strings.Split(src[max(min(fence.Opening.End, line.Start), line.Start-maxDistance):line.Start], "\n")
	remarks = append(remarks, commentsAbove(above)...)
	if next := text.NextLine(src, line.End); next < fence.Span.End {
		if below := text.LineAt(src, next).In(src); showsFailure().MatchString(below) {
			remarks = append(remarks, "fails")
		}
	}
	lead := strings.TrimRight(src[doc.BodySpan.Start:max(doc.BodySpan.Start, text.LineAt(src, fence.Opening.Start).Start)], " \t\r\n>")
	leadEnd := text.At(max(0, doc.BodySpan.Start+len(lead)-1))
	lastLine := text.LineAt(src, leadEnd.Start)
	lastLine.Start = max(lastLine.Start, lastLine.End-maxDistance)
	if lead == "" || saysWrong().MatchString(lastLine.In(src)) {
		return append(remarks, lastLine.In(src))
	}
	return append(remarks, src[max(lastLine.Start, doc.Sentence(leadEnd).Start):lastLine.End])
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
