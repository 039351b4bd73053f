package findings

import (
	"strings"

	"skillsp/cli/internal/terminal"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

var (
	messageEscapes  = strings.NewReplacer("%", "%25")
	propertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub prints each finding as a workflow command of GitHub Actions, which shows it as an annotation.
func GitHub(w *terminal.Writer, r Report) {
	commands := [...]string{rule.Error: "error", rule.Warning: "warning", rule.Info: "notice", rule.Hint: "notice"}
	for _, f := range inRepository(w.Paths, r.Findings) {
		file := propertyEscapes.Replace(text.Printable(f.Path))
		w.Printf("::%s file=%s,line=%d,endLine=%d,", commands[f.Severity], file, f.Line, f.EndLine)
		if f.Line == f.EndLine { // GitHub accepts columns only within one line.
			w.Printf("col=%d,endColumn=%d,", f.Column, f.EndColumn)
		}
		w.Printf("title=%s::%s\n", f.Rule.Name, messageEscapes.Replace(w.Styled(terminal.Plain, f.Message)))
	}
}
