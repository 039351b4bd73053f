package skill

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

// Frontmatter is the block of fields as its author meant it, even where a
// runtime would not see it: after a blank line or a comment, with a sloppy
// fence, or never closed.
type Frontmatter struct {
	Found, Closed    bool
	Opening, Closing text.Span // the fence lines
	Inner            text.Span // the whole lines between them
	End              int       // where the body starts
	Root             *tree.Node
	Problems         []tree.Problem
}

func parseFrontmatter(src string, vocabulary *schema.Vocabulary) Frontmatter {
	start := len(src) - len(strings.TrimPrefix(src, text.BOM))
	opening, ok := openingFence(src, start)
	if !ok {
		return Frontmatter{End: start}
	}
	front := Frontmatter{Found: true, Opening: opening, Inner: text.At(text.NextLine(src, opening.End))}
	front.Closing, front.Closed = closingFence(src, front.Inner.Start)
	if front.Closed {
		front.Inner.End = front.Closing.Start
		front.End = text.NextLine(src, front.Closing.End)
		front.parse(src, vocabulary)
	}
	if !front.Closed || front.closesAtRule(src) {
		front.Closing, front.Closed = text.Span{}, false
		front.Inner.End = fieldsEnd(src, front.Inner.Start)
		front.End = front.Inner.End
		front.parse(src, vocabulary)
	}
	if opening.Start > start && !front.Root.Is(tree.Map) {
		return Frontmatter{End: start} // a horizontal rule
	}
	return front
}

func (f *Frontmatter) parse(src string, vocabulary *schema.Vocabulary) {
	parsed := tree.ParseFields(src, f.Inner, vocabulary.TakesList)
	f.Root, f.Problems = parsed.Root, parsed.Problems
}

// closesAtRule reports whether the closing fence is really a horizontal rule: it follows a blank line, and prose
// that is not YAML.
func (f *Frontmatter) closesAtRule(src string) bool {
	return len(f.Problems) > 0 && !f.EndIsClear(src) && strings.TrimSpace(text.LineAt(src, f.Inner.End-1).In(src)) == "" &&
		f.Problems[len(f.Problems)-1].Span.Start >= fieldsEnd(src, f.Inner.Start)
}

// sentence matches an unindented line of three words or more, or of Chinese prose.
var sentence = memo.Regexp(`^\pL\S* \S+ \S|^\p{Han}[^:]*[，。！？]`)

// fieldLine matches an unindented line that is a field rather than a sentence.
var fieldLine = memo.Regexp(`^["']?([a-z_][\w.-]*|(?i:name|description))["']?\pZ*[:：]`)

// EndIsClear reports whether the frontmatter closes, at a fence that cannot be
// a horizontal rule in the body of a file whose author forgot to close it.
func (f *Frontmatter) EndIsClear(src string) bool {
	prose, gap, afterBlank := false, false, false
	for _, line := range text.Lines(src, f.Inner) {
		first, _ := utf8.DecodeRuneInString(line)
		switch blank := strings.TrimSpace(line) == ""; {
		case blank:
			gap, afterBlank = true, true
			continue
		case first == '#':
			gap = true
		case unicode.IsSpace(first), first == '-' && !afterBlank, fieldLine().MatchString(line):
		case gap:
			return false
		default:
			prose = true
		}
		afterBlank = false
	}
	return f.Closed && (!prose || !afterBlank)
}

// openingFence finds a line of dashes that has only white space and comments before it.
func openingFence(src string, start int) (text.Span, bool) {
	rest := strings.TrimLeft(src[start:], " \t\r\n")
	for strings.HasPrefix(rest, "<!--") {
		_, rest, _ = strings.Cut(rest, "-->")
		rest = strings.TrimLeft(rest, " \t\r\n")
	}
	at := len(src) - len(rest)
	return text.Span{Start: at, End: max(at, text.LineAt(src, at).End)}, strings.HasPrefix(rest, "---")
}

// closingFence finds the line that ends the fields. Dashes that follow a
// paragraph of prose are a horizontal rule in the body of an unclosed file.
func closingFence(src string, from int) (text.Span, bool) {
	afterBlank, afterHeading := false, false
	for span, line := range text.Lines(src, text.Span{Start: from, End: len(src)}) {
		switch {
		case strings.HasPrefix(line, "---"):
			return span, true
		case strings.HasPrefix(line, "```"), afterBlank && afterHeading && isProse(line):
			return text.Span{}, false
		}
		afterHeading = afterHeading || afterBlank && strings.HasPrefix(line, "#")
		afterBlank = strings.TrimSpace(line) == ""
	}
	return text.Span{}, false
}

func isProse(line string) bool {
	looksLikeSentence := strings.Count(line, " ") > 1 || strings.ContainsAny(line, "，。！？")
	return looksLikeSentence && !strings.ContainsAny(line[:1], " \t#-") && !strings.ContainsAny(line, ":：")
}

// fieldsEnd guesses where the fields of an unclosed block stop: at the first
// line of prose, or blank line that no indented line follows.
func fieldsEnd(src string, from int) int {
	end, afterBlank := from, false
	for span, line := range text.Lines(src, text.Span{Start: from, End: len(src)}) {
		switch {
		case strings.TrimSpace(line) == "":
			afterBlank = true
		case line == "...", sentence().MatchString(line) && !fieldLine().MatchString(line), afterBlank && line[0] != ' ':
			return end
		default:
			end, afterBlank = text.NextLine(src, span.End), false
		}
	}
	return end
}

// Anchor returns the span for a finding about the whole file: the opening fence, or the first line if there is no
// fence.
func (d *Document) Anchor() text.Span {
	if d.Front.Found {
		return d.Front.Opening
	}
	return text.Span{Start: d.Front.End, End: max(d.Front.End, text.LineAt(d.Text, d.Front.End).End)}
}

// ValueSpan returns the span of a top-level field's value. It returns the key's span if the value is empty, and
// the Anchor if the field is missing.
func (d *Document) ValueSpan(key string) text.Span {
	pair, ok := d.Front.Root.Pair(key)
	switch {
	case !ok:
		return d.Anchor()
	case pair.Value.Span.Empty():
		return pair.Key.Span
	default:
		return pair.Value.Span
	}
}

// SetValue returns the edit that gives a field a value, written as YAML. It
// adds the field, and the frontmatter, if they are missing.
func (d *Document) SetValue(key, value string) text.Edit {
	eol := text.EOL(d.Text)
	line := key + ": " + value + eol
	pair, ok := d.Front.Root.Pair(key)
	switch {
	case ok && pair.Value.Span.Empty():
		return text.Edit{Span: text.Span{Start: pair.Key.Span.End, End: max(pair.Key.Span.End, pair.Value.Span.End)}, New: ": " + value}
	case ok:
		return text.Edit{Span: pair.Value.Span, New: value}
	case !d.Front.Found:
		return text.Edit{Span: text.At(d.Front.End), New: "---" + eol + line + "---" + eol + eol}
	}
	at := d.Front.Inner.End
	if key == "name" {
		at = d.Front.Inner.Start
	}
	if !strings.HasSuffix(d.Text[:at], "\n") {
		line = eol + line
	}
	return text.Edit{Span: text.At(at), New: line}
}

// Remove returns the edit that deletes the lines of a field.
func (d *Document) Remove(pair tree.Pair) text.Edit {
	span := pair.Span()
	return text.Edit{Span: text.Span{Start: text.LineAt(d.Text, span.Start).Start, End: text.NextLine(d.Text, span.End)}}
}
