package tree

import (
	"regexp"
	"strings"

	"skillsp/internal/text"
)

var (
	bareColon   = regexp.MustCompile(`:(\s|$)`)
	indentedKey = regexp.MustCompile(`\n[ \t]+[a-z][\w-]*:(\s|$)`)
	gluedKey    = regexp.MustCompile(`^[A-Za-z][\w-]*(:|： ?)`)
	// A backslash with what it validly escapes, a lone backslash, or a quote.
	escapeOrQuote = regexp.MustCompile(`\\([0abtnvfre "/\\N_LP\r\n]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})?|"`)
)

// faultyValue explains a value that does not parse, and returns the text that
// its author meant.
func faultyValue(src string, span text.Span) (problem Problem, meant string) {
	value := span.In(src)
	firstLine, _, _ := strings.Cut(value, "\n")
	problem = Problem{Span: span, Advice: "Put the value in quotes.", Title: "Quote the value"}
	repaired := QuoteYAML(value)
	switch first := value[0]; {
	case first == '"' || first == '\'':
		problem.Cause, problem.Advice, repaired = faultyQuotes(value)
	case first == '[' || first == '{':
		problem.Cause = "the value starts with " + value[:1] + ", so YAML reads it as a list or map, and then more text follows"
		if end := closingBracket(value); end < 0 || end == len(value) {
			problem.Cause, repaired = "the list or map that "+value[:1]+" opens is not well formed", ""
			problem.Advice = "Close it and quote the items that hold brackets or colons, or quote the whole value."
		}
	case blockHeader.MatchString(strings.TrimSuffix(firstLine, "\r")):
		problem.Cause, repaired = "the lines of this block are not indented evenly with spaces", ""
		problem.Advice = "Indent each at least as far as the first."
	case first == '|' || first == '>':
		problem.Cause, repaired = "text follows "+value[:1]+" on the same line", ""
		problem.Advice = "Move it to the next line and indent it, or put the value in quotes."
	case strings.Contains("*&!%@`,]}", value[:1]), strings.HasPrefix(value+" ", "- "), strings.HasPrefix(value+" ", "? "):
		problem.Cause = "a YAML value cannot start with " + value[:1] + " unless it is quoted"
	case bareColon.MatchString(value):
		problem.Cause = `YAML takes a colon before a space or a line end for the end of a key`
		if indentedKey.MatchString(value) {
			problem.Advice, repaired = "Put the value in quotes, or unindent the line if it is a key of its own.", ""
		}
	case strings.Contains(value, " #"):
		problem.Cause = `" #" starts a comment, and the value cannot go on after it`
	default:
		problem.Cause, repaired = "this value is not valid YAML", ""
	}
	meant = strings.Join(strings.Fields(value), " ")
	if root, ok := StrictYAML("k: " + repaired); ok && repaired != "" {
		problem.Repair, meant = &text.Edit{Span: span, New: repaired}, root.Get("k").Str()
	}
	return problem, meant
}

func faultyQuotes(value string) (cause, advice, repaired string) {
	quote := value[:1]
	end, closed := quotedEnd(value, 0)
	inner, wrapped := strings.CutSuffix(value[1:], quote)
	switch {
	case !closed:
		return "the quote that opens this value never closes", "Close the quote.", value + quote
	case end == len(value) && quote == `"`:
		return "in double quotes a backslash starts an escape, and YAML does not know this one", "Double the backslash.", escapeInner(inner)
	case end == len(value):
		return "this value is not valid YAML", "Remove any control character, and save the file as UTF-8.", ""
	case wrapped && quote == `"` && value[end-2] == ' ':
		return "a quote inside the quoted value ends it early", `Write the inner quotes as \".`, escapeInner(inner)
	case wrapped && quote == `'` && (value[end-2] == ' ' || value[end] != ' '):
		return "an apostrophe inside the single-quoted value ends it early", "Use double quotes.", QuoteYAML(strings.ReplaceAll(inner, "''", "'"))
	default:
		return "the value goes on after its closing quote", "Put the whole value in quotes.", QuoteYAML(value)
	}
}

// escapeInner double-quotes a text in which some escapes may already be right.
func escapeInner(inner string) string {
	return `"` + escapeOrQuote.ReplaceAllStringFunc(inner, func(match string) string {
		if len(match) == 1 {
			return `\` + match
		}
		return match
	}) + `"`
}

// closingBracket returns the end of the bracket that closes the first, or -1.
func closingBracket(value string) int {
	depth := 0
	for i := range len(value) {
		switch value[i] {
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// strayLine explains an unindented line that is no "key: value". The indented
// lines below it go on until end.
func strayLine(src string, line text.Span, end int) Problem {
	m := gluedKey.FindStringSubmatch(line.In(src))
	if m == nil || strings.HasPrefix(line.In(src)[len(m[0]):], "//") {
		return Problem{Span: line, Cause: `this line is not "key: value"`, Advice: "Add the colon, or indent the line to continue the value above."}
	}
	colon := text.Span{Start: line.Start + len(m[0]) - len(m[1]), End: line.Start + len(m[0])}
	problem := Problem{
		Span: colon, Cause: "YAML needs a space after a key's colon", Advice: "Add one.",
		Repair: colonRepair(src, colon, end), Title: `Write ": " after the key`,
	}
	if m[1] != ":" {
		problem.Cause, problem.Advice = "YAML does not take a full-width colon for the end of a key", `Write ": ".`
	} else if strings.HasPrefix(src[colon.End:], "\u00a0") {
		problem.Cause, problem.Advice = "a no-break space follows the key's colon, where YAML needs an ordinary one", "Replace it."
		problem.Span.End += len("\u00a0")
		problem.Repair = colonRepair(src, problem.Span, end)
	}
	return problem
}

// colonRepair corrects a key's colon, and with it a value that would still
// not parse. It returns nil if that value has no one right correction.
func colonRepair(src string, colon text.Span, end int) *text.Edit {
	value := strings.TrimLeft(src[colon.End:max(colon.End, end)], " \t")
	if _, ok := StrictYAML("k: " + value + "\n"); ok {
		return &text.Edit{Span: colon, New: ": "}
	}
	problem, _ := faultyValue(src, text.Span{Start: end - len(value), End: end})
	if problem.Repair == nil || strings.Contains(value, "\n") { // the lines below get repairs of their own
		return nil
	}
	return &text.Edit{Span: text.Span{Start: colon.Start, End: end}, New: ": " + problem.Repair.New}
}

// misplacedLine explains a line that is sound alone but not where it stands.
func misplacedLine(src string, line text.Span, reason string) Problem {
	line.Start = line.End - len(strings.TrimLeft(line.In(src), " \t"))
	if strings.HasPrefix(reason, "did not find expected") || strings.Contains(reason, "not allowed in this context") {
		return Problem{Span: line, Cause: "this line does not fit the ones above it", Advice: "Indent it like the keys or items that it belongs with."}
	}
	return Problem{Span: line, Cause: "the YAML stops making sense here (" + reason + ")"}
}
