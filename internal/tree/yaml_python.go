package tree

import (
	"strings"
	"time"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// PythonProblem finds what PyYAML and ruamel refuse in YAML that is valid otherwise.
func PythonProblem(src string, root *Node) (Problem, bool) {
	for n := range root.All() {
		for _, pair := range n.Pairs {
			if n.Style == Flow && pair.Key.Is(Map) {
				return Problem{
					Span: n.Span, Cause: message.New("YAML reads double braces as a map within a map"),
					Advice: message.New("Put the value in quotes."),
					Repair: &text.Edit{Span: n.Span, New: QuoteYAML(n.Span.In(src))}, Title: message.New("Quote the value"), Guess: true,
				}, true
			}
		}
	}
	at := bareTab(src, root)
	if at < 0 {
		return Problem{}, false
	}
	span := text.Span{Start: at, End: at + 1}
	return Problem{
		Span: span, Cause: message.New("there is a tab outside quotes"), Advice: message.New("Write a space."),
		Repair: &text.Edit{Span: span, New: " "}, Title: message.New("Replace the tab with a space"),
	}, true
}

// bareTab returns the first tab outside quotes, blocks, brackets and comments, or -1.
func bareTab(src string, root *Node) int {
	if !strings.Contains(src, "\t") {
		return -1
	}
	bare := []byte(src)
	for n := range root.All() {
		if n.Style != Plain {
			clear(bare[n.Span.Start:n.Span.End])
		}
	}
	for span, line := range text.Lines(string(bare), text.Span{End: len(bare)}) {
		code, _, _ := strings.Cut(" "+line, " #")
		if at := strings.IndexByte(code, '\t'); at >= 0 {
			return span.Start + at - len(" ")
		}
	}
	return -1
}

// ImpossibleDate returns an unquoted date that does not exist, or nil. Python's parsers crash on such a date.
func (n *Node) ImpossibleDate() *Node {
	for value := range n.All() {
		if value.KindIn(YAML11) != Date {
			continue
		}
		day := strings.FieldsFunc(value.Text, func(r rune) bool { return strings.ContainsRune("Tt \t", r) })[0]
		if date, err := time.Parse("2006-1-2", day); err != nil || date.Year() == 0 {
			return value
		}
	}
	return nil
}
