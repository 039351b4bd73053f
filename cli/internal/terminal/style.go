package terminal

import (
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Style is a terminal's code for a colour or a font weight.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Blue   Style = "34"
)

// Paint makes s printable, and gives it a style if the output has colours.
func (w *Writer) Paint(style Style, s string) string {
	s = text.Printable(s)
	if !w.colour || s == "" || style == Plain {
		return s
	}
	return "\x1b[" + string(style) + "m" + s + "\x1b[0m"
}

// Styled is Paint for a message.
func (w *Writer) Styled(style Style, m message.Message) string { return w.Paint(style, w.Render(m)) }
