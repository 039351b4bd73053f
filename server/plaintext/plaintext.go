// Package plaintext lays out the text that the command line and the editor both
// show. It knows nothing of LSP or of terminals.
package plaintext

import (
	"fmt"
	"strings"

	"skillsp/analysis/explain"
	"skillsp/internal/text"
)

// Explanations returns explanations as plain text, in which nothing from a skill can control a terminal.
func Explanations(explanations []explain.Explanation) string {
	var out strings.Builder
	row := func(name, value string) {
		for line := range strings.SplitSeq(strings.ReplaceAll(value, "\r\n", "\n"), "\n") {
			fmt.Fprintf(&out, "  %-9s %s\n", name, text.Printable(line))
			name = ""
		}
	}
	for i, a := range explanations {
		if i > 0 {
			out.WriteString("\n")
		}
		out.WriteString(text.Printable(a.Title().String()) + "\n")
		for _, step := range a.Rows() {
			row(step.Label().String(), step.Text.String())
		}
	}
	return out.String()
}
