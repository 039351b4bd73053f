// Package ide holds the editor's features, a file for each, in byte spans. It
// does not know the editor protocol.
package ide

import (
	"path/filepath"
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// page is a skill file, or a Markdown file that a skill bundles.
type page struct {
	snapshot *workspace.Snapshot
	owner    *resolve.Skill
	path     string
	doc      *skill.Document
}

func pageAt(snapshot *workspace.Snapshot, path string) (page, bool) {
	if s, ok := snapshot.Skill(path); ok {
		return pageOf(snapshot, s, path), true
	}
	if !skill.IsMarkdown(path) {
		return page{}, false
	}
	owner, ok := snapshot.Owner(path)
	if !ok {
		return page{}, false
	}
	return pageOf(snapshot, owner, path), true
}

func pageOf(snapshot *workspace.Snapshot, owner *resolve.Skill, path string) page {
	return page{snapshot, owner, path, resolve.Document(snapshot.View.Read(path))}
}

// pagesAround returns the pages of the workspace and of the skill that a path
// belongs to. A file with several paths comes once, by its real one if that is here.
func pagesAround(snapshot *workspace.Snapshot, path string) []page {
	skills := snapshot.Around(path).Skills()
	if owner, ok := snapshot.Owner(path); ok {
		skills = append(skills, owner)
	}
	var pages []page
	place := map[string]int{}
	add := func(s *resolve.Skill, path string) {
		resolved := snapshot.View.Real(path)
		if i, seen := place[resolved]; !seen {
			place[resolved], pages = len(pages), append(pages, pageOf(snapshot, s, path))
		} else if path == resolved {
			pages[i] = pageOf(snapshot, s, path)
		}
	}
	for _, s := range skills {
		add(s, s.Path)
		for _, rel := range paths.Bundled(s) {
			if skill.IsMarkdown(rel) {
				add(s, filepath.Join(s.Dir, filepath.FromSlash(rel)))
			}
		}
	}
	return pages
}

// othersAround returns the other checked files, the prompts and the side files of
// the workspace, less those that are pages too.
func othersAround(snapshot *workspace.Snapshot, path string, pages []page) []string {
	scope, seen := snapshot.Around(path), map[string]bool{}
	for _, p := range pages {
		seen[snapshot.View.Real(p.path)] = true
	}
	all := append(scope.Subjects(), scope.Prompts()...)
	for _, side := range sideFilesAround(snapshot, path) {
		all = append(all, side.path)
	}
	return slices.DeleteFunc(all, func(path string) (again bool) {
		resolved := snapshot.View.Real(path)
		again, seen[resolved] = seen[resolved], true
		return again
	})
}

func (p page) isSkill() bool { return p.path == p.owner.Path }

func (p page) followsTags() bool { return len(p.owner.Judges(resolve.FollowsTags)) > 0 }

// references returns the paths in the body, and those in script_outputs.
func (p page) references() []skill.Reference {
	var refs []skill.Reference
	for _, pair := range p.doc.Front.Root.Get("script_outputs").Entries() {
		if key := pair.Key; p.followsTags() {
			refs = append(refs, skill.Reference{Form: skill.InScriptTag, Path: key.Text, Span: key.Locate(p.doc.Text, text.Span{End: len(key.Text)})})
		}
	}
	return slices.Concat(refs, p.doc.Body().References)
}

// referenceAt returns the reference whose path or anchor is under the cursor.
func (p page) referenceAt(offset int) (skill.Reference, bool) {
	for _, ref := range p.references() {
		if span := spanWithAnchor(ref); !span.Empty() && span.Touches(offset) {
			return ref, true
		}
	}
	return skill.Reference{}, false
}

// spanWithAnchor covers a reference's path and anchor.
func spanWithAnchor(ref skill.Reference) text.Span {
	if ref.Anchor == "" {
		return ref.Span
	}
	return text.Span{Start: ref.Span.Start, End: ref.AnchorSpan.End}
}

// follow returns the file to which a reference leads. Editors cannot open a folder.
func (p page) follow(ref skill.Reference) (paths.Target, bool) {
	target, ok := paths.Follow(p.owner, p.path, ref)
	return target, ok && p.snapshot.View.IsFile(target.Path)
}
