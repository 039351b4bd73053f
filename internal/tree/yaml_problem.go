package tree

import (
	"errors"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// strayLine explains an unindented line that is not "key: value".
func strayLine(line text.Span) Problem {
	return Problem{
		Span: line, Unread: true, Cause: message.New(`this line is not "key: value"`),
		Advice: message.New("Add the colon, or indent the line to continue the value above."),
	}
}

var libraryError = memo.Regexp(`^yaml: (?:line \d+: )?(.*)`)

// misplacedLine explains a line that is valid alone, but gives an error in its place.
func misplacedLine(src string, line text.Span, err error) Problem {
	line.Start = line.End - len(strings.TrimLeft(line.In(src), " \t"))
	reason := message.Of(err)
	if _, own := errors.AsType[message.Error](err); !own {
		said := libraryError().ReplaceAllString(err.Error(), "$1")
		if strings.HasPrefix(said, "did not find expected") || strings.Contains(said, "not allowed in this context") {
			return Problem{
				Span: line, Unread: true, Cause: message.New("this line does not fit the ones above it"),
				Advice: message.New("Indent it like the keys or items that it belongs with."),
			}
		}
		reason = message.Verbatim(said)
	}
	return Problem{Span: line, Cause: message.New("the YAML cannot be parsed from here (%s)", reason), Unread: true}
}
