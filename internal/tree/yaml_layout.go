package tree

import (
	"errors"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// This file finds typos in what comes before a value: indentation, dash and
// colon. Their repairs change lengths, so the repaired text is parsed, and its
// spans are then mapped back to the original text.

// oddSpaces look like spaces, but YAML treats them as letters.
const oddSpaces = "\u00a0\u202f\u3000"

// Reindent is the title of the repair of a line that is indented with tabs.
var Reindent = message.New("Indent with spaces")

// maxTypos is high, since a whole file may be indented with tabs.
const maxTypos = 500

func hasOddSpace(s string) bool {
	for _, space := range oddSpaces {
		if strings.ContainsRune(s, space) {
			return true
		}
	}
	return false
}

var (
	// The groups are the indent, the dashes, the key, its colon with the spaces around it, and the value.
	lineParts = memo.Regexp(`^([ \t` + oddSpaces + `]*)((?:-(?:[ ` + oddSpaces + `]+|$))*)` +
		`(?:([A-Za-z][\w-]*|"[^"]*"|'[^']*'|[\pL\pN_$.<][^\s:：]*)([ ` + oddSpaces + `]*[:：][ \t` + oddSpaces + `]*))?(.*)`)
	// After a sentence such a space does no harm.
	wordBeforeOddSpace = memo.Regexp(`^([\w.-]+|[|>][-+]?|"[^"]*"|'[^']*')( *[` + oddSpaces + `][ ` + oddSpaces + `]*)$`)
	asciiKey           = memo.Regexp(`^[A-Za-z][\w-]+$`)
	plainSpaces        = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u3000", "  ")
	dashLine           = memo.Regexp(`\n[ \t]*- `)
)

// layoutLine is a line that is neither blank nor a comment.
type layoutLine struct {
	start                             int
	indent, dashes, key, colon, value string
}

func readLayout(start int, line string) layoutLine {
	m := lineParts().FindStringSubmatch(line)
	l := layoutLine{start, m[1], m[2], m[3], m[4], m[5]}
	spaceFollows := strings.HasPrefix(strings.TrimLeft(l.colon, " ")+" ", ": ") && (l.value == "" || !strings.HasSuffix(l.colon, ":"))
	valid := spaceFollows || strings.HasPrefix(l.colon, ":\t")
	// In an indented line, a:b is valid text. Without indentation it can only be a key.
	looksLikeKey := asciiKey().MatchString(l.key) && !strings.HasPrefix(l.value, "//") && l.dashes == ""
	mistyped := looksLikeKey && (l.indent == "" || strings.ContainsAny(l.colon, oddSpaces))
	if !valid && !mistyped {
		l.key, l.colon, l.value = "", "", l.key+l.colon+l.value
	}
	return l
}

func (l layoutLine) isEntry() bool { return l.key != "" || l.dashes != "" }

// openBlock is an open list or map.
type openBlock struct {
	written string // the indent of its lines
	width   int
	list    bool
}

type layout struct {
	lines    []layoutLine
	open     []openBlock
	last     layoutLine // the entry above
	problems []Problem  // in order, each with a repair
}

// layoutProblems checks each line except those that continue a valid value in
// quotes or brackets, where layout does not matter. read is the tree of the unrepaired text.
func layoutProblems(src string, within text.Span, read *Node) []Problem {
	var y layout
	enclosed := enclosedLines(src, read)
	for span, line := range text.Lines(src, within) {
		if !blankOrComment(line) && (!enclosed[span.Start] || hasOddSpace(line)) {
			y.lines = append(y.lines, readLayout(span.Start, line))
		}
	}
	for i := 0; i < len(y.lines) && len(y.problems) < maxTypos; i++ {
		y.line(i)
	}
	return y.problems
}

// enclosedLines returns the start of each line that is inside quotes or brackets.
func enclosedLines(src string, n *Node) map[int]bool {
	starts := map[int]bool{}
	for value := range n.All() {
		if value.Salvaged || value.Style != Quoted && value.Style != Flow {
			continue
		}
		for at := value.Span.Start; ; starts[at] = true {
			lineEnd := strings.IndexByte(src[at:value.Span.End], '\n')
			at += lineEnd + 1
			if lineEnd < 0 || starts[at] {
				break
			}
		}
	}
	return starts
}

func (y *layout) add(start int, written, right string, p Problem) {
	p.Span = text.Span{Start: start, End: start + len(written)}
	p.Repair = &text.Edit{Span: p.Span, New: right}
	y.problems = append(y.problems, p)
}

// oddSpaceName names the kind of odd space that a text has.
func oddSpaceName(written string) message.Message {
	if strings.Contains(written, "\u3000") {
		return message.New("a full-width space")
	}
	return message.New("a no-break space")
}

func oddSpace(cause message.Message) Problem {
	return Problem{Cause: cause, Advice: message.New("Replace it."), Title: message.New("Write an ordinary space")}
}

func (y *layout) line(i int) {
	l := y.lines[i]
	spaces := plainSpaces.Replace(l.indent)
	width, sure := len(spaces), true
	tabbed := strings.Contains(spaces, "\t")
	if tabbed {
		width, sure = y.tabWidth(i)
	}
	inText := len(y.open) > 0 && !blankOrComment(y.last.value) && width > y.open[len(y.open)-1].width
	if spaces != l.indent && !tabbed && (!inText || l.indent[0] != ' ') {
		y.add(l.start, l.indent, spaces, oddSpace(message.New("%s indents this line, but YAML needs ordinary spaces", oddSpaceName(l.indent))))
	}
	if inText {
		return
	}
	if tabbed {
		y.add(l.start, l.indent, strings.Repeat(" ", width), Problem{
			Cause: message.New("YAML does not allow a tab as indentation"), Advice: message.New("Indent with spaces."), Title: Reindent, Guess: !sure,
		})
	}
	if !l.isEntry() {
		return
	}
	dashes := plainSpaces.Replace(l.dashes)
	if dashes != l.dashes {
		y.add(l.start+len(l.indent), l.dashes, dashes, oddSpace(message.New("%s follows the dash, but YAML needs an ordinary space", oddSpaceName(l.dashes))))
	}
	y.colon(l)
	if word := wordBeforeOddSpace().FindStringSubmatch(l.value); word != nil {
		p := oddSpace(message.New("%s follows the value, and YAML reads it as part of the value", oddSpaceName(word[2])))
		p.Advice = message.New("Remove it.")
		p.Title = message.New("Remove the space")
		y.add(l.start+len(l.indent+l.dashes+l.key+l.colon+word[1]), word[2], "", p)
	}
	y.last = l
	y.open = slices.DeleteFunc(y.open, func(o openBlock) bool { return o.width >= width })
	y.open = append(y.open, openBlock{l.indent, width, l.dashes != ""})
	if l.dashes != "" && l.key != "" {
		y.open = append(y.open, openBlock{l.indent + strings.Repeat(" ", len(dashes)), width + len(dashes), false})
	}
}

func (y *layout) colon(l layoutLine) {
	var p Problem
	before, after, _ := strings.Cut(l.colon, ":")
	switch {
	case strings.Contains(l.colon, "："):
		p = Problem{Cause: message.New("YAML does not accept a full-width colon as the end of a key"), Advice: message.New(`Write ": ".`)}
	case strings.ContainsAny(before, oddSpaces):
		p = oddSpace(message.New("%s comes before the colon, so YAML reads it as part of the key", oddSpaceName(before)))
		p.Advice = message.New("Remove it.")
	case strings.TrimLeft(after, oddSpaces) != after:
		p = oddSpace(message.New("%s follows the key's colon, but YAML needs an ordinary space", oddSpaceName(after)))
	case l.key != "" && after == "" && l.value != "":
		p = Problem{Cause: message.New("YAML needs a space after a key's colon"), Advice: message.New("Add one."), Guess: l.value[0] == '#'}
	default:
		return
	}
	p.Title = message.New(`Write ": " after the key`)
	right := ": "
	if l.value == "" {
		right = ":"
	}
	y.add(l.start+len(l.indent)+len(l.dashes)+len(l.key), l.colon, right, p)
}

// tabWidth returns the indentation that the tabs of line i are meant to give. A tab has no
// width of its own, so the lines around it decide.
func (y *layout) tabWidth(i int) (width int, sure bool) {
	l := y.lines[i]
	if len(y.open) == 0 {
		return 0, false
	}
	if !l.isEntry() {
		return y.open[len(y.open)-1].width + 2, blankOrComment(y.last.value) && !bareColon().MatchString(l.value)
	}
	if at := slices.IndexFunc(y.open, func(o openBlock) bool { return o.written == l.indent }); at >= 0 {
		return y.open[at].width, true
	}
	inner := y.open[len(y.open)-1]
	list := l.dashes != ""
	if blankOrComment(y.last.value) {
		width, sure = inner.width+2, strings.HasPrefix(l.indent, y.last.indent)
		// A sibling further down may be indented with spaces.
		for _, next := range y.lines[i+1:] {
			if strings.Contains(next.indent, "\t") {
				continue
			}
			column := len(plainSpaces.Replace(next.indent))
			if column > inner.width && (next.dashes != "") == list {
				if blankOrComment(l.value) { // the next line may be a child instead
					return width, sure && column == width
				}
				return column, sure && inner.width == 0
			}
			break
		}
		return width, sure
	}
	siblings := slices.DeleteFunc(slices.Clone(y.open), func(o openBlock) bool { return o.list != list || !list && o.width == 0 })
	if len(siblings) == 0 || blockHeader().MatchString(y.last.value) {
		return inner.width + 2, false // it continues the text above
	}
	return siblings[len(siblings)-1].width, len(siblings) == 1
}

// salvageLayout reads the text as it is once the typos are repaired.
func salvageLayout(src string, within text.Span, typos []Problem, isList func(string) bool) Document {
	edits := make([]text.Edit, len(typos))
	for i, p := range typos {
		edits[i] = *p.Repair
	}
	repaired := text.Apply(src[:within.End], edits)
	within.End = len(repaired)
	root, err := decode(within.In(repaired), within.Start)
	doc := Document{Root: root}
	if limit, ok := errors.AsType[limitError](err); ok {
		return pastLimit(src, within.Start, limit.cause)
	}
	if err != nil {
		doc = salvage(repaired, within, isList)
	}
	undo := text.Undo(src, edits)
	// If one repair is a guess, the right place of the other lines is uncertain too.
	doubt := slices.ContainsFunc(typos, func(p Problem) bool { return p.Guess })
	for n := range doc.Root.All() {
		doubt = doubt || n.Kind == String && n.Style == Plain && dashLine().MatchString(n.Span.In(repaired))
		n.Span = n.Span.After(undo)
	}
	for i := range typos {
		typos[i].Guess = doubt
	}
	for _, p := range doc.Problems {
		p.Span = p.Span.After(undo)
		if p.Repair != nil {
			p.Repair.Span = p.Repair.After(undo)
			if slices.ContainsFunc(edits, func(e text.Edit) bool { return e.Overlaps(p.Repair.Span) }) {
				p.Repair = nil
			}
		}
		typos = append(typos, p)
	}
	slices.SortStableFunc(typos, func(a, b Problem) int { return a.Span.Start - b.Span.Start })
	return Document{Root: doc.Root, Problems: typos}
}
