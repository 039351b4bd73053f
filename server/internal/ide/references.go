package ide

import (
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
)

// References returns the places that refer to the skill, parameter, heading or
// file at an offset. Where nothing is under the cursor, a bundled file stands
// for itself. With declared, the thing itself comes first.
func References(snapshot *workspace.Snapshot, path string, offset int, declared bool) []paths.Target {
	found, ok := find(snapshot, path, offset, func(f features) []finder[usage] { return f.references })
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
	if p, ok := pageAt(snapshot, path); ok {
		if target, ok := p.targetAt(offset); ok {
			return usage{target, referencesTo(snapshot, path, target)}, true
		}
	}
	return found, false
}

func skillUsage(snapshot *workspace.Snapshot, path string, offset int) (found usage, ok bool) {
	s, _, ok := skillAt(snapshot, path, offset)
	if !ok {
		return found, false
	}
	for _, m := range mentionsOf(snapshot, s) {
		found.uses = append(found.uses, m.Target)
	}
	for _, other := range snapshot.Around(s.Path).Subjects() {
		for _, p := range partPaths(snapshot, other) {
			if target := snapshot.View.Real(p.target); target == snapshot.View.Real(namedPath(s)) || target == snapshot.View.Real(s.Path) {
				found.uses = append(found.uses, p.Target)
			}
		}
	}
	found.own = declaration(snapshot, s.Path)
	return found, true
}

// pathUsage answers for a path in a part that leads to a file.
func pathUsage(snapshot *workspace.Snapshot, path string, offset int) (usage, bool) {
	m, ok := partMentionAt(snapshot, path, offset)
	if !ok || m.path == "" || !snapshot.View.IsFile(m.path) {
		return usage{}, false
	}
	own := paths.Target{Path: m.path}
	return usage{own, referencesTo(snapshot, path, own)}, true
}

func parameterUsage(snapshot *workspace.Snapshot, path string, offset int) (found usage, ok bool) {
	ps, at, ok := parameterAt(snapshot, path, offset)
	if !ok {
		return found, false
	}
	for _, u := range ps.usesOf(at.name) {
		found.uses = append(found.uses, u.Target)
	}
	if p, ok := ps.named(at.name); ok {
		found.own = paths.Target{Path: ps.declared.Path, Span: p.Span}
	}
	return found, true
}

func fileUsage(snapshot *workspace.Snapshot, path string, _ int) (usage, bool) {
	own := paths.Target{Path: path}
	return usage{own, referencesTo(snapshot, path, own)}, true
}

// targetAt returns what the reference at an offset leads to, or the heading there.
func (p page) targetAt(offset int) (paths.Target, bool) {
	if ref, ok := p.referenceAt(offset); ok {
		target, ok := p.follow(ref)
		if ref.Path != "" && offset <= ref.Span.End {
			target.Span = text.Span{}
		}
		return target, ok
	}
	if _, mentioned := mentionAt(p.snapshot, p.path, offset); !mentioned {
		for _, h := range p.doc.Body().Headings() {
			if h.Span.Touches(offset) {
				return paths.Target{Path: p.path, Span: h.Span}, true
			}
		}
	}
	return paths.Target{}, false
}

// referencesTo finds the references to a heading or, without a span, to a file.
func referencesTo(snapshot *workspace.Snapshot, around string, target paths.Target) (found []paths.Target) {
	view := snapshot.View
	pages := pagesAround(snapshot, around)
	addLoose := func(paths []loosePath) {
		for _, loose := range paths {
			if target.Span.Empty() && view.Real(loose.target) == view.Real(target.Path) {
				found = append(found, loose.Target)
			}
		}
	}
	for _, path := range othersAround(snapshot, around, pages) {
		addLoose(pathsOutside(snapshot, path))
	}
	for _, p := range pages {
		addLoose(p.loosePaths())
		for _, ref := range p.references() {
			switch to, ok := p.follow(ref); {
			case !ok || ref.Label || view.Real(to.Path) != view.Real(target.Path):
			case target.Span.Empty() && ref.Path != "":
				found = append(found, paths.Target{Path: p.path, Span: ref.Span})
			case !target.Span.Empty() && to.Span == target.Span:
				found = append(found, paths.Target{Path: p.path, Span: ref.AnchorSpan})
			}
		}
	}
	return found
}
