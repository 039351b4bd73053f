package complete

import (
	"path/filepath"
	"regexp"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/xref"
	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
	"skillsp/server/internal/fields"
)

// What may be before the cursor. The group is what has been typed of the word.
var (
	inLink        = memo.Regexp(`(?:\]\(|^ {0,3}\[[^\]^]+\]: +)([^\s()<>，。；]*)$`)
	inAngledLink  = memo.Regexp(`\]\(<([^<>]*)$`)
	afterVariable = memo.Regexp(resolve.Vocabulary().Variables(schema.SkillFolder).Pattern() +
		`"?/([^\s"'()` + "`" + text.WidePunctuation + `]*)$`)
	inVariable = memo.Regexp(`(\$\{?[A-Za-z_]*|\{\{[a-z]*)$`)
	inTag      = memo.Regexp(`(<[a-z_]*)$`)
	inHelper   = memo.Regexp(`\b([a-z]+_[a-z_]*)$`)
	lastWord   = memo.Regexp(`([^\s"'=` + "`" + text.WidePunctuation + `]*)$`)
	restOfWord = memo.Regexp(`^[\pL\pN_./%-]*[\pL\pN]`)
)

func completeBody(p xref.Page, offset int) []Proposal {
	src := p.Doc.Text
	line := text.LineAt(src, offset)
	before := text.Span{Start: line.Start, End: offset}.In(src)
	var span text.Span
	is := func(place func() *regexp.Regexp) bool {
		match := place().FindStringSubmatch(before)
		if match != nil {
			span = text.Span{Start: offset - len(match[1]), End: offset + len(restOfWord().FindString(src[offset:]))}
		}
		return match != nil
	}
	_, inFence := p.Doc.Body().FenceAt(offset)
	inBackticks := !inFence && strings.Count(before, "`")%2 == 1 && !strings.HasPrefix(strings.TrimSpace(before), "```")
	switch {
	case is(afterVariable):
		return completeFiles(p, p.Owner, p.Owner.Dir, span, nil)
	case !inFence && !inBackticks && is(inAngledLink):
		return completeLink(p, span, offset, func(path string) string { return path })
	case !inFence && !inBackticks && is(inLink):
		return completeLink(p, span, offset, paths.LinkPath)
	case is(inSubagentType):
		return subagentProposals(p.Snapshot, p.Path, span)
	case is(inSkillRule):
		return namedProposals(p.Snapshot, p.Path, span, p.Snapshot.Mentionable(p.Owner))
	case is(inVariable):
		return matchingTyped(variableProposals(src, span, fields.Placeholders(p)), src, offset)
	case !inFence && p.FollowsTags() && is(inTag):
		return matchingTyped(completeConstructs(p, span, schema.Tags()), src, offset)
	case !inFence && is(inCommand):
		return matchingTyped(namedProposals(p.Snapshot, p.Path, span, p.Snapshot.Mentionable(p.Owner)), src, offset)
	}
	var all []Proposal
	if p.FollowsTags() && is(inHelper) {
		all = completeConstructs(p, span, schema.Helpers())
	}
	if is(lastWord) {
		startsCodeWord := inBackticks && (span.Start < offset || src[offset-1] == '`')
		if startsCodeWord || inFence && strings.Contains(src[span.Start:offset], "/") {
			all = append(all, completeFiles(p, p.Owner, p.Owner.Dir, span, nil)...)
		}
	}
	return matchingTyped(all, src, offset)
}

// completeFiles proposes the files of a skill, written from a folder.
func completeFiles(p xref.Page, of *resolve.Skill, from string, span text.Span, wanted func(string) bool) (all []Proposal) {
	for _, bundled := range paths.Bundled(of) {
		path := filepath.Join(of.Dir, filepath.FromSlash(bundled))
		if path == p.Path || wanted != nil && !wanted(path) {
			continue
		}
		rel, _ := filepath.Rel(from, path)
		rel = filepath.ToSlash(rel)
		if strings.HasPrefix(span.In(p.Doc.Text), "./") && !strings.HasPrefix(rel, "../") {
			rel = "./" + rel
		}
		all = append(all, word(span, FileKind, rel))
	}
	return all
}

func completeLink(p xref.Page, span text.Span, offset int, escape func(string) string) (all []Proposal) {
	written, _, anchored := strings.Cut(p.Doc.Text[span.Start:offset], "#")
	if strings.Contains(written, ":") {
		return nil
	}
	if !anchored {
		all = completeFiles(p, p.Owner, filepath.Dir(p.Path), span, nil)
		for i := range all {
			all[i].Text = escape(all[i].Text)
		}
		return all
	}
	target, ok := p.Follow(skill.Reference{Form: skill.InLink, Path: markdown.DecodeLink(written)})
	if !ok || !skill.IsMarkdown(target.Path) {
		return nil
	}
	span.Start += len(written) + 1
	body := resolve.Document(p.Snapshot.View.Read(target.Path)).Body()
	for _, h := range body.Headings() {
		proposal := word(span, HeadingKind, h.Anchor)
		proposal.Detail = text.Printable(h.Title)
		all = append(all, proposal)
	}
	for _, a := range body.Anchors() {
		all = append(all, word(span, HeadingKind, a.Name))
	}
	return all
}

func variableProposals(src string, span text.Span, variables []schema.Variable) (all []Proposal) {
	// An editor closes a brace as soon as it is opened.
	for range strings.Count(span.In(src), "{") {
		if strings.HasPrefix(src[span.End:], "}") {
			span.End++
		}
	}
	for _, variable := range variables {
		proposal := word(span, VariableKind, variable.Name)
		proposal.Markdown = variable.Help
		all = append(all, proposal)
	}
	return all
}

func completeConstructs(p xref.Page, span text.Span, constructs []schema.Construct) (all []Proposal) {
	if p.Doc.Text[span.Start] == '<' && strings.HasPrefix(p.Doc.Text[span.End:], ">") {
		span.End++ // the editor has closed the bracket
	}
	for _, construct := range constructs {
		opening, _, _ := strings.Cut(construct.Snippet, construct.Name)
		proposal := template(span, opening+construct.Name, construct.Snippet, text.EOL(p.Doc.Text))
		proposal.Detail = construct.Usage
		proposal.Markdown = construct.Help
		all = append(all, proposal)
	}
	return all
}
