package skill

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"skillsp/internal/markdown"
	"skillsp/internal/text"
	"skillsp/schema"
)

// Body is the parsed Markdown of a document.
type Body struct {
	*markdown.Text
	References []Reference // in order of position
	Tags       []Tag       // outside code spans and fences
	Calls      []Call

	MalformedTags []MalformedTag

	// Unparsed is the end of the text, if it would have taken too long to read. The fields above list nothing from it.
	// It is empty in any ordinary file.
	Unparsed text.Span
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
	AfterVariable              // ${SKILL_DIR}/…, anywhere in the text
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
	Skill      string // in a helper call: the skill that Path is in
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

// IsTag reports whether the form is one of Nexent's tags.
func (f Form) IsTag() bool { return f == InReferenceTag || f == InScriptTag }

// IsCall reports whether the form is one of Nexent's helper calls.
func (f Form) IsCall() bool { return f == InScriptCall || f == InReadCall }

// ReferencesIn returns the references that share a byte with a span.
func (b *Body) ReferencesIn(span text.Span) []Reference {
	from := b.References[sort.Search(len(b.References), func(i int) bool { return b.References[i].Span.End > span.Start }):]
	return from[:sort.Search(len(from), func(i int) bool { return from[i].Span.Start >= span.End })]
}

// scanner fills a Body from the text between and inside Markdown's constructs.
type scanner struct {
	src string // ends where the parsed part does
	*Body
	comments   []text.Span
	vocabulary *schema.Vocabulary
}

// maxReferences limits the references of a text, because each one may produce a finding.
const maxReferences = 20_000

var referenceLists = sync.Pool{New: func() any { return new([]Reference) }}

func parseBody(src string, within text.Span, vocabulary *schema.Vocabulary) *Body {
	// A reference is large, so the list grows in reused memory, and sortReferences copies it.
	scratch := referenceLists.Get().(*[]Reference)
	defer referenceLists.Put(scratch)
	body := &Body{References: *scratch}
	markdown.Parse(src, within, func(parsed *markdown.Text, layout markdown.Layout) {
		body.Text = parsed
		s := scanner{src: src[:parsed.Parsed.End], Body: body, vocabulary: vocabulary}
		s.regions(parsed.Parsed.Start, layout.Regions)
		s.variables(parsed.Parsed.Start)
		s.calls(parsed.Parsed.Start)
		all := s.References
		s.sortReferences(layout.Labels)
		clear(all)
		*scratch = all[:0]
	})
	end := body.Parsed.End
	if len(body.References) > maxReferences {
		end = body.References[maxReferences].Span.Start
		body.References = slices.Clone(body.References[:maxReferences])
	}
	if end < within.End {
		body.Unparsed = text.Span{Start: end, End: within.End}
	}
	return body
}

func (s *scanner) regions(at int, regions []markdown.Region) {
	for _, r := range regions {
		if at < r.Start {
			at = s.prose(text.Span{Start: at, End: r.Start})
		}
		if r.Start < at {
			continue // inside a comment or a tag
		}
		switch r.Kind {
		case markdown.CodeBlock:
			s.commands(r.Span)
		case markdown.CodeTag:
			s.tag(r.Start)
			s.commands(r.Span)
		case markdown.CodeSpan:
			s.backticks(r.Inner)
		case markdown.Destination:
			s.link(r.Inner)
		case markdown.Comment:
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
	s.References = append([]Reference(nil), kept...)
}

// covers reports whether one of the spans, ordered by their ends, contains offset.
func covers(spans []text.Span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	return i < len(spans) && spans[i].Start <= offset
}
