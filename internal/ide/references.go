package ide

import (
	"slices"

	"skillsp/analysis"
	"skillsp/internal/text"
	"skillsp/internal/workspace"
)

// References returns the places that refer to the skill, parameter, heading or
// file at an offset. Where nothing is under the cursor, a bundled file stands
// for itself. With declared, the thing itself comes first.
func References(snapshot *workspace.Snapshot, path string, offset int, declared bool) []analysis.Target {
	own, uses, ok := usesAt(snapshot, path, offset)
	if !ok {
		return nil
	}
	uses = slices.DeleteFunc(uses, func(u analysis.Target) bool { return u.Path == own.Path && u.Span.Overlaps(own.Span) })
	if declared && own.Path != "" {
		uses = slices.Insert(uses, 0, own)
	}
	return uses
}

func usesAt(snapshot *workspace.Snapshot, path string, offset int) (own analysis.Target, uses []analysis.Target, ok bool) {
	if p, ok := pageAt(snapshot, path); ok {
		if target, ok := p.targetAt(offset); ok {
			return target, referencesTo(snapshot, path, target), true
		}
	}
	if s, _, ok := skillAt(snapshot, path, offset); ok {
		for _, m := range mentionsOf(snapshot, s) {
			uses = append(uses, m.Target)
		}
		return declaration(snapshot, s.Path), uses, true
	}
	if ps, at, ok := parameterAt(snapshot, path, offset); ok {
		for _, u := range ps.usesOf(at.name) {
			uses = append(uses, u.Target)
		}
		if p, ok := ps.named(at.name); ok {
			own = analysis.Target{Path: ps.declared.Path, Span: p.Span}
		}
		return own, uses, true
	}
	if owner, ok := snapshot.Owner(path); ok && owner.Path != path {
		own = analysis.Target{Path: path}
		return own, referencesTo(snapshot, path, own), true
	}
	return own, nil, false
}

// targetAt returns what the reference at an offset leads to, or the heading there.
func (p page) targetAt(offset int) (analysis.Target, bool) {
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
				return analysis.Target{Path: p.path, Span: h.Span}, true
			}
		}
	}
	return analysis.Target{}, false
}

// referencesTo finds the references to a heading or, without a span, to a file.
func referencesTo(snapshot *workspace.Snapshot, around string, target analysis.Target) (found []analysis.Target) {
	view := snapshot.View
	for _, p := range pagesAround(snapshot, around) {
		for _, ref := range p.references() {
			switch to, ok := p.follow(ref); {
			case !ok || ref.Label || view.Real(to.Path) != view.Real(target.Path):
			case target.Span.Empty() && ref.Path != "":
				found = append(found, analysis.Target{Path: p.path, Span: ref.Span})
			case !target.Span.Empty() && to.Span == target.Span:
				found = append(found, analysis.Target{Path: p.path, Span: ref.AnchorSpan})
			}
		}
	}
	return found
}
