package ide

import (
	"skillsp/analysis"
	"skillsp/internal/skill"
	"skillsp/internal/workspace"
)

// Definition returns the file, heading, skill or parameter that is meant at an offset.
func Definition(snapshot *workspace.Snapshot, path string, offset int) (analysis.Target, bool) {
	if p, ok := pageAt(snapshot, path); ok {
		if ref, ok := p.referenceAt(offset); ok {
			return p.follow(ref)
		}
	}
	if m, ok := mentionAt(snapshot, path, offset); ok {
		return declaration(snapshot, m.winner.Path), snapshot.View.IsFile(m.winner.Path)
	}
	if ps, u, ok := parameterAt(snapshot, path, offset); ok {
		p, ok := ps.named(u.name)
		return analysis.Target{Path: ps.declared.Path, Span: p.Span}, ok
	}
	return analysis.Target{}, false
}

// declaration returns where a skill file gives its name.
func declaration(snapshot *workspace.Snapshot, path string) analysis.Target {
	return analysis.Target{Path: path, Span: skill.Of(snapshot.View.Read(path)).ValueSpan("name")}
}
