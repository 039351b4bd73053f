package tree

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

const maxProblems = 20

// salvager reads YAML that does not parse. The library gives no partial tree
// and often a wrong line, so each entry is tried alone. A valid entry is left as
// it is. An invalid value is overwritten, byte for byte, in a copy of the text. The
// copy then parses, and has the same offsets as the original.
type salvager struct {
	src      string
	within   text.Span
	copy     []byte // of src, up to within.End
	lines    []text.Span
	units    []text.Span // the valid entries, and each other line that is not blank
	anchors  map[string]bool
	meant    map[int]*Node // by offset: what the author meant by an overwritten value
	isList   func(key string) bool
	problems []Problem
}

func salvage(src string, within text.Span, isList func(string) bool) Document {
	s := salvager{src: src, within: within, meant: map[int]*Node{}, isList: isList}
	s.copy = append([]byte(src[:within.Start]), withoutInvalidBytes(within.In(src))...)
	for line := range text.Lines(src, within) {
		s.lines = append(s.lines, line)
	}
	s.badCharacters()
	s.anchors = anchorsIn(within.In(src))
	for i := 0; i < len(s.lines); {
		i = s.step(i)
	}
	root := s.parse()
	s.restore(root)
	slices.SortStableFunc(s.problems, func(a, b Problem) int { return a.Span.Start - b.Span.Start })
	return Document{Root: root, Problems: s.problems}
}

func (s *salvager) text(span text.Span) string { return string(s.copy[span.Start:span.End]) }

func (s *salvager) overwrite(span text.Span, with byte) {
	for i := span.Start; i < span.End; i++ {
		switch s.copy[i] {
		case '\n', '\r', ' ':
		case '\t':
			s.copy[i] = ' '
		default:
			s.copy[i] = with
		}
	}
}

// blank replaces whole lines with line ends. Spaces would become a part of a block scalar above.
func (s *salvager) blank(span text.Span) {
	copy(s.copy[span.Start:], strings.Repeat("\n", span.End-span.Start))
}

// badCharacters overwrites the characters that YAML does not allow, and reports the first one.
func (s *salvager) badCharacters() {
	if problem, ok := NotUTF8(s.within.In(s.src)); ok {
		problem.Span = text.Span{Start: s.within.Start + problem.Span.Start, End: s.within.Start + problem.Span.End}
		s.problems = append(s.problems, problem)
	}
	for at, r := range s.within.In(s.src) {
		isControl := r < ' ' && r != '\t' && r != '\n' && r != '\r' || r >= 0x7F && r < 0xA0 && r != 0x85 || r == 0xFFFE || r == 0xFFFF
		if !isControl {
			continue
		}
		span := text.Span{Start: s.within.Start + at, End: s.within.Start + at + utf8.RuneLen(r)}
		s.overwrite(span, '?')
		if len(s.problems) == 0 {
			cause := message.New("YAML does not allow the control character %s", strconv.QuoteRuneToASCII(r))
			s.problems = append(s.problems, Problem{Span: span, Cause: cause, Advice: message.New("Remove it.")})
		}
	}
}

var (
	// The groups are the indent, the dashes of list items and the key.
	entryStart    = memo.Regexp(`^([ \t]*)((?:- +)*)((?:"[^"]*"|'[^']*'|[\pL\pN_$.<][^\s:]*(?: [^\s:]+){0,2}) *:(?:[ \t]+|$))?`)
	unindentedKey = memo.Regexp(`^[^\s-].*:(\s|$)`)
	blockHeader   = memo.Regexp(`^[|>][-+\d]{0,2}([ \t]+#.*)?[ \t]*$`)
)

// step handles what starts on line i, and returns the next line to look at.
func (s *salvager) step(i int) int {
	if blankOrComment(s.text(s.lines[i])) {
		return i + 1
	}
	next := i + 1
	if len(s.problems) < maxProblems {
		var valid bool
		next, valid = s.validEntry(i)
		if !valid {
			next = s.entry(i)
		}
	}
	s.units = append(s.units, s.span(i, next))
	return next
}

// span covers the lines from first up to next.
func (s *salvager) span(first, next int) text.Span {
	return text.Span{Start: s.lines[first].Start, End: s.lines[next-1].End}
}

// entry looks for the error in the key or item that starts on line i, and
// returns the next line to look at.
func (s *salvager) entry(i int) int {
	line := s.lines[i]
	m := entryStart().FindStringSubmatch(s.text(line))
	indent, dashes, key := m[1], m[2], m[3]
	value := text.Span{Start: line.Start + len(m[0]), End: line.End}
	if key == "" && dashes == "" {
		return s.keyless(i, indent)
	}
	depth := len(indent)
	if key != "" {
		depth += len(dashes)
	}
	takesList := indent+dashes == "" && s.isList(strings.TrimRight(key, ": \t"))
	if takesList {
		if next, ok := s.listOnKeyLine(i, value); ok {
			return next
		}
	}
	next, end := s.continuation(i, depth)
	if blankOrComment(s.text(value)) {
		if next == i+1 {
			return next
		}
		below := s.text(text.Span{Start: s.lines[i+1].Start, End: end})
		below = strings.TrimLeft(below, " \t\r\n")
		if opensCollection(text.LineAt(below, 0).In(below)) {
			return i + 1 // a nested map or list, whose lines are checked separately
		}
		value.Start = end - len(below)
	}
	value.End = end
	s.value(value, key, takesList)
	return next
}

// keyless handles a line that starts with no usual key and no dash.
func (s *salvager) keyless(i int, indent string) int {
	line, next := s.lines[i], i+1
	content := strings.TrimSpace(s.text(line))
	if content == "-" || indent != "" && !opensQuote(content) && !opensBracket(content) {
		return next // whether it fits shows when the whole is parsed
	}
	if !strings.Contains(content, " ") {
		// It may be a key without its colon, whose value is not a part of the field above.
		next, _ = s.continuation(i, len(indent))
	}
	s.problems = append(s.problems, strayLine(text.Span{Start: line.Start + len(indent), End: line.End}))
	s.blank(s.span(i, next))
	return next
}

// opensCollection reports whether the first line below a key starts a map or a list, and not a text.
func opensCollection(line string) bool {
	return blankOrComment(line) || line == "-" || entryStart().FindString(line) != ""
}

func blankOrComment(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return line == "" || line[0] == '#'
}

// continuation returns the first line after i that is not indented past
// depth, and where the text before it ends.
func (s *salvager) continuation(i, depth int) (next, end int) {
	next, end = i+1, s.lines[i].End
	for j := next; j < len(s.lines); j++ {
		line := s.text(s.lines[j])
		content := strings.TrimLeft(line, " \t")
		if content == "" {
			continue
		}
		if len(line)-len(content) <= depth {
			break
		}
		next, end = j+1, s.lines[j].End
	}
	return next, s.lines[i].Start + len(strings.TrimRight(s.text(text.Span{Start: s.lines[i].Start, End: end}), " \t"))
}

// value tries one scalar or bracketed value alone.
func (s *salvager) value(span text.Span, key string, takesList bool) {
	value := s.text(span)
	lead := "- "
	if key != "" {
		lead = "k: "
	}
	if _, ok := s.alone(lead + value); ok {
		return
	}
	problem, meant := invalidValue(s.src, span, takesList)
	s.problems = append(s.problems, problem)
	s.meant[span.Start] = meant
	s.overwrite(problem.Span, 'x')
}

// parse reads the copy. A unit that still stops the parser is reported and blanked.
func (s *salvager) parse() *Node {
	for blanked := 0; ; blanked++ {
		root, err := decode(s.text(s.within), s.within.Start)
		if err == nil {
			if len(s.problems) == 0 {
				s.problems = []Problem{{Span: s.lines[0], Cause: message.New("the YAML is not valid"), Unread: true}}
			}
			return root
		}
		s.units = slices.DeleteFunc(s.units, func(unit text.Span) bool { return strings.TrimSpace(s.text(unit)) == "" })
		if blanked == maxProblems || len(s.units) == 0 {
			return nil
		}
		unit := s.firstInvalidUnit()
		if blanked == 0 {
			line := text.Span{Start: unit.Start, End: min(unit.End, text.LineAt(s.src, unit.Start).End)}
			s.problems = append(s.problems, misplacedLine(s.src, line, err))
		}
		s.blank(unit)
	}
}

// firstInvalidUnit finds the unit at which the text stops parsing. The library
// names only the line of the enclosing block, or none.
func (s *salvager) firstInvalidUnit() text.Span {
	n, _ := slices.BinarySearchFunc(s.units, 0, func(unit text.Span, _ int) int {
		if _, ok := StrictYAML(s.text(text.Span{Start: s.within.Start, End: unit.End})); ok {
			return -1
		}
		return 1
	})
	// An unindented key is valid, unless the first line has started something other than a map.
	if n == 1 && n < len(s.units) && unindentedKey().MatchString(s.text(s.units[1])) && !unindentedKey().MatchString(s.text(s.units[0])) {
		return s.units[0]
	}
	return s.units[min(n, len(s.units)-1)]
}

func (s *salvager) restore(n *Node) {
	if n == nil {
		return
	}
	if meant, ok := s.meant[n.Span.Start]; ok && n.Kind < List {
		n.Kind, n.Text, n.Items = meant.Kind, meant.Text, meant.Items
		n.Salvaged = true
		if meant.Kind == List && meant.Style == Plain {
			n.Span = meant.Span // its later lines are blank in the copy
		}
		return
	}
	for _, pair := range n.Pairs {
		s.restore(pair.Value)
	}
	for _, item := range n.Items {
		s.restore(item)
	}
}
