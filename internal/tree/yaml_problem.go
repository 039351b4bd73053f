package tree

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// strayLine explains an unindented line that is no "key: value".
func strayLine(line text.Span) Problem {
	return Problem{Span: line, Cause: message.New(`this line is not "key: value"`), Advice: message.New("Add the colon, or indent the line to continue the value above."), Unread: true}
}

// misplacedLine explains a line that is sound alone but not where it stands.
func misplacedLine(src string, line text.Span, reason string) Problem {
	line.Start = line.End - len(strings.TrimLeft(line.In(src), " \t"))
	if strings.HasPrefix(reason, "did not find expected") || strings.Contains(reason, "not allowed in this context") {
		return Problem{Span: line, Cause: message.New("this line does not fit the ones above it"), Advice: message.New("Indent it like the keys or items that it belongs with."), Unread: true}
	}
	return Problem{Span: line, Cause: message.New("the YAML stops making sense here (%s)", reason), Unread: true}
}
