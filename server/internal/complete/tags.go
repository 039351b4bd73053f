package complete

import (
	"strings"

	"skillsp/analysis/xref"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// completeArgument proposes the path of a tag, and the skill and paths of a helper call.
func completeArgument(p xref.Page, offset int) ([]Proposal, bool) {
	src := p.Doc.Text
	for _, call := range p.Doc.Body().Calls {
		if call.SkillSpan.Start > 0 && call.SkillSpan.Touches(offset) {
			a := argumentAt(src, call.SkillSpan, offset, false)
			return a.finish(skillProposals(p.Owner.Site, a.span, p.Snapshot.Mentionable(p.Owner))), true
		}
	}
	for _, ref := range p.Doc.Body().References {
		if !ref.Form.IsTag() && !ref.Form.IsCall() || !ref.Span.Touches(offset) {
			continue
		}
		var wanted func(string) bool
		if ref.Form == skill.InScriptTag || ref.Form == skill.InScriptCall {
			wanted = skill.IsScript
		}
		of := p.Owner
		if other := p.Snapshot.Mentioned(p.Owner, ref.Skill); other != nil && ref.Skill != "" {
			of, _ = p.Snapshot.Skill(other.Path)
			if of == nil {
				return nil, true
			}
		}
		a := argumentAt(src, ref.Span, offset, ref.Form.IsTag())
		return a.finish(completeFiles(p, of, of.Dir, a.span, wanted)), true
	}
	return nil, false
}

// argument is the string at the cursor, in a tag or a helper call.
type argument struct {
	src    string
	span   text.Span // without its quotes
	offset int
	inTag  bool
	quote  string // the one that opens it, or ""
	whole  bool   // its closing quote is there, and so is the rest of its tag
}

// What may follow the closing quote.
var (
	restOfTag  = memo.Regexp(`^\s*/?>|^\s+[\w-]+=`)
	restOfCall = memo.Regexp(`^[ \t]*(?:[,)\]\r\n]|$)`)
	endOfTag   = memo.Regexp(`^[ \t]*/?>`)
)

func argumentAt(src string, span text.Span, offset int, inTag bool) argument {
	a := argument{src: src, span: span, offset: offset, inTag: inTag}
	if before := src[span.Start-1]; before == '"' || before == '\'' {
		a.quote = string(before)
	}
	rest, quoted := strings.CutPrefix(src[span.End:], a.quote)
	if !quoted || a.quote == "" {
		a.span.End = offset // without its closing quote, a string runs on over the prose behind it
	}
	a.whole = quoted && (inTag && restOfTag().MatchString(rest) || !inTag && restOfCall().MatchString(rest))
	return a
}

// finish makes each proposal close the string, and the tag. It replaces what the editor has closed already.
func (a argument) finish(all []Proposal) []Proposal {
	all = endAtWord(all, a.src, a.offset)
	if a.whole || a.quote == "" {
		return all
	}
	for i := range all {
		p := &all[i]
		p.Text += a.quote
		if strings.HasPrefix(a.src[p.Span.End:], a.quote) {
			p.Span.End++
		}
		if a.inTag {
			p.Text += " />"
			p.Span.End += len(endOfTag().FindString(a.src[p.Span.End:]))
		}
	}
	return all
}
