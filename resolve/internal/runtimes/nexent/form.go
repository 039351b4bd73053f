package nexent

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// form is what the web form finds. It searches the text, and never parses YAML.
type form struct {
	name    string    // the rest of the line, raw
	refused string    // the key that it finds no value for, or ""
	hit     text.Span // where it first finds that key's text; empty if nowhere
}

func readForm(src string) form {
	open := strings.Index(src, "---")
	if open < 0 || !startsLine(src, open) {
		return form{refused: "name"}
	}
	start := text.NextLine(src, open)
	length := strings.Index(src[start:], "\n---")
	if length < 0 {
		return form{refused: "name"}
	}
	var f form
	for _, key := range []string{"name", "description"} {
		before, rest, found := strings.Cut(src[start:start+length], key+":")
		if !found {
			return form{name: f.name, refused: key}
		}
		at := start + len(before)
		line, below, _ := strings.Cut(rest, "\n")
		value := strings.TrimSpace(line)
		if key == "description" && opensBlock(value) {
			value = indented(below)
		}
		if value == "" || !startsLine(src, at) {
			return form{f.name, key, text.Span{Start: at, End: at + len(key+":")}}
		}
		if key == "name" {
			f.name = value
		}
	}
	return f
}

func startsLine(src string, at int) bool { return at == 0 || src[at-1] == '\n' }

func opensBlock(value string) bool { return strings.IndexAny(value, "|>") == 0 }

// indented joins the indented lines at the start of a text.
func indented(below string) string {
	var lines []string
	for line := range strings.Lines(below) {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "":
		case line[0] != ' ' && line[0] != '\t':
			return strings.Join(lines, " ")
		default:
			lines = append(lines, trimmed)
		}
	}
	return strings.Join(lines, " ")
}

// firstPair returns a field where it is first set, which is where the form looks.
func firstPair(r *driver.Reading, key string) (tree.Pair, bool) {
	pairs := r.Doc.Front.Root.Entries()
	if i := slices.IndexFunc(pairs, func(p tree.Pair) bool { return p.Key.Text == key }); i >= 0 {
		return pairs[i], true
	}
	return tree.Pair{}, false
}

// refusal explains why the form misses a field that YAML finds. It reports
// false for any other problem.
func (f form) refusal(r *driver.Reading) (driver.Note, bool) {
	src, front, key := r.Doc.Text, r.Doc.Front, f.refused
	pair, ok := firstPair(r, key)
	if !ok || !front.Closed {
		return driver.Note{}, false
	}
	note := driver.Note{Rule: rule.YAMLMisread, Span: pair.Key.Span}
	offerFix := func(title message.Message, span text.Span, with string) {
		note.Fixes = []change.Set{keepingValues(title, r, text.Edit{Span: span, New: with})}
	}
	afterKey := strings.TrimLeft(src[pair.Key.Span.End:], " \t")
	head := text.Span{Start: pair.Key.Span.Start, End: len(src) - len(afterKey) + len(":")}
	value := pair.Value
	switch {
	case !strings.HasPrefix(afterKey, ":"):
		return note, false
	case !startsLine(src, head.Start):
		note.Cause = message.New("%s is not at the start of its line", key)
		note.Advice = message.New("Write each field on a line of its own, without indentation.")
	case head.In(src) != key+":":
		note.Cause = message.New("the form searches for the exact text %s", text.Quote(key+":"))
		note.Advice = message.New("Write the key exactly like that, without quotes or a space.")
		offerFix(message.New("Write %s:", key), head, key+":")
	case f.hit.Empty():
		return note, false
	case f.hit.Start < head.Start:
		note.Span = f.hit
		note.Cause = message.New("the form reads the first %s that it finds as the field, and another one comes earlier", text.Quote(key+":"))
		note.Advice = message.New("Make name and description the first two fields.")
		note.Fixes = moveUp(r)
	case value.Kind >= tree.List:
		note.Rule = rule.FieldType
		note.Cause = message.New("%s is %s, not a string", key, value.Kind.Message())
		note.Advice = message.New("Write it as text, after the colon.")
	case strings.TrimSpace(value.Text) == "":
		return note, false
	default:
		note.Cause = message.New("the %s starts on the line below its key", key)
		note.Advice = message.New("Start it after the colon.")
		if key == "description" && value.Style == tree.Plain {
			note.Advice = message.New("Write >- after the colon.")
			offerFix(message.New("Write description: >-"), text.At(head.End), " >-")
		} else {
			offerFix(message.New("Start the %s after the colon", key), text.Span{Start: head.End, End: max(head.End, value.Span.Start)}, " ")
		}
	}
	return note, true
}

func keepingValues(title message.Message, r *driver.Reading, edits ...text.Edit) change.Set {
	fix := change.Sure(title, r.Path, edits...)
	fix.KeepsValues = true
	return fix
}

// moveUp offers to put name and description before any other text that the form could mistake for them.
func moveUp(r *driver.Reading) []change.Set {
	top := text.Edit{Span: text.At(r.Doc.Front.Inner.Start)}
	var edits []text.Edit
	for _, key := range []string{"name", "description"} {
		pair, ok := firstPair(r, key)
		if !ok {
			return nil
		}
		removal := r.Doc.Remove(pair)
		top.New += removal.In(r.Doc.Text)
		if removal.Start == top.End {
			top.End = removal.End
		} else {
			edits = append(edits, removal)
		}
	}
	edits = append(edits, top)
	text.Sort(edits)
	return []change.Set{change.Guess(message.New("Move name and description to the top"), r.Path, edits...)}
}
