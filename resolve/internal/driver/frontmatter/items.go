package frontmatter

import (
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/change"
	"skillsp/internal/glob"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// Items returns the entries of a catalogue field. A string is split at commas
// and, if spaces is true, at white space, but not inside parentheses.
func (r *File) Items(name string, spaces bool) []driver.Item {
	return r.itemsBy(name, func(s string) []text.Span { return splitItems(s, spaces) })
}

var plainItem = memo.Regexp(`[^,\s\p{Z}]+`)

// PlainItems is Items for a string that is split at every comma and all white space, even inside parentheses.
func (r *File) PlainItems(name string) []driver.Item {
	return r.itemsBy(name, func(s string) (parts []text.Span) {
		for _, at := range plainItem().FindAllStringIndex(s, -1) {
			parts = append(parts, text.Span{Start: at[0], End: at[1]})
		}
		return parts
	})
}

func (r *File) itemsBy(name string, split func(string) []text.Span) []driver.Item {
	key, value := r.raw(name)
	if value == nil {
		return nil
	}
	// Only the author's own tree has spans.
	written := r.Doc.Front.Root.Get(key)
	placed := written != nil && !r.Misreading.Affects(key) && written.Kind == value.Kind
	if placed {
		value = written
	}
	var found []driver.Item
	add := func(node *tree.Node, parts ...text.Span) {
		locate := func(text.Span) text.Span { return text.Span{} }
		if placed {
			locate = node.Locator(r.Doc.Text)
		}
		for _, part := range parts {
			found = append(found, driver.Item{Text: part.In(node.Text), Span: locate(part)})
		}
	}
	for _, element := range value.Items {
		if element.Str() != "" {
			add(element, text.Span{End: len(element.Text)})
		}
	}
	add(value, split(value.Str())...)
	return found
}

func splitItems(s string, spaces bool) []text.Span {
	var parts []text.Span
	depth, open := 0, false
	for i, c := range s {
		switch {
		case depth == 0 && (c == ',' || spaces && unicode.IsSpace(c)):
			open = false
			continue
		case unicode.IsSpace(c):
			continue
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		}
		if !open {
			parts = append(parts, text.At(i))
			open = true
		}
		parts[len(parts)-1].End = i + len(text.CodePoints.Cut(s[i:], 1))
	}
	return parts
}

// ReadPaths reads the globs of the files that activate a skill.
func (r *File) ReadPaths(globs []driver.Item) {
	r.WrittenPaths = globs
	for _, g := range globs {
		r.Paths = append(r.Paths, g.Text)
		err := glob.Check(g.Text, text.Quote(g.Text))
		if err == nil {
			continue
		}
		note := driver.Note{
			Rule: rule.GlobInvalid, Span: g.Span, Impact: driver.Alters, Effect: message.New("match no file with this glob"),
			Cause: message.Of(err),
		}
		if r.Kind("paths") != tree.List && glob.IsValid(r.Text("paths")) {
			note.Cause = message.New("a string is split at each comma, even between braces")
			note.Advice = message.New("Write paths as a list.")
		}
		if !slices.ContainsFunc(r.Notes, func(n driver.Note) bool { return n.Rule == note.Rule && n.Cause == note.Cause }) {
			r.NoteOn("paths", note)
		}
	}
}

var asciiPunctuation = strings.NewReplacer("，", ",", "、", ",", "；", ",", "（", "(", "）", ")", "：", ":")

// NoteMisspelledTool notes a tool's name within a field that is one typo away from a known one.
func (r *File) NoteMisspelledTool(key string, name driver.Item, known []string) {
	if slices.Contains(known, name.Text) {
		return
	}
	near := text.Nearest(name.Text, known)
	cause := message.New("there is no tool %s", text.Quote(name.Text))
	if i := slices.IndexFunc(known, func(k string) bool { return letters(k) == letters(name.Text) }); i >= 0 {
		near = known[i]
	}
	if at := strings.IndexAny(name.Text, "，、；（"); at > 0 && slices.Contains(known, name.Text[:at]) {
		near = asciiPunctuation.Replace(name.Text)
		cause = message.New("full-width punctuation is read as part of the name")
	}
	if near == "" {
		return
	}
	note := driver.Note{
		Rule: rule.FieldValue, Span: name.Span, Impact: driver.Alters, Effect: message.New("match no tool with this entry"),
		Cause: cause, Advice: message.New("Did you mean %s?", text.Excerpt(near)),
	}
	// A space may have cut the name off within its parentheses.
	if name.Span.In(r.Doc.Text) == name.Text && strings.Count(near, "(") == strings.Count(near, ")") {
		note.Fixes = []change.Set{change.Replacement(r.Path, name.Span, near)}
	}
	r.NoteOn(key, note)
}
