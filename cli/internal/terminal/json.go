package terminal

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"skillsp/internal/text"
)

const jsonIndent = "  "

// JSON adds a value to the report as indented JSON, with keys masked.
func (w *Writer) JSON(value any) error {
	encoded, err := newJSONEncoder("").encode(value)
	if err == nil {
		w.Printf("%s\n", encoded)
	}
	return err
}

// List marks the place of the list in a value for JSONWithList.
type List struct{}

// MarshalJSON returns a list with one null, which JSONWithList replaces.
func (List) MarshalJSON() ([]byte, error) { return []byte("[null]"), nil }

// JSONWithList is like JSON, for a value that contains one List and no other list with a null. It encodes the n
// items of that list one at a time, so that a long report is never in memory as a whole.
func (w *Writer) JSONWithList(value any, n int, item func(i int) any) error {
	outer, err := newJSONEncoder("").encode(value)
	if err != nil {
		return err
	}
	before, after, _ := strings.Cut(outer, jsonIndent+"null\n")
	lineEnd := strings.LastIndexByte(before, '\n')
	indent := before[lineEnd+1:] + jsonIndent
	w.Printf("%s", before[:lineEnd])
	encoder := newJSONEncoder(indent)
	for i := range n {
		encoded, err := encoder.encode(item(i))
		if err != nil {
			return err
		}
		if i > 0 {
			w.Printf(",")
		}
		w.Printf("\n%s%s", indent, encoded)
	}
	if n == 0 {
		w.Printf("%s\n", strings.TrimLeft(after, " "))
	} else {
		w.Printf("\n%s\n", after)
	}
	return nil
}

// jsonEncoder reuses its buffers from one value to the next.
type jsonEncoder struct {
	encoder *json.Encoder
	buffer  bytes.Buffer
}

// newJSONEncoder returns an encoder that starts each line but the first with a prefix.
func newJSONEncoder(prefix string) *jsonEncoder {
	e := new(jsonEncoder)
	e.encoder = json.NewEncoder(&e.buffer)
	e.encoder.SetEscapeHTML(false)
	e.encoder.SetIndent(prefix, jsonIndent)
	return e
}

// encode returns a value as text that is safe to print, without a final line ending.
func (e *jsonEncoder) encode(value any) (string, error) {
	e.buffer.Reset()
	err := e.encoder.Encode(value)
	return strings.TrimSuffix(escapeControls(text.Mask(e.buffer.String())), "\n"), err
}

// escapeControls escapes the characters that the JSON encoder leaves as they
// are, but that a terminal or a CI log would act on.
func escapeControls(src string) string {
	src = strings.ReplaceAll(src, "##[", `\u0023#[`)
	if !strings.ContainsFunc(src, isControl) {
		return src
	}
	var out strings.Builder
	for _, r := range src {
		if isControl(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isControl(r rune) bool {
	return r >= 0x7F && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}
