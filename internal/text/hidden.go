package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

// HiddenText is a run of invisible tag characters, or a line that direction controls reorder.
type HiddenText struct {
	Span     Span   // the run, or the first control
	Decoded  string // the ASCII text that the run encodes
	Controls []Span // all in the line; nil for a run
}

// Hidden yields, line by line, the text that a person sees differently from a program.
func Hidden(src string) iter.Seq[HiddenText] {
	return func(yield func(HiddenText) bool) {
		if !hasRune(src, 0xE2, isDirectional) && !hasRune(src, 0xF3, isTag) {
			return
		}
		for span, line := range Lines(src, Span{End: len(src)}) {
			controls := reordering(span.Start, line)
			if controls != nil && !yield(HiddenText{Span: controls[0], Controls: controls}) {
				return
			}
			if !tagged(span.Start, line, yield) {
				return
			}
		}
	}
}

// hasRune is a fast strings.ContainsFunc for characters whose UTF-8 starts with the same byte.
func hasRune(s string, lead byte, wanted func(rune) bool) bool {
	for {
		at := strings.IndexByte(s, lead)
		if at < 0 {
			return false
		}
		if r, _ := utf8.DecodeRuneInString(s[at:]); wanted(r) {
			return true
		}
		s = s[at+1:]
	}
}

// isTag reports whether r is one of Unicode's tag characters, which mirror ASCII and are invisible.
func isTag(r rune) bool { return 0xE0000 <= r && r <= 0xE007F }

func isOverride(r rune) bool { return r == 0x202D || r == 0x202E }

func isDirectional(r rune) bool { return 0x202A <= r && r <= 0x202E || 0x2066 <= r && r <= 0x2069 }

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return unicode.IsLetter(r) && (properties.Class() == bidi.R || properties.Class() == bidi.AL)
}

// reordering returns the direction controls in a line. It allows the embeddings and isolates that Arabic or Hebrew
// text needs.
func reordering(start int, line string) (controls []Span) {
	if !strings.ContainsFunc(line, isDirectional) || !strings.ContainsFunc(line, isOverride) && strings.ContainsFunc(line, isRightToLeft) {
		return nil
	}
	for at, r := range line {
		if isDirectional(r) {
			controls = append(controls, Span{start + at, start + at + utf8.RuneLen(r)})
		}
	}
	return controls
}

func tagged(start int, line string, yield func(HiddenText) bool) (more bool) {
	for at := 0; ; {
		n := strings.IndexFunc(line[at:], isTag)
		if n < 0 {
			return true
		}
		run := Span{at + n, len(line) - len(strings.TrimLeftFunc(line[at+n:], isTag))}
		at = run.End
		decoded := strings.Map(func(r rune) rune { return r - 0xE0000 }, run.In(line))
		// The flag of a region, such as Scotland's, is a black flag and its code in tag characters.
		code, ended := strings.CutSuffix(decoded, "\x7f")
		if ended && len(code) <= 7 && strings.HasSuffix(line[:run.Start], "\U0001F3F4") {
			continue
		}
		if !yield(HiddenText{Span: Span{start + run.Start, start + run.End}, Decoded: decoded}) {
			return false
		}
	}
}
