package calls

import (
	"strings"

	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// Command is a command of any program that Markdown shows. Its spans are in the file.
type Command struct {
	shell.Call
	Block text.Span // its fence, or its line
}

// Documented returns the first commands in the code of a document, up to a limit.
func Documented(doc *skill.Document, limit int) (found []Command) {
	for at := doc.BodySpan.Start; at < doc.Body().Parsed.End && len(found) < limit; {
		snippets, end := snippetsAt(doc, text.LineAt(doc.Text, at).End)
		for _, s := range snippets {
			// Most code spans are one word, which is a name and no command.
			if s.setting == inlineCode && !strings.Contains(s.code, " ") {
				continue
			}
			for _, call := range s.commands(mask(s.code), func(string) bool { return true }) {
				found = append(found, Command{s.placed(call), text.Span{Start: at, End: end}})
			}
		}
		at = max(at+1, text.NextLine(doc.Text, end))
	}
	return found[:min(len(found), limit)]
}

// placed returns a command with its spans in the file, and without a remark at its end.
func (s snippet) placed(call shell.Call) shell.Call {
	for i := 1; i < len(call.Words); i++ {
		if isRemark(call.Words[i], s.code[call.Words[i-1].Span.End:call.Words[i].Span.Start]) {
			call.Words = call.Words[:i]
		}
	}
	for i := range call.Words {
		call.Words[i].Span = s.inFile(call.Words[i].Span)
	}
	call.Span = text.Span{Start: call.Words[0].Span.Start, End: call.Words[len(call.Words)-1].Span.End}
	return call
}
