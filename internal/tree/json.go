package tree

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// ParseJSON reads JSON that may have comments, trailing commas and a
// byte-order mark. A text that breaks the syntax gives one problem and no
// tree; a text without a value gives neither. Duplicate keys are kept. They are
// not a problem, and neither are bytes in a string or comment that are not UTF-8.
func ParseJSON(src string) Document {
	// The library accepts neither the byte-order mark nor a comment without a line end.
	clean := src + "\n"
	if rest, ok := strings.CutPrefix(clean, text.BOM); ok {
		clean = strings.Repeat(" ", len(text.BOM)) + rest
	}
	if cause := jsonLimit(src); !cause.IsZero() {
		return pastLimit(src, 0, cause)
	}
	value, err := hujson.Parse(withoutInvalidBytes(clean))
	if err == nil {
		return Document{Root: jsonNode(src, value)}
	}
	if value.StartOffset == len(clean) {
		return Document{}
	}
	return Document{Problems: []Problem{jsonProblem(src, clean, err)}}
}

// jsonLimit says which limit a text exceeds, if any. The library has no limits, and
// recurses once for each bracket.
func jsonLimit(src string) message.Message {
	if len(src) > MaxSize {
		return tooLarge("JSON")
	}
	for at, depth := 0, 0; at < len(src); {
		rest, next := src[at:], at+1
		switch {
		case rest[0] == '"':
			next, _ = quotedEnd(src, at)
		case strings.HasPrefix(rest, "//"):
			next = text.NextLine(src, at)
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			next = len(src) - len(after)
		case rest[0] == ']' || rest[0] == '}':
			depth--
		case rest[0] == '[' || rest[0] == '{':
			depth++
			if depth > maxDepth {
				return message.New("the JSON is nested more than %d levels deep", maxDepth)
			}
		}
		at = next
	}
	return message.Message{}
}

func jsonNode(src string, v hujson.Value) *Node {
	n := &Node{Span: text.Span{Start: v.StartOffset, End: v.EndOffset}}
	switch value := v.Value.(type) {
	case *hujson.Object:
		n.Kind, n.Style = Map, Flow
		for _, member := range value.Members {
			n.add(jsonNode(src, member.Name), jsonNode(src, member.Value))
		}
	case *hujson.Array:
		n.Kind, n.Style = List, Flow
		for _, element := range value.Elements {
			n.Items = append(n.Items, jsonNode(src, element))
		}
	case hujson.Literal:
		n.Text = hujson.Literal(n.Span.In(src)).String()
		switch value.Kind() {
		case '"':
			n.Kind, n.Style = String, Quoted
		case '0':
			n.Kind = Number
		case 't', 'f':
			n.Kind = Bool
		}
	}
	return n
}

var (
	// The library gives the position only in its error text. Columns count bytes.
	jsonError = memo.Regexp(`^hujson: line (\d+), column (\d+): (.*)`)
	jsonToken = memo.Regexp(`^("(\\.|[^"\\\r\n])*"?|'[^'\r\n]*'|[\pL\pN_$.+-]+|/\*|(?s:.))`)
)

// jsonProblem turns the library's error into a Problem. The error's position refers to clean.
func jsonProblem(src, clean string, err error) Problem {
	if problem, ok := wholeFileProblem(src); ok {
		return problem
	}
	m := jsonError().FindStringSubmatch(err.Error())
	if m == nil {
		return Problem{Span: text.LineAt(src, 0), Cause: message.New("the JSON is not valid")}
	}
	line, _ := strconv.Atoi(m[1])
	column, _ := strconv.Atoi(m[2])
	at := 0
	for range line - 1 {
		at = text.NextLine(clean, at)
	}
	at = min(at+column-1, len(src))
	token := jsonToken().FindString(src[at:])
	span := text.Span{Start: at, End: at + len(token)}
	if token == "" {
		content := strings.TrimRight(src, " \t\r\n")
		_, size := utf8.DecodeLastRuneInString(content)
		span = text.Span{Start: len(content) - size, End: len(content)}
	}
	cause, advice := explainJSON(m[3], token)
	return Problem{Span: span, Cause: cause, Advice: advice}
}

// explainJSON returns the cause and the advice for the library's reason, given the token at which it stopped.
func explainJSON(reason, token string) (cause, advice message.Message) {
	says := func(part string) bool { return strings.HasSuffix(reason, part) }
	_, closed := quotedEnd(token+" ", 0)
	isString := strings.HasPrefix(token, `"`)
	switch {
	case strings.HasPrefix(reason, "parsing string"), isString && !closed:
		return message.New("a string is not closed on its line"), message.New(`Close the quote, and write a line break as \n.`)
	case strings.HasPrefix(reason, "parsing comment"):
		return message.New("this comment never closes"), message.New("End it with */.")
	case token == "":
		return message.New("the JSON ends too early"), message.New("Close each bracket and brace.")
	case isString && strings.HasPrefix(reason, "invalid literal"):
		return message.New("this string contains a tab, a control character or an escape that is not valid in JSON"),
			message.New(`Double each backslash, and write a tab as \t.`)
	case says(" comment"):
		return message.New("this comment contains a line separator"), message.New("Remove it.")
	case token == "#":
		return message.New("# does not start a comment in JSON"), message.New("Write //.")
	case says("after top-level value"):
		return message.New("more text follows the end of the JSON"), message.New("Remove it, or check the brackets before it.")
	case says("after object name"):
		return message.New("a colon is missing before %s", showToken(token)), message.New("Add one after the key.")
	case says("')") && (token == "]" || token == "}"):
		return message.New("%s does not match the bracket that is open", token), message.New("Close that one first.")
	case says("')"):
		return message.New("a comma is missing before %s", showToken(token)), message.New("Add one after the previous value.")
	case strings.Contains(",:]}", token):
		return message.New("a value is missing before %s", showToken(token)), message.Message{}
	default:
		return message.New("%s is not allowed here", showToken(token)), message.New("Put keys and text in double quotes.")
	}
}

func showToken(token string) message.Message {
	if strings.HasPrefix(token, `"`) {
		return message.Verbatim(text.Excerpt(token))
	}
	return text.Quote(token)
}
