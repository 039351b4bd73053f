package navigate

import (
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/text"
)

// References returns the places that refer to the skill, parameter, heading or
// file at an offset. Where nothing is under the cursor, a bundled file stands
// for itself. With declared, the thing itself comes first.
func References(snapshot *workspace.Snapshot, path string, offset int, declared bool) []paths.Target {
	found, ok := xref.Find(snapshot, path, offset, []xref.Finder[usage]{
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
	uses := slices.DeleteFunc(found.uses, func(u paths.Target) bool { return u.Path == own.Path && u.Span.Overlaps(own.Span) })
	if declared && own.Path != "" {
		uses = slices.Insert(uses, 0, own)
	}
	return uses
}

// usage is where a thing is declared, if it is, and where it is used.
type usage struct {
	own  paths.Target
	uses []paths.Target
}

func targetUsage(snapshot *workspace.Snapshot, path string, offset int) (found usage, ok bool) {
	if p, ok := xref.PageAt(snapshot, path); ok {
		if target, ok := targetAt(p, offset); ok {
			return usage{target, referencesTo(snapshot, path, target)}, true
		}
	}
	return found, false
}

func skillUsage(snapshot *workspace.Snapshot, path string, offset int) (found usage, ok bool) {
	s, _, ok := xref.SkillAt(snapshot, path, offset)
	if !ok {
		return found, false
	}
	for _, m := range xref.MentionsOf(snapshot, s) {
		found.uses = append(found.uses, m.Target)
	}
	for _, other := range snapshot.Around(s.Path).Subjects() {
		for _, p := range xref.PartPaths(snapshot, other) {
			if target := snapshot.View.Real(p.To); target == snapshot.View.Real(xref.NamedPath(s)) || target == snapshot.View.Real(s.Path) {
				found.uses = append(found.uses, p.Target)
			}
		}
	}
	found.own = xref.Declaration(snapshot, s.Path)
	return found, true
}

// pathUsage answers for a path in a part that leads to a file.
func pathUsage(snapshot *workspace.Snapshot, path string, offset int) (usage, bool) {
	m, ok := xref.PartMentionAt(snapshot, path, offset)
	if !ok || m.Path == "" || !snapshot.View.IsFile(m.Path) {
		return usage{}, false
	}
	own := paths.Target{Path: m.Path}
	return usage{own, referencesTo(snapshot, path, own)}, true
}

func parameterUsage(snapshot *workspace.Snapshot, path string, offset int) (found usage, ok bool) {
	ps, at, ok := xref.ParameterAt(snapshot, path, offset)
	if !ok {
		return found, false
	}
	for _, u := range ps.UsesOf(at.Name) {
		found.uses = append(found.uses, u.Target)
	}
	if p, ok := ps.Named(at.Name); ok {
		found.own = paths.Target{Path: ps.Declared.Path, Span: p.Span}
	}
	return found, true
}

func fileUsage(snapshot *workspace.Snapshot, path string, _ int) (usage, bool) {
	own := paths.Target{Path: path}
	return usage{own, referencesTo(snapshot, path, own)}, true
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
func referencesTo(snapshot *workspace.Snapshot, around string, target paths.Target) (found []paths.Target) {
	view := snapshot.View
	pages := xref.PagesAround(snapshot, around)
	addLoose := func(paths []xref.LoosePath) {
		for _, loose := range paths {
			if target.Span.Empty() && view.Real(loose.To) == view.Real(target.Path) {
				found = append(found, loose.Target)
			}
		}
	}
	for _, path := range xref.OthersAround(snapshot, around, pages) {
		addLoose(xref.PathsOutside(snapshot, path))
	}
	for _, p := range pages {
		addLoose(p.LoosePaths())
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
	}
	return found
}
