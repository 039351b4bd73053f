package ide

import (
	"skillsp/analysis"
	"skillsp/internal/workspace"
)

// Definition returns the file or heading to which the reference at an offset leads.
func Definition(snapshot *workspace.Snapshot, path string, offset int) (analysis.Target, bool) {
	p, ok := pageAt(snapshot, path)
	if !ok {
		return analysis.Target{}, false
	}
	ref, ok := p.referenceAt(offset)
	if !ok {
		return analysis.Target{}, false
	}
	target, ok := analysis.Follow(p.owner, p.path, ref)
	// Editors cannot open a folder as a document.
	return target, ok && snapshot.View.IsFile(target.Path)
}
