package skill

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// MalformedTag is a <reference> or a <use_script> that is not written as Nexent's guide shows it.
type MalformedTag struct {
	Fault  TagFault
	Name   string    // of the tag that is meant
	Span   text.Span // the wrong part
	Repair text.Edit
}

// TagFault is what is wrong with a tag.
type TagFault int

// The faults. A tag gets only the first one that it has.
const (
	WrongName      TagFault = iota // <refrence path="a.md" />
	WrongAttribute                 // <reference src="a.md" />
	NoAttribute                    // <reference>a.md</reference>
	CurlyQuotes                    // <reference path=“a.md” />
	UnclosedQuote                  // <reference path="a.md />
	UnclosedTag                    // <reference path="a.md"
)

var pathTags = []string{"reference", "use_script"}

func isPathTag(name string) bool { return slices.Contains(pathTags, name) }

// writtenTag is a tag with one attribute, or with several of which one is the path.
type writtenTag struct {
	name, key, value text.Span
	curly            text.Span // the value with its quotes, if one of them is not straight
	end              int       // of the attributes
	closed           bool      // by ">"
}

// noteFault records what is wrong with a tag, if it is evidently meant as one that has a path.
func (s *scanner) noteFault(tag writtenTag) {
	name := tag.name.In(s.src)
	hasPath := tag.key.In(s.src) == "path"
	note := func(fault TagFault, span text.Span, repair text.Edit) {
		s.MalformedTags = append(s.MalformedTags, MalformedTag{fault, name, span, repair})
	}
	quote := s.src[tag.value.Start-1 : tag.value.Start]
	isQuoted := quote == `"` || quote == "'"
	switch {
	case !isPathTag(name) && !hasPath:
	case !isPathTag(name):
		// <preferences> is no typo.
		if near := text.Nearest(name, pathTags); near != "" && strings.EqualFold(near[:1], name[:1]) {
			name = near
			note(WrongName, tag.name, text.Edit{Span: tag.name, New: name})
			s.declareAnyway(name, tag.value)
		}
	case !hasPath && strings.ContainsAny(tag.value.In(s.src), "./") && !strings.Contains(tag.value.In(s.src), "://"):
		note(WrongAttribute, tag.key, text.Edit{Span: tag.key, New: "path"})
		s.declareAnyway(name, tag.value)
	case !hasPath:
	case !tag.curly.Empty():
		note(CurlyQuotes, tag.curly, text.Edit{Span: tag.curly, New: `"` + tag.value.In(s.src) + `"`})
	case isQuoted && !strings.HasPrefix(s.src[tag.value.End:], quote):
		missing := quote
		if !tag.closed {
			missing += " />"
		}
		note(UnclosedQuote, text.Span{Start: tag.value.Start - 1, End: tag.value.End}, text.Edit{Span: text.At(tag.value.End), New: missing})
	case !tag.closed:
		slash := text.Span{Start: tag.end, End: tag.end}
		if after := skip(s.src, tag.end, isBlank); strings.HasPrefix(s.src[after:], "/") {
			slash.End = after + 1
		}
		note(UnclosedTag, text.Span{Start: tag.name.Start - 1, End: tag.end}, text.Edit{Span: slash, New: " />"})
	}
}

// anyQuote includes what word processors and input methods put for a straight quote.
const anyQuote = `["'“”„‘’＂＇「」«»]`

// quotedValue matches what follows the key of an attribute. The closing quote may be missing.
var quotedValue = memo.Regexp(`^[ \t]*=[ \t]*(` + anyQuote + `)([^"<>\r\n]*?)(?:(` + anyQuote + `)(?:\s|/?>|$)|[ \t]*/?>)`)

// inCurlyQuotes reads the value after a key, if one of its quotes is not straight. whole includes the quotes.
func inCurlyQuotes(src string, keyEnd int) (value, whole text.Span, ok bool) {
	match := quotedValue().FindStringSubmatchIndex(src[keyEnd:])
	if match == nil || match[3]-match[2] == 1 && match[7]-match[6] <= 1 { // a straight quote is one byte
		return value, whole, false
	}
	value = text.Span{Start: keyEnd + match[4], End: keyEnd + match[5]}
	whole = text.Span{Start: keyEnd + match[2], End: keyEnd + max(match[5], match[7])}
	return value, whole, true
}

// pathWithoutKey matches what follows the name of a tag that has its path as content, or in quotes without "path=".
var pathWithoutKey = memo.Regexp(`^(?:>\s*([\pL\pN_./-]+\.\w+)\s*</\w+>|[ \t]+(?:path[ \t:]*)?` +
	anyQuote + `([^"'<>\n]+\.\w+)` + anyQuote + `[ \t]*/?>)`)

// noteLoosePath records a tag without attributes that still names a file. It returns the tag's end, or 0.
func (s *scanner) noteLoosePath(name text.Span, src string) int {
	match := pathWithoutKey().FindStringSubmatchIndex(src[name.End:])
	if match == nil {
		return 0
	}
	path := text.Span{Start: name.End + max(match[2], match[4]), End: name.End + max(match[3], match[5])}
	whole := text.Span{Start: name.Start - 1, End: name.End + match[1]}
	repair := text.Edit{Span: whole, New: "<" + name.In(src) + ` path="` + path.In(src) + `" />`}
	s.MalformedTags = append(s.MalformedTags, MalformedTag{NoAttribute, name.In(src), whole, repair})
	s.declareAnyway(name.In(src), path)
	return whole.End
}

// declareAnyway counts a malformed <use_script> as a declaration. A malformed <reference> does not count, because
// skills for other runtimes have such tags with other meanings.
func (s *scanner) declareAnyway(name string, path text.Span) {
	if name == "use_script" {
		s.add(InScriptTag, path)
	}
}
