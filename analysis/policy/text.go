package policy

import (
	"crypto/sha256"
	"slices"
	"sort"
	"strings"

	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// checkText checks a file's headings, expressions and size.
func (c *checker) checkText() {
	if c.markdown != nil && len(c.Headings) > 0 {
		c.checkHeadings()
	}
	// The configuration contains the text that it forbids.
	if c.path != c.File() && len(c.Forbid)+len(c.Contains) > 0 {
		c.checkExpressions()
	}
	c.checkSize()
}

func (c *checker) checkHeadings() {
	headings := c.markdown.Body().Headings()
	titles := make([]string, len(headings))
	for i, h := range headings {
		titles[i] = plainTitle(h.Title)
	}
	var missing []message.Message
	for _, wanted := range c.Headings {
		title := strings.TrimLeft(wanted, "#")
		level := len(wanted) - len(title)
		fits := func(h markdown.Heading) bool {
			return plainTitle(h.Title) == plainTitle(title) && (level == 0 || level == h.Level)
		}
		if slices.ContainsFunc(headings, fits) {
			continue
		}
		if i := slices.Index(titles, plainTitle(title)); i >= 0 {
			c.report(rule.PolicyHeading, headings[i].Span,
				message.New("This heading has level %d, but the project requires %s.", headings[i].Level, text.Quote(wanted)))
		} else if near := text.Nearest(plainTitle(title), titles); near != "" {
			h := headings[slices.Index(titles, near)]
			c.report(rule.PolicyHeading, h.Span, message.New("This heading is %s, but the project requires %s.", text.Quote(h.Title), text.Quote(wanted)))
		} else {
			missing = append(missing, text.Quote(wanted))
		}
	}
	if missing != nil {
		c.report(rule.PolicyHeading, c.anchor, message.New("This file has no heading %s, which the project requires.", message.Or(missing)))
	}
}

// plainTitle leaves out letter case, punctuation and emoji.
func plainTitle(title string) string {
	if words := text.LowerWords(title); len(words) > 0 {
		return strings.Join(words, " ")
	}
	return strings.TrimSpace(title)
}

// cleanText is a text as an expression sees it: without a byte-order mark, and with a line feed at the end of each line.
type cleanText struct {
	text    string
	start   int   // the length of the mark
	returns []int // the offset in text of each line feed that had a CR before it
	limit   int   // the length of the original
}

func clean(src string) cleanText {
	body := strings.TrimPrefix(src, text.BOM)
	c := cleanText{text: strings.ReplaceAll(body, "\r\n", "\n"), start: len(src) - len(body), limit: len(src)}
	for at := range text.Occurrences(body, 0, "\r\n") {
		c.returns = append(c.returns, at-len(c.returns))
	}
	if c.text != "" && !strings.HasSuffix(c.text, "\n") {
		c.text += "\n"
	}
	return c
}

// original returns where a match is in the file.
func (c cleanText) original(start, end int) text.Span {
	offset := func(at int) int { return min(c.start+at+sort.SearchInts(c.returns, at), c.limit) }
	return text.Span{Start: offset(start), End: offset(end)}
}

func (c *checker) checkExpressions() {
	cleaned := clean(c.src)
	reported := map[int]bool{}
	for _, expression := range c.Forbid {
		nextLine := 0 // a line gets one finding for each expression
		for _, match := range expression.FindAllStringIndex(cleaned.text, -1) {
			if match[0] < nextLine || reported[match[0]] || len(reported) > maxMatches {
				continue
			}
			reported[match[0]], nextLine = true, text.NextLine(cleaned.text, match[0])
			c.reportForbidden(cleaned.original(match[0], match[1]), cleaned.text[match[0]:match[1]], expression.String())
		}
	}
	for _, expression := range c.Contains {
		if !expression.MatchString(cleaned.text) {
			c.report(rule.PolicyText, c.anchor, message.New("This file has no text that matches \"%s\", which the project requires.", expression.String()))
		}
	}
}

// secretLike finds the words that name a secret, and long runs of letters and digits. A policy may look for keys
// of a form that skillsp does not know, and so would not mask.
var secretLike = memo.Regexp(`(?i)passw|pwd|secret|token|credential|bearer|key|密码|密钥|[a-z0-9]{16}`)

func (c *checker) reportForbidden(span text.Span, found, expression string) {
	switch {
	case found == expression:
		c.report(rule.PolicyText, span, message.New("The project forbids %s.", text.Quote(found)))
	case secretLike().MatchString(expression + " " + found):
		digest := sha256.Sum256([]byte(found))
		reported := c.report(rule.PolicyText, span, message.New("The project forbids this text, which matches \"%s\".", expression))
		reported.Secret = string(digest[:])
	default:
		c.report(rule.PolicyText, span, message.New("The project forbids %s, which matches \"%s\".", text.Quote(found), expression))
	}
}

// maxMatches leaves room above what is shown, for the matches that comments silence.
const maxMatches = 10 * resolve.MaxSameKind

func (c *checker) checkSize() {
	if description := c.data.Root.Get("description"); c.MaxDescription > 0 && description != nil {
		c.limitTokens(message.New("The description"), description.Text, c.MaxDescription, description.Span)
	}
	if c.MaxBody > 0 && c.markdown != nil {
		body := c.markdown.BodySpan.In(c.src)
		start := c.markdown.BodySpan.End - len(strings.TrimLeft(body, " \t\r\n"))
		c.limitTokens(message.New("The body"), body, c.MaxBody, text.LineAt(c.src, start))
	}
	if c.MaxLines > 0 {
		lines := 0
		var firstTooMany text.Span
		for span := range text.Lines(c.src, text.Span{End: len(c.src)}) {
			if lines++; lines == c.MaxLines+1 {
				firstTooMany = span
			}
		}
		if lines > c.MaxLines {
			c.report(rule.PolicySize, firstTooMany,
				message.New("This file has %s, but the project allows at most %s.", message.Count(lines, "line"), message.Number(c.MaxLines)))
		}
	}
}

func (c *checker) limitTokens(name message.Message, src string, limit int, span text.Span) {
	if len(src) <= limit {
		return // a token has at least one byte
	}
	if count := new(tokens.Counter).CountFile(src); count > limit {
		c.report(rule.PolicySize, span, message.New("%s has %s, but the project allows at most %s.", name, message.Count(count, "token"), message.Number(limit)))
	}
}
