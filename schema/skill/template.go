package skill

import (
	"slices"
	"strings"
	"sync"

	"skillsp/internal/text"
)

// Template is the text with which a new skill starts, in one language. Each of
// its lines that ends in a full stop is a placeholder.
type Template struct {
	Language        string
	Outlines        map[string]string // the sections for each kind of skill; "" is the plain one
	PurposeHeading  string            // above a body that only repeats the description
	ExamplesHeading string            // above the reference to the examples
	Examples        string
	FieldAdvice     FieldAdvice
	OwnRequest      string // one that should choose the skill, whose name is %s
	OtherRequest    string // one that should not

	parameterKey, parameterOpening, parameterClosing string
}

// FieldAdvice says when to set the optional fields that matter most. Each text is a comment above its field.
type FieldAdvice struct {
	WhenToUse, WhenToUseExample string
	ManualOnly, Fork            string
}

// Templates returns the template of each language, the default first.
func Templates() []Template { return []Template{englishTemplate, chineseTemplate} }

// ExamplesName is the file in which a new skill gets its examples.
const ExamplesName = "examples.md"

// ParameterLine returns the line of a schema that describes a new parameter.
func (t Template) ParameterLine(name string) string {
	return "  " + t.parameterKey + ": " + t.parameterOpening + name + t.parameterClosing
}

func (t Template) isParameterLine(line string) bool {
	return strings.HasSuffix(line, t.parameterClosing) && strings.HasPrefix(line, "  "+t.parameterKey+": "+t.parameterOpening)
}

var placeholderLines = sync.OnceValue(func() map[string]bool {
	var all strings.Builder
	for _, t := range Templates() {
		all.WriteString(t.Examples)
		for _, outline := range t.Outlines {
			all.WriteString(outline)
		}
	}
	lines := map[string]bool{}
	for line := range strings.SplitSeq(all.String(), "\n") {
		if text.EndsInAny(line, ".。") {
			lines[line] = true
		}
	}
	return lines
})

// Placeholders returns the lines outside fences that are still as a template wrote them.
func (d *Document) Placeholders() (found []text.Span) {
	placeholders, templates := placeholderLines(), Templates()
	for span, line := range text.Lines(d.Text, text.Span{End: len(d.Text)}) {
		if strings.HasPrefix(line, "  ") && slices.ContainsFunc(templates, func(t Template) bool { return t.isParameterLine(line) }) {
			_, line, _ = strings.Cut(line, ": ")
		} else if !placeholders[line] {
			continue
		}
		if _, fenced := d.Body().FenceAt(span.Start); !fenced {
			found = append(found, text.Span{Start: span.End - len(line), End: span.End})
		}
	}
	return found
}
