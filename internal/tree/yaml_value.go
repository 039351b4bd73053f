package tree

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

const quotedText = `("[^"\\\n]*"|'[^'\n]*')`

var (
	bareColon   = memo.Regexp(`:(\s|$)`)
	indentedKey = memo.Regexp(`\n[ \t]+[a-z][\w-]*:(\s|$)`)
	hash        = memo.Regexp(`\s+#`)
	hashInText  = memo.Regexp(`^#(\d|[^\s#].*\.$)`)
	quotedList  = memo.Regexp(`^` + quotedText + `(\s*,\s*` + quotedText + `)+,?$`)
	// Without commas, quoted texts are a list only under a key that takes one.
	spacedList = memo.Regexp(`^` + quotedText + `((\s*,\s*|\s+)` + quotedText + `)+,?$`)
	quotedItem = memo.Regexp(quotedText)
	// An alias, an anchor, a tag or a list item, which quotes would turn into text.
	yamlConstruct = memo.Regexp(`^(\*[\w-]+$|&\S|!!|[-?]( |$))`)
	wordFollows   = memo.Regexp(`^ +[\pL\pN(—–-]`)
	inWord        = memo.Regexp(`^\pL'\pL`)
	windowsFolder = memo.Regexp(`^"[^"]*\b[A-Za-z]:(\\[^"\\]+)*\\"$`)
	// A backslash with what it validly escapes, a lone backslash, or a quote.
	escapeOrQuote = memo.Regexp(`\\([0abtnvfre "/\\N_LP\r\n]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})?|"`)
)

// IsComment reports whether a # and what follows it on the line are clearly a
// comment on the value before them, and not the rest of its sentence.
func IsComment(value, comment string) bool {
	finished := !text.IsPhrase(value) || text.EndsInAny(value, `.!?"')]}。！？”）」`)
	return finished && strings.HasPrefix(comment+" ", "# ")
}

// withoutComment removes a comment from the end of an invalid value. The result is
// certain if, for each #, it is clear whether it starts a comment.
func withoutComment(value string) (_ string, certain bool) {
	from := 0
	if value[0] == '"' || value[0] == '\'' {
		end, closed := quotedEnd(value, 0)
		if !closed {
			return value, !hash().MatchString(value)
		}
		from = end
	}
	for _, at := range hash().FindAllStringIndex(value[from:], maxProblems) {
		before, rest := value[:from+at[0]], value[from+at[1]-1:]
		balanced := strings.Count(before, `"`)%2 == 0
		switch {
		case before != "" && balanced && !strings.Contains(rest, "\n") && (IsComment(before, rest) || len(before) == from):
			return before, true
		case !hashInText().MatchString(rest) || !strings.Contains(before, " "):
			return value, false
		}
	}
	return value, true
}

// invalidValue explains a value that does not parse, and returns what its
// author meant. If takesList, quoted texts in a row are a list.
func invalidValue(src string, span text.Span, takesList bool) (problem Problem, meant *Node) {
	value, sure := withoutComment(span.In(src))
	span.End = span.Start + len(value)
	firstLine, below, _ := strings.Cut(value, "\n")
	problem = Problem{Span: span, Advice: message.New("Put the value in quotes."), Title: message.New("Quote the value")}
	repaired := QuoteYAML(value)
	first := value[0]
	switch {
	case quotedList().MatchString(value):
		problem.Cause = message.New("the value continues after its closing quote")
		sure = takesList
		if takesList {
			problem.Cause = message.New("quoted items with commas between them need brackets to be a list")
			problem.Advice = message.New("Put them in [ ].")
			problem.Title = message.New("Put the items in brackets")
			repaired = "[" + strings.TrimSuffix(value, ",") + "]"
		} else {
			problem.Advice = message.New("Put the items in [ ], or the whole value in quotes.")
		}
	case takesList && spacedList().MatchString(value):
		problem.Cause = message.New("quoted items with spaces between them are not a list")
		problem.Title = message.New("Put the items in brackets")
		problem.Advice = message.New("Put them in [ ], with commas between them.")
		repaired = "[" + strings.Join(quotedItem().FindAllString(value, -1), ", ") + "]"
	case first == '"' || first == '\'':
		repaired = invalidQuotes(value, &problem)
	case first == '[' && strings.HasSuffix(strings.TrimSpace(firstLine), "]") && strings.HasPrefix(strings.TrimSpace(below), "- "):
		problem.Cause = message.New("the key has both a value after its colon and a list below it")
		repaired = ""
		problem.Advice = message.New("Remove one of them.")
	case first == '[' || first == '{':
		problem.Cause = message.New("the value starts with %s, so YAML reads it as a list or map, and then more text follows", value[:1])
		if end := closingBracket(value); end < 0 || end == len(value) {
			problem.Cause = message.New("the list or map that %s opens is not well formed", value[:1])
			repaired = ""
			problem.Advice = message.New("Close it and quote the items that contain brackets or colons, or quote the whole value.")
		} else {
			sure = sure && !takesList && strings.Trim(value[end:], " ,;.]}") != ""
		}
	case blockHeader().MatchString(strings.TrimSuffix(firstLine, "\r")):
		problem.Cause = message.New("the lines of this block are not indented evenly with spaces")
		repaired = ""
		problem.Advice = message.New("Indent each line at least as far as the first.")
	case first == '|' || first == '>':
		problem.Cause = message.New("text follows %s on the same line", value[:1])
		repaired = ""
		problem.Advice = message.New("Move it to the next line and indent it, or put the value in quotes.")
	case strings.Contains("*&!%@`,]}", value[:1]), strings.HasPrefix(value+" ", "- "), strings.HasPrefix(value+" ", "? "):
		problem.Cause = message.New("a YAML value cannot start with %s unless it is quoted", value[:1])
	case bareColon().MatchString(value):
		problem.Cause = message.New("YAML reads a colon followed by a space or a newline as the end of a key")
		if indentedKey().MatchString(value) {
			problem.Advice = message.New("Put the value in quotes, or unindent the line if it is a separate key.")
			repaired = ""
		}
	case strings.Contains(value, " #"):
		problem.Cause = message.New(`" #" starts a comment, and the value cannot continue after it`)
	default:
		problem.Cause = message.New("this value is not valid YAML")
		repaired = ""
	}
	problem.Guess = problem.Guess || !sure || yamlConstruct().MatchString(value) || dashLine().MatchString(value) || indentedKey().MatchString(value)
	meant = &Node{Kind: String, Text: strings.Join(strings.Fields(value), " ")}
	if root, ok := StrictYAML("k: " + repaired); ok && repaired != "" {
		problem.Repair, meant = &text.Edit{Span: span, New: repaired}, root.Get("k")
	}
	for i, at := range quotedItem().FindAllStringIndex(value, len(meant.Items)) {
		meant.Items[i].Span = text.Span{Start: span.Start + at[0], End: span.Start + at[1]}
	}
	return problem, meant
}

// invalidQuotes fills in the problem of a value that starts with a quote, and returns the repair.
func invalidQuotes(value string, p *Problem) string {
	quote := value[:1]
	end, closed := quotedEnd(value, 0)
	inner, wrapped := strings.CutSuffix(value[1:], quote)
	paired := strings.Count(value, `"`)%2 == 0
	rest := value[end:]
	switch {
	case windowsFolder().MatchString(value), closed && rest == "" && quote == `"`:
		p.Cause = message.New("in double quotes a backslash starts an escape, and this escape is not valid in YAML")
		p.Advice = message.New("Double each backslash.")
		return requote(inner, p)
	case !closed:
		p.Cause = message.New("the quote that opens this value never closes")
		p.Advice = message.New("Close the quote.")
		p.Guess = strings.Contains(value, `\`) || strings.ContainsAny(value[len(value)-1:], `"',;`) || strings.ContainsAny(value, "”’")
		return value + quote
	case rest == "":
		p.Cause = message.New("this value is not valid YAML")
		p.Advice = message.New("Remove any control character, and save the file as UTF-8.")
		return ""
	case strings.Trim(rest, " ,;，") == "":
		p.Cause = message.New("%s follows the value's closing quote", text.Quote(strings.TrimSpace(rest)))
		p.Advice = message.New("Remove it.")
		p.Title = message.New("Remove what follows the quote")
		if quote == `"` && strings.Contains(value, `\`) {
			if _, ok := StrictYAML(value[:end]); !ok {
				return requote(value[1:end-1], p)
			}
		}
		return value[:end]
	case wrapped && quote == `"` && value[end-2] == ' ':
		p.Cause = message.New("a quote inside the quoted value ends it early")
		p.Advice = message.New(`Write the inner quotes as \".`)
		p.Guess = !paired || strings.ContainsAny(rest[:1], " ,")
		return requote(inner, p)
	case wrapped && quote == `'` && (value[end-2] == ' ' || rest[0] != ' '):
		p.Cause = message.New("an apostrophe inside the single-quoted value ends it early")
		p.Advice = message.New("Use double quotes.")
		p.Guess = value[end-2] != ' ' && !inWord().MatchString(value[end-2:]) || strings.Contains(inner, "', '")
		return QuoteYAML(strings.ReplaceAll(inner, "''", "'"))
	default:
		// The first quotes are clearly a part of the text only in a value like `"Done" means…`.
		p.Cause = message.New("the value continues after its closing quote")
		p.Advice = message.New("Put the whole value in quotes.")
		p.Guess = !paired || !wordFollows().MatchString(rest) || strings.ContainsAny(value[end-2:end-1], ".!?") ||
			strings.Contains(value, `\`) || wrapped && strings.Count(value, quote)%2 != 0
		return QuoteYAML(value)
	}
}

// requote double-quotes a text that was not valid in double quotes. One stray
// backslash shows that \n and \t are not meant as escapes either, unless the author
// wrote escapes on purpose too: then the repair is a guess.
func requote(inner string, p *Problem) string {
	stray, deliberate := strings.HasSuffix(inner, `\`), strings.Contains(inner, `\'`)
	kept := escapeOrQuote().ReplaceAllStringFunc(inner, func(match string) string {
		stray = stray || match == `\`
		deliberate = deliberate || match == `\\` || match == `\"`
		if len(match) == 1 {
			return `\` + match
		}
		return match
	})
	if stray && !deliberate {
		return QuoteYAML(inner)
	}
	p.Guess = p.Guess || strings.Contains(strings.ReplaceAll(inner, `\"`, ""), `\`)
	return `"` + kept + `"`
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
