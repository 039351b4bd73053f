package terminal

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"skillsp/internal/text"
)

// JSON adds a value to the report as indented JSON, with keys masked.
func (w *Writer) JSON(value any) error {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	w.Printf("%s", escapeControls(text.Mask(out.String())))
	return err
}

// escapeControls escapes the characters that the JSON encoder leaves as they
// are, but that a terminal or a CI log would act on.
func escapeControls(src string) string {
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
