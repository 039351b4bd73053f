package analysis

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"skillsp/internal/base/change"
	"skillsp/internal/base/text"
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

func hiddenText(path, src string) (findings []Finding) {
	for hidden := range text.Hidden(src) {
		f := Finding{Span: hidden.Span, Rule: "text-hidden"}
		if hidden.Controls == nil {
			f.Fixes = []change.Set{change.Guess("Remove the invisible text", path, text.Edit{Span: hidden.Span})}
			f.Message = "Invisible tag characters here spell " + text.Quote(text.Printable(hidden.Spelt)) + ", which a model can read and a reviewer cannot. Remove them."
		} else {
			var removals []text.Edit
			for _, control := range hidden.Controls {
				removals = append(removals, text.Edit{Span: control})
			}
			first, _ := utf8.DecodeRuneInString(hidden.Span.In(src))
			f.Fixes = []change.Set{change.Guess("Remove the direction controls", path, removals...)}
			f.Message = fmt.Sprintf("%U changes the direction of this line, so a reader may see it in another order than the model. Remove it.", first)
		}
		if findings = append(findings, f); len(findings) > resolve.MostAlike {
			break
		}
	}
	return findings
}
