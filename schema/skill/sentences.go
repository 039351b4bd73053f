package skill

import (
	"regexp"
	"sort"
	"strings"
	"unicode"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema"
)

// passageReach limits how much text on each side of a span can affect its meaning.
const passageReach = 400

var (
	// These match a line without its indentation and its block quote markers.
	wholeBlock = memo.Regexp("^(?:$|#{1,6}\\s|\\||```|~~~|---)")
	listItem   = memo.Regexp(`^(?:(?:[-*+]|\d+[.)])\s|\d+[、．）])`)

	sentenceEnd = memo.Regexp(`(?i:\b(?:e\.g|i\.e|cf|vs)\.)|([.!?]["'”’)*]*\s|[。！？])`)
	codeOrLink  = memo.Regexp("!?\\[[^\\[\\]]*\\]\\([^()]*\\)|`[^`]*`")
	quotation   = memo.Regexp(`\B"[^"\s][^"]*"\B|\B'[^'\s](?:[^']|\b'\b)*'\B|` +
		`[“„][^“”„]*[”“]|‘(?:[^‘’]|\b’\b)*’|「[^「」]*」|『[^『』]*』|«[^«»]*»`)
)

// passage returns the paragraph, list item or table row around a span.
func (d *Document) passage(span text.Span) text.Span {
	from := max(min(d.BodySpan.Start, span.Start), span.Start-passageReach)
	near := text.Span{Start: from, End: min(len(d.Text), span.End+passageReach)}
	found, ended := near, false
	for at, line := range text.Lines(d.Text[:near.End], near) {
		line = strings.TrimLeft(line, " \t>")
		whole := wholeBlock().MatchString(line)
		switch opens := ended || whole || listItem().MatchString(line); {
		case opens && at.Start <= span.Start:
			found.Start = at.Start
		case opens && at.Start >= span.End:
			found.End = at.Start
			return found
		}
		ended = whole
	}
	return found
}

// masked replaces the code spans and links in a text with zero bytes, so that they contain no words or
// punctuation. The length stays the same.
func masked(prose string) string {
	return codeOrLink().ReplaceAllStringFunc(prose, func(s string) string { return strings.Repeat("\x00", len(s)) })
}

// Sentence returns the sentence or table row that contains a span of the body.
func (d *Document) Sentence(span text.Span) text.Span {
	around := d.passage(span)
	found, prose := around, masked(around.In(d.Text))
	if strings.HasPrefix(strings.TrimSpace(prose), "|") {
		return found
	}
	for _, m := range sentenceEnd().FindAllStringSubmatchIndex(prose, -1) {
		switch end := around.Start + m[1]; {
		case m[2] < 0: // an abbreviation
		case end <= span.Start:
			found.Start = end
		case end >= span.End:
			found.End = end
			return found
		}
	}
	return found
}

// IsQuoted reports whether the Markdown link at a span is inside quotation marks together with other words, as in
// an example of what to write.
func (d *Document) IsQuoted(link text.Span) bool {
	if !strings.ContainsAny(d.Text[max(0, link.Start-passageReach):link.Start], `"'“„‘「『«`) {
		return false
	}
	around := d.passage(link)
	prose, at := masked(around.In(d.Text)), link.Start-around.Start
	if !strings.HasPrefix(prose[at:], "\x00") {
		return false // an HTML attribute has quotes of its own
	}
	for _, m := range quotation().FindAllStringIndex(prose, -1) {
		if m[0] < at && at < m[1] {
			return strings.ContainsFunc(prose[m[0]:m[1]], unicode.IsLetter)
		}
	}
	return false
}

var (
	loneVariable = "`(?:\\$\\{?[A-Z_]+\\}?|" + regexp.QuoteMeta(schema.BaseDir) + ")/?`\\**"
	folderWord   = `(?:\b(?:folder|directory|dir|path|root)\b|目录|路径|文件夹)`
)

// "$ARGUMENTS is the ticket" uses its variable, so a plain "is" needs a folder after it.
var explanation = memo.Regexp(`^\s*\|\s*\**` + loneVariable + `\s*\|` +
	`|(?i:\b(?:replaces?|substitutes?|expands?|variable|placeholder)|变量|占位符)\s*` + loneVariable +
	`|` + loneVariable + `(?i:[\s,，(（]*(?:[a-z]+\s+){0,3}` +
	`(?:(?:expands?|resolves?|evaluates?|refers?|points?|set)\s+(?:to|at)|stands?\s+for|` +
	`means|denotes|represents|becomes|replaced|substituted|expanded|variable|placeholder)\b` +
	`|\s*\p{Han}{0,5}(?:展开|替换|解析为|代表|表示|指向|指的是|指代|变量|占位符)` +
	`|\s*(?:is\b|holds\b|contains\b|[:=—–：是即]|-\s)[^` + "`" + `]{0,60}` + folderWord + `)`)

// ExplainsVariable reports whether a span is in a sentence or table row that
// says what a variable stands for, and so does not use it.
func (d *Document) ExplainsVariable(span text.Span, names ...string) bool {
	if _, fenced := d.Body().FenceAt(span.Start); fenced {
		return false
	}
	for _, said := range explanation().FindAllString(d.Sentence(span).In(d.Text), -1) {
		for _, name := range names {
			if strings.Contains(said, name) {
				return true
			}
		}
	}
	return false
}

// ListAround returns the lines around a span, up to the nearest empty lines and at most reach bytes away. It also
// returns the line that introduces them: a table's header, or a line that ends in a colon.
func (d *Document) ListAround(span text.Span, reach int) (list text.Span, lead string) {
	near := text.Span{Start: max(min(d.BodySpan.Start, span.Start), span.Start-reach), End: min(len(d.Text), span.End+reach)}
	list, opens := near, true
	var last string
	for at, line := range text.Lines(d.Text[:near.End], near) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" && at.Start >= span.End:
			list.End = at.Start
			return list, lead
		case line == "":
			opens = true
			continue
		case opens:
			list.Start, lead = at.Start, ""
			if strings.HasPrefix(line, "|") {
				lead = line
			}
		}
		trimmed := strings.TrimRight(last, "*")
		endsInColon := strings.HasSuffix(trimmed, ":") || strings.HasSuffix(trimmed, "：")
		if at.Start <= span.Start && endsInColon {
			lead = last
		}
		last, opens = line, false
	}
	return list, lead
}

// TitleAbove returns the title of the last heading before a span, or "".
func (d *Document) TitleAbove(span text.Span) string {
	all := d.Body().Headings()
	if i := sort.Search(len(all), func(i int) bool { return all[i].Span.Start > span.Start }); i > 0 {
		return all[i-1].Title
	}
	return ""
}

// Extent returns the section that the heading with an index opens: from the
// start of its line to the end of the last line of text.
func (d *Document) Extent(heading int) text.Span {
	all := d.Body().Headings()
	span := text.Span{Start: max(d.BodySpan.Start, text.LineAt(d.Text, all[heading].Span.Start).Start), End: len(d.Text)}
	for _, next := range all[heading+1:] {
		if next.Level <= all[heading].Level {
			span.End = text.LineAt(d.Text, next.Span.Start).Start
			break
		}
	}
	section := d.Text[span.Start:max(span.Start, span.End)]
	span.End = text.LineAt(d.Text, span.Start+len(strings.TrimRight(section, " \t\r\n"))).End
	return span
}
