// Package complete proposes what may be typed at an offset of a file. It works
// in byte spans, and does not know the editor protocol.
package complete

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// Kind says what a proposal stands for.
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
	SubcommandKind
)

// Proposal is a text that may take the place of a span.
type Proposal struct {
	Span      text.Span
	Kind      Kind
	Label     string
	Filter    string // what the typed text is matched with, if not the label
	Text      string // what is inserted
	Snippet   string // the same with tab stops, or ""
	Detail    string
	Markdown  string
	HasValues bool // it is a key whose values can be proposed

	origin origin
}

// origin says where a skill, a command or a subagent comes from. The nearest is proposed first.
type origin int

const (
	ownPlugin origin = iota - 1
	project
	elsewhere
	builtIn
)

// Continues reports whether there is more to propose right after it: a key's values, or a folder's files.
func (p Proposal) Continues() bool {
	return p.HasValues && strings.HasSuffix(p.Text, ": ") || p.Kind == FileKind && strings.HasSuffix(p.Text, "/")
}

// SnippetContinues reports whether there is more to propose at the snippet's first tab stop: a path, or a skill's ID.
func (p Proposal) SnippetContinues() bool { return strings.Contains(p.Snippet, `"$1"`) }

// At returns what may be typed at an offset, the likeliest first.
func At(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	all := completeFrontmatter(snapshot, path, offset)
	if all != nil {
		return all
	}
	switch xref.FirstContent(snapshot, path, xref.PageText, xref.PartFields, xref.SkillSettings, xref.ParameterNames) {
	case xref.PageText:
		all = completePage(snapshot, path, offset)
	case xref.PartFields:
		all = completePart(snapshot, path, offset)
	case xref.SkillSettings:
		all = completeSettings(snapshot, path, offset)
	case xref.ParameterNames:
		all = completeParameters(snapshot, path, offset)
	default:
		if all = completeUnlisted(snapshot, path, offset); len(all) == 0 {
			return completeFromSchemas(snapshot, path, offset)
		}
	}
	if len(all) == 0 {
		all = completeFromSchemas(snapshot, path, offset)
	}
	all = append(Arguments(snapshot, path, offset), all...)
	slices.SortStableFunc(all, func(a, b Proposal) int { return cmp.Compare(a.origin, b.origin) })
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(p Proposal) (again bool) {
		again = seen[p.Label]
		seen[p.Label] = true
		return again
	})
}

var beforeValue = memo.Regexp(`(?:[:,]|^\s*-) $`)

// AfterSpace is At for a space that was just typed, which calls
// for proposals only where it starts a value or a subcommand.
func AfterSpace(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	src := snapshot.View.Read(path).Text
	propose := Arguments
	if beforeValue().MatchString(text.Span{Start: text.LineAt(src, offset).Start, End: offset}.In(src)) {
		propose = At
	}
	return slices.DeleteFunc(propose(snapshot, path, offset), func(p Proposal) bool { return p.Kind == KeyKind })
}

// AfterDash is At for a dash that was just typed, which calls
// for proposals only where it starts a frontmatter or an option.
func AfterDash(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	return append(completeFrontmatter(snapshot, path, offset), Arguments(snapshot, path, offset)...)
}

func completePage(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	if p, ok := xref.PageAt(snapshot, path); ok {
		return inPage(p, offset)
	}
	return nil
}

func inPage(p xref.Page, offset int) []Proposal {
	front := p.Doc.Front
	switch {
	case !front.Found || offset >= front.End && (front.Closed || offset > front.End || startsBody(p, offset)):
		if all, ok := completeArgument(p, offset); ok {
			return all
		}
		return endAtWord(completeBody(p, offset), p.Doc.Text, offset)
	case p.IsSkill() && offset > front.Opening.End && (!front.Closed || offset < front.Closing.Start):
		all := completeFields(p, offset)
		if len(all) > 0 && all[0].Kind == SkillKind { // it may be in a description
			return endAtWord(all, p.Doc.Text, offset)
		}
		return all
	default:
		return nil
	}
}

// startsBody reports whether text begins at the end of unclosed fields.
func startsBody(p xref.Page, offset int) bool { return offset < text.LineAt(p.Doc.Text, offset).End }

// word proposes a plain text.
func word(span text.Span, kind Kind, label string) Proposal {
	return Proposal{Span: span, Kind: kind, Label: label, Text: label}
}

var tabStop = memo.Regexp(`\$\d|\$\{\d:([^}]*)\}`)

// template proposes a snippet of our own, which contains no text of the user's.
func template(span text.Span, label, snippet, eol string) Proposal {
	snippet = strings.ReplaceAll(snippet, "\n", eol)
	return Proposal{Span: span, Kind: TemplateKind, Label: label, Text: tabStop().ReplaceAllString(snippet, "$1"), Snippet: snippet}
}

func skillProposals(site *resolve.Site, span text.Span, verdicts []*resolve.Verdict) (all []Proposal) {
	for _, v := range verdicts {
		p := word(span, SkillKind, v.ID)
		p.Markdown = describe.Skill(site, v)
		p.origin = originOf(site, v)
		all = append(all, p)
	}
	return all
}

func originOf(site *resolve.Site, v *resolve.Verdict) origin {
	switch {
	case v.Path == "":
		return builtIn
	case files.Within(site.Project, v.Path):
		return project
	default:
		return elsewhere
	}
}

var restOfFileName = memo.Regexp(`^[\w./%-]*\.[a-z]\w*`)

// endAtWord ends each proposal's span where the word at the cursor provably
// ends: what follows may be prose, and some scripts put no space before it.
// The word is one of the proposals, or ends as this one or a file name does.
func endAtWord(all []Proposal, src string, offset int) []Proposal {
	endsWord := func(at int) bool { return at == len(src) || !isWordByte(src[at-1]) || !isWordByte(src[at]) }
	known := offset
	for _, p := range all {
		if end := p.Span.Start + len(p.Text); end > known && strings.HasPrefix(src[p.Span.Start:], p.Text) && endsWord(end) {
			known = end
		}
	}
	for i, p := range all {
		end := min(p.Span.End, offset+len(p.Text))
		for end > offset && (!strings.HasSuffix(p.Text, src[offset:end]) || !endsWord(end)) {
			end--
		}
		if p.Kind == FileKind && p.Span.End > offset {
			end = max(end, offset+len(restOfFileName().FindString(src[offset:p.Span.End])))
		}
		all[i].Span.End = max(end, known)
	}
	return all
}

func isWordByte(c byte) bool {
	return c == '_' || c < utf8.RuneSelf && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
}

// matchingTyped keeps the proposals that go on from what is typed. It keeps
// completion silent where a text only looks like the start of one. An ID may be typed without its plugin.
func matchingTyped(all []Proposal, src string, offset int) []Proposal {
	return slices.DeleteFunc(all, func(p Proposal) bool {
		whole, typed := strings.ToLower(p.Text), strings.ToLower(src[p.Span.Start:offset])
		_, bare := workspace.SplitID(whole)
		return !strings.HasPrefix(whole, typed) && (p.Kind != SkillKind || !strings.HasPrefix(bare, typed))
	})
}
