// Package xref finds cross references: the skill, file or parameter that a text
// names at an offset, and all the places in a workspace that name it. It works
// in byte spans, changes nothing, and knows nothing about editors.
package xref

import (
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Page is a skill file, or a Markdown file that a skill bundles.
type Page struct {
	Snapshot *workspace.Snapshot
	Owner    *resolve.Skill
	Path     string
	Doc      *skill.Document
}

// PageAt returns the page at a path, if the file is one.
func PageAt(snapshot *workspace.Snapshot, path string) (Page, bool) {
	if s, ok := snapshot.Skill(path); ok {
		return PageOf(snapshot, s, path), true
	}
	if !skill.IsMarkdown(path) {
		return Page{}, false
	}
	owner, ok := snapshot.Owner(path)
	if !ok {
		return Page{}, false
	}
	return PageOf(snapshot, owner, path), true
}

// PageOf returns a page whose skill is known.
func PageOf(snapshot *workspace.Snapshot, owner *resolve.Skill, path string) Page {
	return Page{snapshot, owner, path, resolve.Document(snapshot.View.Read(path))}
}

// IsSkill reports whether the page is the skill file itself.
func (p Page) IsSkill() bool { return p.Path == p.Owner.Path }

// FollowsTags reports whether a judging runtime follows the tags and helper calls in the page.
func (p Page) FollowsTags() bool { return len(p.Owner.JudgesThat((*resolve.Runtime).FollowsTags)) > 0 }

// References returns the paths in the body, and those in script_outputs.
func (p Page) References() []skill.Reference {
	var refs []skill.Reference
	for _, pair := range p.Doc.Front.Root.Get("script_outputs").Entries() {
		if key := pair.Key; p.FollowsTags() {
			refs = append(refs, skill.Reference{Form: skill.InScriptTag, Path: key.Text, Span: key.Locate(p.Doc.Text, text.Span{End: len(key.Text)})})
		}
	}
	return slices.Concat(refs, p.Doc.Body().References)
}

// ReferenceAt returns the reference whose path or anchor is under the cursor.
func (p Page) ReferenceAt(offset int) (skill.Reference, bool) {
	for _, ref := range p.References() {
		if span := SpanWithAnchor(ref); !span.Empty() && span.Touches(offset) {
			return ref, true
		}
	}
	return skill.Reference{}, false
}

// SpanWithAnchor covers a reference's path and anchor.
func SpanWithAnchor(ref skill.Reference) text.Span {
	if ref.Anchor == "" {
		return ref.Span
	}
	return text.Span{Start: ref.Span.Start, End: ref.AnchorSpan.End}
}

// Follow returns the file to which a reference leads. Editors cannot open a folder.
func (p Page) Follow(ref skill.Reference) (paths.Target, bool) {
	target, ok := paths.Follow(p.Owner, p.Path, ref)
	return target, ok && p.Snapshot.View.IsFile(target.Path)
}
