package explain

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"skillsp/internal/text"
)

// Text writes accounts as plain text, in which nothing from a skill can steer a terminal.
func Text(accounts []Account) string {
	var out strings.Builder
	row := func(name, value string) {
		for line := range strings.SplitSeq(strings.ReplaceAll(value, "\r\n", "\n"), "\n") {
			fmt.Fprintf(&out, "  %-9s %s\n", name, text.Printable(line))
			name = ""
		}
	}
	for i, a := range accounts {
		if i > 0 {
			out.WriteString("\n")
		}
		v := a.Verdict
		outcome := "is " + string(v.Status)
		if v.Home() != "" {
			outcome = "is not installed, and would be " + string(v.Status)
		}
		out.WriteString(text.Printable(v.Runtime.Title+": "+v.ID+" "+outcome) + "\n")
		if v.Path != "" {
			row("file", a.Site.Show(v.Path))
		}
		if v.Runtime.Scans() {
			row("launch", filepath.ToSlash(cmp.Or(v.Launch(), a.Site.Launch)))
		}
		for _, step := range a.Steps {
			row(step.Name, step.Text)
		}
		row("change", cmp.Or(strings.Join(a.Changes, "\n"), "Nothing."))
	}
	return out.String()
}
