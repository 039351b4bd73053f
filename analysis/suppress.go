package analysis

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// suppression is one rule that a comment silences.
type suppression struct {
	rule   string
	span   text.Span // of the rule's name, or of a comment that names none
	covers text.Span
}

var (
	directive = regexp.MustCompile(`(?:^|[^` + "`" + `])(<!--|#)[ \t]*skillsp-ignore(-file)?((?:[ \t,]+[a-z][\w-]*\w)*)(?:\s|:|-->|$)`)
	ruleWord  = regexp.MustCompile(`[\w-]+`)
)

type suppressionsKey struct{}

func suppressionsOf(file *files.File) []suppression {
	return memo.Of(&file.Derived, suppressionsKey{}, func() []suppression {
		src := file.Text
		if !strings.Contains(src, "skillsp-ignore") {
			return nil
		}
		var all []suppression
		waiting := 0 // comments on lines of their own wait for the next line of content
		for span, line := range text.Lines(src, text.Span{End: len(src)}) {
			m := directive.FindStringSubmatchIndex(line)
			content := line
			if m != nil {
				all, content = append(all, directiveAt(src, span.Start, m)...), line[:m[2]]
			}
			if strings.Trim(content, " \t"+text.BOM) == "" {
				continue
			}
			for ; waiting < len(all); waiting++ {
				if all[waiting].covers.Empty() {
					all[waiting].covers = reach(skill.Of(file), span)
				}
			}
		}
		return all
	})
}

// directiveAt reads a match of directive in the line that starts at an offset.
func directiveAt(src string, line int, m []int) []suppression {
	var covers text.Span
	if m[4] >= 0 {
		covers.End = len(src)
	}
	var found []suppression
	for _, word := range ruleWord.FindAllStringIndex(src[line+m[6]:line+m[7]], -1) {
		span := text.Span{Start: line + m[6] + word[0], End: line + m[6] + word[1]}
		found = append(found, suppression{span.In(src), span, covers})
	}
	if found == nil {
		found = []suppression{{span: text.Span{Start: line + m[2], End: line + m[7]}}}
	}
	return found
}

// reach widens a line to the whole field that starts on it, since no comment
// can stand inside a value.
func reach(doc *skill.Document, line text.Span) text.Span {
	for _, pair := range doc.Front.Root.Entries() {
		if pair.Key.Span.Start == line.Start {
			line.End = max(line.End, text.LineAt(doc.Text, pair.Span().End).End)
		}
	}
	return line
}

type silencedKey struct{}

// silenced returns what the comments cover for each rule, in order and without overlaps.
func silenced(file *files.File) map[string][]text.Span {
	return memo.Of(&file.Derived, silencedKey{}, func() map[string][]text.Span {
		byRule := map[string][]text.Span{}
		all := slices.SortedFunc(slices.Values(suppressionsOf(file)), func(a, b suppression) int { return a.covers.Start - b.covers.Start })
		for _, s := range all {
			switch spans := byRule[s.rule]; {
			case s.covers.Empty():
			case len(spans) > 0 && spans[len(spans)-1].Touches(s.covers.Start):
				spans[len(spans)-1].End = max(spans[len(spans)-1].End, s.covers.End)
			default:
				byRule[s.rule] = append(spans, s.covers)
			}
		}
		return byRule
	})
}

func suppressed(file *files.File, f Finding) bool {
	spans := silenced(file)[f.Rule]
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End >= f.Span.Start })
	return i < len(spans) && spans[i].Touches(f.Span.Start)
}

// checkSuppressions reports comments that silence nothing because they name no rule.
func checkSuppressions(s *resolve.Skill) []Finding {
	var findings []Finding
	for _, found := range suppressionsOf(s.File) {
		if _, fenced := s.Doc.Body().FenceAt(found.span.Start); fenced || slices.Contains(ruleNames(), found.rule) {
			continue
		}
		if len(findings) > resolve.MostAlike {
			break
		}
		f := Finding{Path: s.Path, Span: found.span, Severity: Warning, Rule: "suppression-invalid"}
		switch near := text.Nearest(found.rule, ruleNames()); {
		case found.rule == "":
			f.Message = "This comment silences nothing: it names no rule. Add the name that the finding shows."
		case near != "":
			f.Message = "There is no rule " + text.Quote(found.rule) + ". Did you mean " + near + "?"
			f.Fixes = []change.Set{change.Guess("Change to "+near, s.Path, text.Edit{Span: found.span, New: near})}
		default:
			f.Message = "There is no rule " + text.Quote(found.rule) + `. If it is a reason, put ": " before it.`
		}
		findings = append(findings, f)
	}
	return findings
}
