package explain

import (
	"fmt"
	"strings"

	"skillsp/internal/text"
)

// Text writes explanations as plain text, in which nothing from a skill can steer a terminal.
func Text(explanations []Explanation) string {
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
		out.WriteString(text.Printable(a.Title().TODO()) + "\n")
		for _, step := range a.Rows() {
			row(step.Name, step.Text.TODO())
		}
	}
	return out.String()
}
