package skill

import (
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema"
)

// Suppression is one rule that a comment silences.
type Suppression struct {
	Rule   string
	Span   text.Span // of the rule's name, or of a comment that names none
	Covers text.Span
}

var (
	directive = memo.Regexp(`(?:^|[^` + "`" + `])(<!--|#)[ \t]*skillsp-ignore(-file)?((?:[ \t,，、]+[a-z][\w-]*\w)*)` +
		`(?:[\s:` + text.WidePunctuation + `]|-->|$)`)
	ruleWord = memo.Regexp(`[\w-]+`)
)

type suppressionsKey struct{}

// Suppressions returns what the comments in a file silence.
func Suppressions(file *files.File, vocabulary *schema.Vocabulary) []Suppression {
	return memo.Of(&file.Derived, suppressionsKey{}, func() []Suppression {
		src := file.Text
		if !strings.Contains(src, "skillsp-ignore") {
			return nil
		}
		var all []Suppression
		waiting := 0 // comments on lines of their own wait for the next line of content
		for span, line := range text.Lines(src, text.Span{End: len(src)}) {
			m := directive().FindStringSubmatchIndex(line)
			content := line
			if m != nil {
				all = append(all, directiveAt(src, span.Start, m)...)
				content = line[:m[2]]
			}
			if strings.Trim(content, " \t"+text.BOM) == "" {
				continue
			}
			for ; waiting < len(all); waiting++ {
				if all[waiting].Covers.Empty() {
					all[waiting].Covers = suppressedSpan(Of(file, vocabulary), span)
				}
			}
		}
		return all
	})
}

// directiveAt reads a match of directive in the line that starts at an offset.
func directiveAt(src string, line int, m []int) []Suppression {
	var covers text.Span
	if m[4] >= 0 {
		covers.End = len(src)
	}
	var found []Suppression
	for _, word := range ruleWord().FindAllStringIndex(src[line+m[6]:line+m[7]], -1) {
		span := text.Span{Start: line + m[6] + word[0], End: line + m[6] + word[1]}
		found = append(found, Suppression{span.In(src), span, covers})
	}
	if found == nil {
		found = []Suppression{{Span: text.Span{Start: line + m[2], End: line + m[7]}}}
	}
	return found
}

// suppressedSpan widens a line to the whole field or fence that starts on it, since no comment
// can be written inside a value or a continued command.
func suppressedSpan(doc *Document, line text.Span) text.Span {
	for _, pair := range doc.Front.Root.Entries() {
		if pair.Key.Span.Start == line.Start {
			line.End = max(line.End, text.LineAt(doc.Text, pair.Span().End).End)
		}
	}
	if fence, ok := doc.Body().FenceAt(line.End); ok && fence.Opening.Start >= line.Start {
		line.End = fence.Span.End
	}
	return line
}
