package tree

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// listOnKeyLine handles a list whose first item is on line i with its key, and whose
// other items are below. It returns the line after them.
func (s *salvager) listOnKeyLine(i int, first text.Span) (next int, ok bool) {
	if !strings.HasPrefix(s.text(first), "- ") {
		return 0, false
	}
	next, indent := i+1, ""
	for j := next; j < len(s.lines); j++ {
		line := s.text(s.lines[j])
		if blankOrComment(line) {
			continue
		}
		content := strings.TrimLeft(line, " ")
		if !strings.HasPrefix(content, "- ") {
			break
		}
		next = j + 1
		indent = line[:len(line)-len(content)]
	}
	if next == i+1 {
		return 0, false
	}
	items := text.Span{Start: first.Start, End: s.lines[next-1].End}
	list, err := decode(indent+s.text(items), first.Start-len(indent))
	if err != nil || len(list.Elements()) < 2 {
		return 0, false
	}
	gap := text.Span{Start: len(strings.TrimRight(s.src[:first.Start], " \t")), End: first.Start}
	s.problems = append(s.problems, Problem{
		Span: first, Cause: message.New("a list cannot start on the line of its key"),
		Advice: message.New("Move the first item to a line of its own."),
		Title:  message.New("Move the first item to its own line"), Repair: &text.Edit{Span: gap, New: text.EOL(s.src) + indent},
	})
	s.meant[first.Start] = list
	s.overwrite(first, 'x')
	s.blank(s.span(i+1, next))
	return next, true
}
