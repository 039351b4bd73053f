package ide

import (
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

// Kind says what a proposal or a symbol stands for.
type Kind int

// The kinds.
const (
	KeyKind Kind = iota
	ValueKind
	FileKind
	HeadingKind
	SkillKind
	VariableKind
	TemplateKind
)

// Proposal is a text that may take the place of a span.
type Proposal struct {
	Span     text.Span
	Kind     Kind
	Label    string
	Text     string // what is inserted
	Snippet  string // the same with tab stops, or ""
	Detail   string
	Markdown string
}

// Complete returns what may be typed at an offset, the likeliest first.
func Complete(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	var all []Proposal
	if p, ok := pageAt(snapshot, path); ok {
		all = p.complete(offset)
	} else if snapshot.Site(path).IsSettings(path) {
		all = completeSettings(snapshot, path, offset)
	} else if ps, ok := parametersAround(snapshot, path); ok {
		all = ps.complete(path, offset)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(p Proposal) (again bool) {
		again, seen[p.Label] = seen[p.Label], true
		return again
	})
}

func (p page) complete(offset int) []Proposal {
	switch front := p.doc.Front; {
	case p.isSkill() && strings.Trim(p.doc.Text, text.BOM+"- \t\r\n") == "" && !front.Closed:
		return p.completeEmpty(offset)
	case !front.Found || offset >= front.End && (front.Closed || offset > front.End || p.startsBody(offset)):
		return p.completeBody(offset)
	case p.isSkill() && offset > front.Opening.End && (!front.Closed || offset < front.Closing.Start):
		return p.completeFields(offset)
	default:
		return nil
	}
}

// startsBody reports whether text begins at the end of unclosed fields.
func (p page) startsBody(offset int) bool { return offset < text.LineAt(p.doc.Text, offset).End }

// word proposes a plain text.
func word(span text.Span, kind Kind, label string) Proposal {
	return Proposal{Span: span, Kind: kind, Label: label, Text: label}
}

var tabStop = regexp.MustCompile(`\$\d|\$\{\d:([^}]*)\}`)

// template proposes a snippet of our own, which holds no text of the user's.
func template(span text.Span, label, snippet, eol string) Proposal {
	snippet = strings.ReplaceAll(snippet, "\n", eol)
	return Proposal{Span: span, Kind: TemplateKind, Label: label, Text: tabStop.ReplaceAllString(snippet, "$1"), Snippet: snippet}
}

func skillProposals(site *resolve.Site, span text.Span, verdicts []*resolve.Verdict) (all []Proposal) {
	for _, v := range verdicts {
		p := word(span, SkillKind, v.ID)
		p.Markdown = aboutSkill(site, v)
		all = append(all, p)
	}
	return all
}

// started keeps the proposals that go on from what is typed. It keeps
// completion silent where a text only looks like the start of one.
func started(all []Proposal, src string, offset int) []Proposal {
	return slices.DeleteFunc(all, func(p Proposal) bool {
		return !strings.HasPrefix(strings.ToLower(p.Text), strings.ToLower(src[p.Span.Start:offset]))
	})
}
