package ide

import (
	"path/filepath"
	"regexp"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// What may stand before the cursor. The group is what has been typed of the word.
var (
	inLink        = regexp.MustCompile(`(?:\]\(|^ {0,3}\[[^\]^]+\]: +)([^\s()<>，。；]*)$`)
	inAngledLink  = regexp.MustCompile(`\]\(<([^<>]*)$`)
	afterVariable = regexp.MustCompile(`(?:\$\{(?:CLAUDE_)?SKILL_DIR\}|\{baseDir\})"?/([^\s"'()` + "`" + text.WidePunctuation + `]*)$`)
	inSkillRule   = regexp.MustCompile(`\bSkill\(["']?([\pL\pN_:-]*)$`)
	inVariable    = regexp.MustCompile(`(\$\{?[A-Za-z_]*|\{\{[a-z]*)$`)
	inTag         = regexp.MustCompile(`(<[a-z_]*)$`)
	inHelper      = regexp.MustCompile(`\b([a-z]+_[a-z_]*)$`)
	inCommand     = regexp.MustCompile(`(?:^|[\s(` + "`" + text.WidePunctuation + text.UnspacedLetters + `])[/@]([\pL\pN_:-]+)$`)
	lastWord      = regexp.MustCompile(`([^\s"'=` + "`" + text.WidePunctuation + `]*)$`)
	restOfWord    = memo.Regexp(`^[\pL\pN_./%-]*[\pL\pN]`)
)

func (p page) completeBody(offset int) []Proposal {
	if all, ok := p.completeArgument(offset); ok {
		return all
	}
	src := p.doc.Text
	line := text.LineAt(src, offset)
	before := text.Span{Start: line.Start, End: offset}.In(src)
	var span text.Span
	is := func(place *regexp.Regexp) bool {
		match := place.FindStringSubmatch(before)
		if match != nil {
			span = text.Span{Start: offset - len(match[1]), End: offset + len(restOfWord().FindString(src[offset:]))}
		}
		return match != nil
	}
	_, inFence := p.doc.Body().FenceAt(offset)
	inBackticks := !inFence && strings.Count(before, "`")%2 == 1 && !strings.HasPrefix(strings.TrimSpace(before), "```")
	switch {
	case is(afterVariable):
		return p.completeFiles(p.owner, p.owner.Dir, span, nil)
	case !inFence && !inBackticks && is(inAngledLink):
		return p.completeLink(span, offset, func(path string) string { return path })
	case !inFence && !inBackticks && is(inLink):
		return p.completeLink(span, offset, paths.LinkPath)
	case is(inSkillRule):
		return skillProposals(p.owner.Site, span, p.snapshot.Mentionable(p.owner))
	case is(inVariable):
		return matchingTyped(variableProposals(src, span, p.placeholders()), src, offset)
	case !inFence && p.followsTags() && is(inTag):
		return matchingTyped(p.completeConstructs(span, schema.Tags()), src, offset)
	case !inFence && is(inCommand):
		return matchingTyped(skillProposals(p.owner.Site, span, p.snapshot.Mentionable(p.owner)), src, offset)
	}
	var all []Proposal
	if p.followsTags() && is(inHelper) {
		all = p.completeConstructs(span, schema.Helpers())
	}
	if is(lastWord) && (inBackticks && (span.Start < offset || src[offset-1] == '`') || inFence && strings.Contains(src[span.Start:offset], "/")) {
		all = append(all, p.completeFiles(p.owner, p.owner.Dir, span, nil)...)
	}
	return matchingTyped(all, src, offset)
}

// completeArgument proposes the path of a tag, and the skill and paths of a helper call.
func (p page) completeArgument(offset int) ([]Proposal, bool) {
	for _, call := range p.doc.Body().Calls {
		if call.SkillSpan.Start > 0 && call.SkillSpan.Touches(offset) {
			return skillProposals(p.owner.Site, call.SkillSpan, p.snapshot.Mentionable(p.owner)), true
		}
	}
	for _, ref := range p.doc.Body().References {
		if !ref.Form.IsTag() && !ref.Form.IsCall() || !ref.Span.Touches(offset) {
			continue
		}
		var wanted func(string) bool
		if ref.Form == skill.InScriptTag || ref.Form == skill.InScriptCall {
			wanted = skill.IsScript
		}
		// Without its closing quote, a path runs on over the prose behind it.
		if rest := p.doc.Text[ref.Span.End:]; !strings.HasPrefix(rest, `"`) && !strings.HasPrefix(rest, "'") {
			ref.Span.End = offset
		}
		of := p.owner
		if other := p.snapshot.Mentioned(p.owner, ref.Skill); other != nil && ref.Skill != "" {
			if of, _ = p.snapshot.Skill(other.Path); of == nil {
				return nil, true
			}
		}
		return p.completeFiles(of, of.Dir, ref.Span, wanted), true
	}
	return nil, false
}

// completeFiles proposes the files of a skill, written from a folder.
func (p page) completeFiles(of *resolve.Skill, from string, span text.Span, wanted func(string) bool) (all []Proposal) {
	for _, bundled := range paths.Bundled(of) {
		path := filepath.Join(of.Dir, filepath.FromSlash(bundled))
		if path == p.path || wanted != nil && !wanted(path) {
			continue
		}
		rel, _ := filepath.Rel(from, path)
		if rel = filepath.ToSlash(rel); strings.HasPrefix(span.In(p.doc.Text), "./") && !strings.HasPrefix(rel, "../") {
			rel = "./" + rel
		}
		all = append(all, word(span, FileKind, rel))
	}
	return all
}

func (p page) completeLink(span text.Span, offset int, escape func(string) string) (all []Proposal) {
	written, _, anchored := strings.Cut(p.doc.Text[span.Start:offset], "#")
	if strings.Contains(written, ":") {
		return nil
	}
	if !anchored {
		all = p.completeFiles(p.owner, filepath.Dir(p.path), span, nil)
		for i := range all {
			all[i].Text = escape(all[i].Text)
		}
		return all
	}
	target, ok := p.follow(skill.Reference{Form: skill.InLink, Path: markdown.DecodeLink(written)})
	if !ok || !skill.IsMarkdown(target.Path) {
		return nil
	}
	span.Start += len(written) + 1
	body := resolve.Document(p.snapshot.View.Read(target.Path)).Body()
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

func (p page) completeConstructs(span text.Span, constructs []schema.Construct) (all []Proposal) {
	if p.doc.Text[span.Start] == '<' && strings.HasPrefix(p.doc.Text[span.End:], ">") {
		span.End++ // the editor has closed the bracket
	}
	for _, construct := range constructs {
		opening, _, _ := strings.Cut(construct.Snippet, construct.Name)
		proposal := template(span, opening+construct.Name, construct.Snippet, text.EOL(p.doc.Text))
		proposal.Detail, proposal.Markdown = construct.Usage, construct.Help
		all = append(all, proposal)
	}
	return all
}
