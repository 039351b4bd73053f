package cli

import (
	"strings"

	"skillsp/analysis"
	"skillsp/internal/base/text"
)

var (
	messageEscapes  = strings.NewReplacer("%", "%25")
	propertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// printAnnotations writes the workflow commands of GitHub Actions, one line each.
func (a *app) printAnnotations(findings []finding) {
	commands := [...]string{analysis.Error: "error", analysis.Warning: "warning", analysis.Info: "notice", analysis.Hint: "notice"}
	for _, f := range findings {
		a.printf("::%s file=%s,line=%d,endLine=%d,", commands[f.severity], propertyEscapes.Replace(text.Printable(f.Path)), f.Line, f.EndLine)
		if f.Line == f.EndLine { // GitHub takes columns only then
			a.printf("col=%d,endColumn=%d,", f.Column, f.EndColumn)
		}
		a.printf("title=%s::%s\n", f.Rule, messageEscapes.Replace(text.Printable(f.Message)))
	}
}
