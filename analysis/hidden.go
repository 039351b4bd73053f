package analysis

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// checkHidden reports what a reviewer cannot see, and what nobody should.
func checkHidden(s *resolve.Skill) []Finding {
	findings := slices.Concat(hiddenText(s.Path, s.Doc.Text), exposedKeys(s.Doc.Text))
	for i := range findings {
		findings[i].Path, findings[i].Severity, findings[i].Runtimes = s.Path, Warning, s.Judges(resolve.AnyRuntime)
	}
	return findings
}

func exposedKeys(src string) (findings []Finding) {
	for key := range text.Keys(src) {
		if !key.Whole {
			continue
		}
		at := key.Span.End - len(strings.TrimLeft(key.Span.In(src), " \t\r\n"))
		findings = append(findings, Finding{
			Span: text.Span{Start: at, End: min(key.Span.End, text.LineAt(src, at).End)}, Rule: "key-exposed",
			Message: "This has the shape of a real " + key.Provider + " key, and the model and all who get the skill can read it. Revoke it, and take it from the environment.",
		})
	}
	return findings
}

func isOverride(r rune) bool { return r == 0x202D || r == 0x202E }

func isDirectional(r rune) bool { return 0x202A <= r && r <= 0x202E || 0x2066 <= r && r <= 0x2069 }

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return unicode.IsLetter(r) && (properties.Class() == bidi.R || properties.Class() == bidi.AL)
}

func hiddenText(path, src string) (findings []Finding) {
	// The UTF-8 of every character in question starts in one of these ways.
	if !slices.ContainsFunc([]string{"\xe2\x80", "\xe2\x81", "\xf3\xa0"}, func(lead string) bool { return strings.Contains(src, lead) }) {
		return nil
	}
	for span, line := range text.Lines(src, text.Span{End: len(src)}) {
		if f, ok := reordering(path, span.Start, line); ok {
			findings = append(findings, f)
		}
		if findings = append(findings, tagged(path, span.Start, line)...); len(findings) > resolve.MostAlike {
			break
		}
	}
	return findings
}

// reordering spares the embeddings and isolates that Arabic or Hebrew text needs.
func reordering(path string, start int, line string) (Finding, bool) {
	if !strings.ContainsFunc(line, isDirectional) || !strings.ContainsFunc(line, isOverride) && strings.ContainsFunc(line, isRightToLeft) {
		return Finding{}, false
	}
	var removals []text.Edit
	for at, r := range line {
		if isDirectional(r) {
			removals = append(removals, text.Edit{Span: text.Span{Start: start + at, End: start + at + utf8.RuneLen(r)}})
		}
	}
	first, _ := utf8.DecodeRuneInString(line[removals[0].Start-start:])
	return Finding{
		Span: removals[0].Span, Rule: "text-hidden", Fixes: []change.Set{change.Guess("Remove the direction controls", path, removals...)},
		Message: fmt.Sprintf("%U changes the direction of this line, so a reader may see it in another order than the model. Remove it.", first),
	}, true
}

func tagged(path string, start int, line string) (findings []Finding) {
	for at := 0; ; {
		n := strings.IndexFunc(line[at:], text.IsTag)
		if n < 0 || len(findings) > resolve.MostAlike {
			return findings
		}
		run := text.Span{Start: at + n, End: len(line) - len(strings.TrimLeftFunc(line[at+n:], text.IsTag))}
		at = run.End
		spelt := strings.Map(func(r rune) rune { return r - 0xE0000 }, run.In(line))
		// The flag of a region, such as Scotland's, is a black flag and its code in tag characters.
		if code, ended := strings.CutSuffix(spelt, "\x7f"); ended && len(code) <= 7 && strings.HasSuffix(line[:run.Start], "\U0001F3F4") {
			continue
		}
		span := text.Span{Start: start + run.Start, End: start + run.End}
		findings = append(findings, Finding{
			Span: span, Rule: "text-hidden", Fixes: []change.Set{change.Guess("Remove the invisible text", path, text.Edit{Span: span})},
			Message: "Invisible tag characters here spell " + text.Quote(text.Printable(spelt)) + ", which a model can read and a reviewer cannot. Remove them.",
		})
	}
}
