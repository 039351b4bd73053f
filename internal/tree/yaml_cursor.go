package tree

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// Cursor is a position in YAML or JSON that is being typed. The text may be invalid.
type Cursor struct {
	Keys     []string // the keys that lead to it, from the top
	OnKey    bool     // a key of the map at Keys is being typed; else the value at Keys
	Siblings []string // the other keys of that map, or the other items of that list
	Word     text.Span
	HasColon bool   // the key has its colon already
	Before   string // the value, up to Word
	InList   bool   // it is an item of a list; in YAML, only a list with dashes counts

	// Only JSON has these.
	Maps     []*Node // the maps around it, from the top
	Quoted   bool    // Word follows a quote
	Unclosed bool    // and no quote ends it
}

// yamlLine splits a line into indentation, dash, key and value.
var yamlLine = memo.Regexp(`^([ \t]*)(-(?: +|$))?(?:["']?([^\s"'#:\[{][^"'#:]*?)["']? *:(?: +|$))?(.*)$`)

type outlineLine struct {
	depth      int // a dash counts as half a level
	keyDepth   int // the depth of the key after a dash, and of the other keys of its map
	item       bool
	key, value string
}

func readOutline(line string) outlineLine {
	parts := yamlLine().FindStringSubmatch(line)
	if parts == nil {
		return outlineLine{}
	}
	read := outlineLine{2 * len(parts[1]), 2 * len(parts[1]+parts[2]), parts[2] != "", parts[3], parts[4]}
	if read.item {
		read.depth++
	}
	return read
}

func (l outlineLine) blank() bool {
	return l.key == "" && !l.item && (l.value == "" || l.value[0] == '#')
}

// CursorYAML describes the position at an offset, using only indentation. It fails
// in a comment, and after the first line of a scalar that has several lines.
func CursorYAML(src string, within text.Span, offset int) (Cursor, bool) {
	line := text.LineAt(src, offset)
	line.Start = max(line.Start, within.Start)
	if offset < line.Start || offset > line.End {
		return Cursor{}, false
	}
	here := readOutline(src[line.Start:offset])
	if strings.HasPrefix(here.value, "#") || strings.Contains(here.value, " #") {
		return Cursor{}, false
	}
	c := Cursor{OnKey: here.key == "" && !here.item, InList: here.key == "" && here.item}
	c.Word.Start = offset - len(here.value) + strings.LastIndexAny(here.value, " ,[(\"'") + 1
	c.Word.End = offset + len(src[offset:line.End]) - len(strings.TrimLeftFunc(src[offset:line.End], func(r rune) bool {
		return !strings.ContainsRune(" ,:[]()\"'", r)
	}))
	c.Before = src[offset-len(here.value) : c.Word.Start]
	c.HasColon = strings.HasPrefix(src[c.Word.End:], ":")

	above := outline(src, text.Span{Start: within.Start, End: line.Start})
	slices.Reverse(above)
	depth := here.depth
	for _, parent := range above {
		if parent.depth >= depth {
			continue
		}
		switch {
		case parent.key == "":
		case depth > parent.keyDepth:
			c.Keys = slices.Insert(c.Keys, 0, parent.key)
		case depth == here.depth && c.OnKey:
			c.Siblings = []string{parent.key}
		}
		depth = parent.depth
		switch {
		case strings.HasPrefix(parent.value, "[") && !strings.Contains(parent.value, "]"):
			c.OnKey = false
		case !parent.item && parent.value != "" && !strings.ContainsAny(parent.value[:1], "#&"):
			return Cursor{}, false
		}
	}
	if here.key != "" {
		c.Keys = append(c.Keys, here.key)
		return c, true
	}
	below := outline(src, text.Span{Start: line.End, End: max(line.End, within.End)})
	c.Siblings = slices.Concat(c.Siblings, level(above, here.depth), level(below, here.depth))
	return c, !c.OnKey || c.Before == ""
}

func outline(src string, within text.Span) (lines []outlineLine) {
	for _, line := range text.Lines(src, within) {
		if read := readOutline(line); !read.blank() {
			lines = append(lines, read)
		}
	}
	return lines
}

// level returns the keys or items at a depth, up to the first line that is indented less.
func level(lines []outlineLine, depth int) (names []string) {
	for _, line := range lines {
		switch {
		case line.depth < depth:
			return names
		case line.depth > depth:
		case line.key != "":
			names = append(names, line.key)
		case line.item:
			names = append(names, strings.Trim(line.value, ` "'`))
		}
	}
	return names
}
