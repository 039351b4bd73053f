package refactor

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// extraction moves a section into a file of its own. The heading stays, and is copied.
type extraction struct {
	xref.Page
	section, content text.Span // with and without the heading
	to               string
	anchors          map[text.Span]string // the new anchor of each heading
}

// extractSection moves the section whose heading is on a line into references/.
func extractSection(ctx context.Context, p xref.Page, line text.Span) (change.Set, bool) {
	src, headings := p.Doc.Text, p.Doc.Body().Headings()
	i := slices.IndexFunc(headings, func(h markdown.Heading) bool { return h.Span.Start == line.Start })
	if i < 0 || p.Owner.Flat || !p.Doc.Body().Unparsed.Empty() || p.Snapshot.View.IsFile(files.Child(p.Owner.Dir, "references")) {
		return change.Set{}, false
	}
	x := extraction{Page: p, section: p.Doc.Extent(i)}
	start := text.NextLine(src, headings[i].Span.End)
	if src[line.Start] != '#' {
		start = text.NextLine(src, start) // the underline
	}
	x.content = text.Span{Start: len(src) - len(strings.TrimLeft(src[start:], "\r\n")), End: x.section.End}
	if x.content.Empty() || x.needsSkillFile() {
		return change.Set{}, false
	}
	for n := 1; ; n++ {
		x.to = referencePath(p, headings[i].Anchor, n)
		// Undo leaves the new file behind, and a second move uses it again.
		entry := p.Snapshot.View.Stat(x.to)
		if !entry.Link && (entry.Kind == files.Missing || x.isCopied(ctx)) {
			return x.move(ctx), true
		}
	}
}

// isCopied reports whether the file to move to contains just what it would get.
func (x extraction) isCopied(ctx context.Context) bool {
	return x.Snapshot.View.Read(x.to).Text == x.move(ctx).Creates[0].Text
}

func (x extraction) move(ctx context.Context) change.Set {
	src := x.Doc.Text
	rel, eol := files.Show(x.Owner.Dir, x.to), text.EOL(src)
	pointer := "Read [" + rel + "](" + paths.LinkPath(rel) + ")."
	if x.FollowsTags() {
		pointer = `<reference path="` + rel + `" />`
	}
	leave := text.Edit{Span: x.content, New: pointer + x.declarations(eol)}
	x.renumber(text.Apply(src, []text.Edit{leave}))

	set := change.Guess(message.New("Move this section to %s", rel), x.Path, leave)
	var inner []text.Edit
	for _, edit := range x.relinked(ctx) {
		if edit.Path == x.Path && x.content.Touches(edit.Start) {
			edit.Start, edit.End = edit.Start-x.section.Start, edit.End-x.section.Start
			inner = append(inner, edit.Edit)
		} else if edit.Path != x.to {
			set.Edits = append(set.Edits, edit)
		}
	}
	set.Creates = []change.Create{{Path: x.to, Text: text.Apply(x.section.In(src), inner) + eol}}
	return set
}

// declarations repeats the <use_script> tags that only the section has, as a
// script is declared in the skill file.
func (x extraction) declarations(eol string) (tags string) {
	declared := map[string]bool{}
	refs := slices.DeleteFunc(slices.Clone(x.Doc.Body().References), func(ref skill.Reference) bool { return ref.Form != skill.InScriptTag })
	for _, ref := range refs {
		declared[ref.Path] = declared[ref.Path] || !x.content.Touches(ref.Span.Start)
	}
	for _, ref := range refs {
		if !declared[ref.Path] {
			declared[ref.Path] = true
			tags = tags + eol + `<use_script path="` + ref.Path + `" />`
		}
	}
	return tags
}

// referencePath is the nth name that a section's file may have.
func referencePath(p xref.Page, anchor string, n int) string {
	words := strings.FieldsFunc(text.CodePoints.Cut(anchor, 48), func(r rune) bool { return r == '-' || r == '\uFE0F' })
	name := filepath.Join(p.Owner.Dir, "references", cmp.Or(strings.Join(words, "-"), "section"))
	if strings.EqualFold(filepath.Base(name)+".md", skill.FileName) {
		name += "-notes"
	}
	if n > 1 {
		name += "-" + strconv.Itoa(n)
	}
	return name + ".md"
}

var (
	linkDefinition = memo.Regexp(`(?m)^ {0,3}(\[[^\]]+\]):`)
	rewritten      = memo.Regexp("\\$\\d|!`|```!")
)

// needsSkillFile reports whether a part of the section works only where it
// is: a runtime replaces and attaches nothing in a bundled file, and a link's
// label is defined for one file.
func (x extraction) needsSkillFile() bool {
	src, content := x.Doc.Text, x.content.In(x.Doc.Text)
	for _, name := range placeholderNames(x.Owner) {
		if strings.Contains(content, name) || rewritten().MatchString(content) {
			return true
		}
	}
	if slices.ContainsFunc(x.LoosePaths(hasAtSign), func(p xref.LoosePath) bool { return p.AfterAtSign && x.content.Touches(p.Span.Start) }) {
		return true
	}
	inside, outside := strings.ToLower(content), strings.ToLower(src[:x.content.Start]+src[x.content.End:])
	return slices.ContainsFunc(linkDefinition().FindAllStringSubmatch(strings.ToLower(src), -1), func(match []string) bool {
		return strings.Contains(inside, match[1]) && strings.Contains(outside, match[1])
	})
}

// placeholderNames returns the variables and arguments that a judging runtime replaces in a skill file.
func placeholderNames(s *resolve.Skill) (names []string) {
	for _, v := range s.Verdicts {
		for _, variable := range v.Variables() {
			names = append(names, variable.Name)
		}
		for _, argument := range v.Arguments() {
			if argument != "" {
				names = append(names, "$"+argument)
			}
		}
	}
	return names
}

// renumber finds the new anchors, as repeated headings are numbered within their file.
func (x *extraction) renumber(rest string) {
	moved, staying := x.Doc.WithText(x.section.In(x.Doc.Text)).Body().Headings(), x.Doc.WithText(rest).Body().Headings()
	x.anchors = map[text.Span]string{}
	take := func(h markdown.Heading, from *[]markdown.Heading) {
		if len(*from) > 0 {
			x.anchors[h.Span] = (*from)[0].Anchor
			*from = (*from)[1:]
		}
	}
	for _, h := range x.Doc.Body().Headings() {
		if x.section.Touches(h.Span.Start) {
			take(h, &moved)
		}
		if !x.content.Touches(h.Span.Start) {
			take(h, &staying)
		}
	}
}

// relinked returns the edits to the links that lead into the section or out of it.
func (x extraction) relinked(ctx context.Context) []change.Edit {
	// The folder has the rarer name: most files that mention skills have the words of SKILL.md.
	wanted := xref.Reaching(x.Snapshot, filepath.Dir(x.Path)).Passes
	return xref.Gather(ctx, x.Snapshot, xref.FilesAround(x.Snapshot, x.Path).Pages, wanted, func(own *workspace.Snapshot, f xref.File) []change.Edit {
		return x.relinkedIn(f.Page(own))
	})
}

func (x extraction) relinkedIn(p xref.Page) (edits []change.Edit) {
	for _, ref := range p.Doc.Body().References {
		target, ok := paths.Follow(p.Owner, p.Path, ref)
		if !ok || ref.Form != skill.InLink {
			continue
		}
		from, to := p.Path, target.Path
		if from == x.Path && x.content.Touches(ref.Span.Start) {
			from = x.to
		}
		if to == x.Path && x.content.Overlaps(target.Span) {
			to = x.to
		}
		endMoves := from != p.Path || to != target.Path
		if endMoves && (from != to || ref.Path != "") {
			rel, _ := filepath.Rel(filepath.Dir(from), to)
			edits = append(edits, change.Edit{Path: p.Path, Edit: paths.PathEdit(p.Doc, ref, filepath.ToSlash(rel))})
		}
		if anchor, ok := x.anchors[target.Span]; ok && target.Path == x.Path && !strings.EqualFold(anchor, ref.Anchor) {
			edits = append(edits, change.Edit{Path: p.Path, Edit: text.Edit{Span: ref.AnchorSpan, New: anchor}})
		}
	}
	return edits
}

func hasAtSign(line string) bool { return strings.Contains(line, "@") }
