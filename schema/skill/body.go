package skill

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// Body is what the Markdown of a document holds.
type Body struct {
	References []Reference // in order of position
	Tags       []Tag       // outside code spans and fences
	Calls      []Call
	Fences     []Fence

	// Unparsed is the end of the text that would have taken too long to read,
	// and of which nothing is listed above. It is empty in any ordinary file.
	Unparsed text.Span

	src      string
	within   text.Span
	named    []Anchor // by an HTML id or name
	outline  memo.Cell[headingList]
	sections memo.Cell[map[string]text.Span]
}

// Form is the way in which a reference is written.
type Form int

// The forms of a reference.
const (
	InReferenceTag Form = iota // <reference path="…" />
	InScriptTag                // <use_script path="…" />
	InScriptCall               // run_skill_script("skill", "…")
	InReadCall                 // read_skill_md("skill", ["…"])
	InLink                     // a Markdown link, image or link definition
	AfterVariable              // ${SKILL_DIR}/…, wherever it stands
	InBackticks
	InCommand // a script that a fenced command runs
	InProse
)

// Reference is a mention of a file. It need not exist, or be meant as bundled.
type Reference struct {
	Form       Form
	Path       string    // decoded; "" for a link to an anchor of this file
	Span       text.Span // just the path, without a variable, quotes or anchor
	Anchor     string    // decoded, without "#"
	AnchorSpan text.Span
	Skill      string // in a helper call: the skill in which Path lies
	Label      bool   // it is the visible text of a link, not its target
}

// Tag is one of Nexent's tags: reference, use_script or code.
type Tag struct {
	Name           string
	Span, NameSpan text.Span
}

// Call is a call of one of Nexent's helpers, such as run_skill_script.
type Call struct {
	Helper     string
	HelperSpan text.Span
	Skill      string // the first argument, if it is a string literal
	SkillSpan  text.Span
}

// Heading opens a section.
type Heading struct {
	Level  int
	Title  string
	Anchor string // as GitHub derives it, numbered when repeated
	Span   text.Span
}

// Anchor is a place with a name of its own, to which a link can lead.
type Anchor struct {
	Name string
	Span text.Span
}

// Fence is a fenced code block.
type Fence struct {
	Language      string
	Opening, Span text.Span // from the first backtick or tilde, without the last line end
	Closed        bool      // by a fence line, not by the end of the file, quote or list item
}

// IsTag reports whether the form is one of Nexent's tags.
func (f Form) IsTag() bool { return f == InReferenceTag || f == InScriptTag }

// IsCall reports whether the form is one of Nexent's helper calls.
func (f Form) IsCall() bool { return f == InScriptCall || f == InReadCall }

// FenceAt returns the fence that holds an offset.
func (b *Body) FenceAt(offset int) (Fence, bool) {
	i := sort.Search(len(b.Fences), func(i int) bool { return b.Fences[i].Span.End >= offset })
	if i < len(b.Fences) && b.Fences[i].Span.Touches(offset) {
		return b.Fences[i], true
	}
	return Fence{}, false
}

// ReferencesIn returns the references that share a byte with a span.
func (b *Body) ReferencesIn(span text.Span) []Reference {
	from := b.References[sort.Search(len(b.References), func(i int) bool { return b.References[i].Span.End > span.Start }):]
	return from[:sort.Search(len(from), func(i int) bool { return from[i].Span.Start >= span.End })]
}

// scanner fills a Body from the text between and inside Markdown's constructs.
type scanner struct {
	src string // ends where the parsed part does
	*Body
	comments []text.Span
}

func parseBody(src string, within text.Span) *Body {
	if strings.HasPrefix(within.In(src), text.BOM) {
		within.Start += len(text.BOM)
	}
	end := within.End
	within.End = parseLimit(src, within)
	md := readers.Get().(*markdown)
	defer readers.Put(md)
	md.read(grammar, src, within, strings.Contains(src, "](#"))
	body := &Body{src: src, within: within, Fences: slices.Clone(md.fences)}
	if md.outlined {
		body.outline.Get(md.outline) // it will be asked for
	}
	s := scanner{src: src[:md.end], Body: body}
	s.regions(within.Start, md.regions)
	s.variables(within.Start)
	s.calls(within.Start)
	if s.sortReferences(md.labels); len(body.References) > maxReferences {
		md.end, body.References = body.References[maxReferences].Span.Start, slices.Clone(body.References[:maxReferences])
	}
	if md.end < end {
		body.Unparsed = text.Span{Start: md.end, End: end}
	}
	return body
}

// Each line, bracket and backtick may cost a node of some hundred bytes, and
// each reference a finding.
const (
	maxMarks      = 100_000
	maxReferences = 20_000
)

// parseLimit returns the start of the line on which a text has too many marks, or its end.
func parseLimit(src string, within text.Span) int {
	if within.End-within.Start <= maxMarks {
		return within.End
	}
	marks := 0
	for at := within.Start; at < within.End; at++ {
		if c := src[at]; c == '\n' || c == '[' || c == '`' {
			if marks++; marks > maxMarks {
				return max(within.Start, text.LineAt(src, at).Start)
			}
		}
	}
	return within.End
}

func (s *scanner) regions(at int, regions []region) {
	for _, r := range regions {
		if at < r.Start {
			at = s.prose(text.Span{Start: at, End: r.Start})
		}
		if r.Start < at {
			continue // inside a comment or a tag
		}
		switch r.kind {
		case codeBlock:
			s.commands(r.Span)
		case codeTag:
			s.tag(r.Start)
			s.commands(r.Span)
		case codeSpan:
			s.backticks(r.inner)
		case destination:
			s.link(r.inner)
		case comment:
			s.comments = append(s.comments, r.Span)
		}
		at = r.End
	}
	s.prose(text.Span{Start: at, End: len(s.src)})
}

// sortReferences orders the references and keeps one reading of each piece of text.
func (s *scanner) sortReferences(labels []text.Span) {
	slices.SortFunc(s.References, func(a, b Reference) int {
		return cmp.Or(a.Span.Start-b.Span.Start, int(a.Form-b.Form))
	})
	kept := s.References[:0]
	for _, ref := range s.References {
		ref.Label = ref.Form >= AfterVariable && covers(labels, ref.Span.Start)
		switch last := len(kept) - 1; {
		case covers(s.comments, ref.Span.Start):
		case last < 0 || !kept[last].Span.Overlaps(ref.Span):
			kept = append(kept, ref)
		case ref.Form < kept[last].Form:
			kept[last] = ref
		}
	}
	s.References = slices.Clone(kept)
}

// covers reports whether one of the spans, ordered by their ends, holds offset.
func covers(spans []text.Span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	return i < len(spans) && spans[i].Start <= offset
}
