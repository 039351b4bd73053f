package navigate

import (
	"context"
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// References returns the places that refer to the skill, command, subagent, parameter, heading or
// file at an offset. Where nothing is under the cursor, a bundled file stands
// for itself. With declared, the thing itself comes first. If ctx ends, some places are missing.
func References(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int, declared bool) []paths.Target {
	found, ok := xref.Find(snapshot, path, offset, []xref.Finder[usage]{
		{In: xref.SkillMentions, Find: partUsage},
		{In: xref.PageText, Find: targetUsage},
		{In: xref.SkillMentions, Find: skillUsage},
		{In: xref.PartFields, Find: pathUsage},
		{In: xref.ParameterNames, Find: parameterUsage},
		{In: xref.BundledData, Find: fileUsage},
	})
	if !ok {
		return nil
	}
	own := found.own
	uses := slices.DeleteFunc(found.uses(ctx), func(u paths.Target) bool { return u.Path == own.Path && u.Span.Overlaps(own.Span) })
	if declared && own.Path != "" {
		uses = slices.Insert(uses, 0, own)
	}
	return uses
}

// usage is where a thing is declared, if it is, and the search for where it is used.
type usage struct {
	own  paths.Target
	uses func(context.Context) []paths.Target
}

// usageOf returns the usage of a heading or, without a span, of a file.
func usageOf(snapshot *workspace.Snapshot, around string, target paths.Target) usage {
	return usage{target, func(ctx context.Context) []paths.Target { return referencesTo(ctx, snapshot, around, target) }}
}

func targetUsage(snapshot *workspace.Snapshot, path string, offset int) (found usage, ok bool) {
	if p, ok := xref.PageAt(snapshot, path); ok {
		if target, ok := targetAt(p, offset); ok {
			return usageOf(snapshot, path, target), true
		}
	}
	return found, false
}

func partUsage(snapshot *workspace.Snapshot, path string, offset int) (usage, bool) {
	part, ok := xref.PartAt(snapshot, path, offset)
	return usage{part, func(ctx context.Context) []paths.Target { return xref.CallsOfPart(ctx, snapshot, part) }}, ok
}

func skillUsage(snapshot *workspace.Snapshot, path string, offset int) (found usage, ok bool) {
	s, _, ok := xref.SkillAt(snapshot, path, offset)
	if !ok {
		return found, false
	}
	return usage{xref.Declaration(snapshot, s.Path), func(ctx context.Context) []paths.Target { return usesOfSkill(ctx, snapshot, s) }}, true
}

// usesOfSkill returns the mentions of a skill, and then the paths in parts that lead to it.
func usesOfSkill(ctx context.Context, snapshot *workspace.Snapshot, s *resolve.Skill) (uses []paths.Target) {
	for _, m := range xref.MentionsOf(ctx, snapshot, s) {
		uses = append(uses, m.Target)
	}
	view := snapshot.View
	var subjects []xref.File
	for _, path := range snapshot.Around(s.Path).Subjects() {
		subjects = append(subjects, xref.File{Path: path})
	}
	pathsIn := func(own *workspace.Snapshot, f xref.File) (found []paths.Target) {
		for _, p := range xref.PartPaths(own, f.Path) {
			if target := view.Real(p.To); target == view.Real(xref.NamedPath(s)) || target == view.Real(s.Path) {
				found = append(found, p.Target)
			}
		}
		return found
	}
	return append(uses, xref.Gather(ctx, snapshot, subjects, xref.LeadingTo(snapshot, s.Path, xref.NamedPath(s), s.Path).Passes, pathsIn)...)
}

// pathUsage answers for a path in a part that leads to a file.
func pathUsage(snapshot *workspace.Snapshot, path string, offset int) (usage, bool) {
	m, ok := xref.PartMentionAt(snapshot, path, offset)
	if !ok || m.Path == "" || !snapshot.View.IsFile(m.Path) {
		return usage{}, false
	}
	return usageOf(snapshot, path, paths.Target{Path: m.Path}), true
}

func parameterUsage(snapshot *workspace.Snapshot, path string, offset int) (found usage, ok bool) {
	ps, at, ok := xref.ParameterAt(snapshot, path, offset)
	if !ok {
		return found, false
	}
	found.uses = func(context.Context) (uses []paths.Target) {
		for _, u := range ps.UsesOf(at.Name) {
			uses = append(uses, u.Target)
		}
		return uses
	}
	if p, ok := ps.Named(at.Name); ok {
		found.own = paths.Target{Path: ps.Declared.Path, Span: p.Span}
	}
	return found, true
}

func fileUsage(snapshot *workspace.Snapshot, path string, _ int) (usage, bool) {
	return usageOf(snapshot, path, paths.Target{Path: path}), true
}

// targetAt returns what the reference at an offset leads to, or the heading there.
func targetAt(p xref.Page, offset int) (paths.Target, bool) {
	if ref, ok := p.ReferenceAt(offset); ok {
		target, ok := p.Follow(ref)
		if ref.Path != "" && offset <= ref.Span.End {
			target.Span = text.Span{}
		}
		return target, ok
	}
	if _, mentioned := xref.MentionAt(p.Snapshot, p.Path, offset); !mentioned {
		for _, h := range p.Doc.Body().Headings() {
			if h.Span.Touches(offset) {
				return paths.Target{Path: p.Path, Span: h.Span}, true
			}
		}
	}
	return paths.Target{}, false
}

// referencesTo finds the references to a heading or, without a span, to a file.
func referencesTo(ctx context.Context, snapshot *workspace.Snapshot, around string, target paths.Target) []paths.Target {
	searched, wanted := xref.FilesAround(snapshot, around), xref.LeadingTo(snapshot, around, target.Path)
	all := searched.Pages
	if target.Span.Empty() {
		all = slices.Concat(searched.Others, searched.Pages)
	}
	return xref.Gather(ctx, snapshot, all, wanted.Passes, func(own *workspace.Snapshot, f xref.File) []paths.Target {
		if f.Skill == "" {
			return leadingTo(own.View, xref.PathsOutside(own, f.Path, wanted.Lines(f)), target.Path)
		}
		return referencesIn(f.Page(own), wanted.Lines(f), target)
	})
}

func leadingTo(view *files.View, all []xref.LoosePath, path string) (found []paths.Target) {
	for _, loose := range all {
		if view.Real(loose.To) == view.Real(path) {
			found = append(found, loose.Target)
		}
	}
	return found
}

func referencesIn(p xref.Page, lines xref.LineFilter, target paths.Target) (found []paths.Target) {
	view := p.Snapshot.View
	if target.Span.Empty() {
		found = leadingTo(view, p.LoosePaths(lines), target.Path)
	}
	for _, ref := range p.References() {
		to, ok := p.Follow(ref)
		switch {
		case !ok || ref.Label || view.Real(to.Path) != view.Real(target.Path):
		case target.Span.Empty() && ref.Path != "":
			found = append(found, paths.Target{Path: p.Path, Span: ref.Span})
		case !target.Span.Empty() && to.Span == target.Span:
			found = append(found, paths.Target{Path: p.Path, Span: ref.AnchorSpan})
		}
	}
	return found
}
