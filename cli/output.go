package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"skillsp/internal/text"
)

// style is a terminal's code for a colour or a weight.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	blue   style = "34"
)

// paint makes s printable, and gives it a style on a terminal.
func (a *app) paint(with style, s string) string {
	colour := a.Terminal && a.Host.Env["NO_COLOR"] == "" && a.Host.Env["TERM"] != "dumb"
	if s = text.Printable(s); !colour || s == "" || with == "" {
		return s
	}
	return "\x1b[" + string(with) + "m" + s + "\x1b[0m"
}

func (a *app) printJSON(value any) error {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	a.printf("%s", inertJSON(text.Mask(out.String())))
	return err
}

// inertJSON escapes what the encoder leaves, and a terminal or a CI log would act on.
func inertJSON(src string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(src, "##[", `\u0023#[`) {
		if r >= 0x7F && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// cell is one field of a table.
type cell struct {
	text  string
	style style
	right bool
}

func (a *app) printTable(rows [][]cell) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, c := range row {
			widths[i] = max(widths[i], text.Width(text.Printable(c.text)))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, c := range row {
			gap, painted := strings.Repeat(" ", widths[i]-text.Width(text.Printable(c.text))), a.paint(c.style, c.text)
			if c.right {
				gap, painted = painted, gap
			}
			line.WriteString("  " + painted + gap)
		}
		a.printf("%s\n", strings.TrimRight(line.String(), " "))
	}
}
