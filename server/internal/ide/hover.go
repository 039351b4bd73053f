package ide

import (
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
)

// Tip explains a span. Text from a skill stands in it only as code.
type Tip struct {
	Span     text.Span
	Markdown string
}

// Hover explains what stands at an offset.
func Hover(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	return find(snapshot, path, offset, func(f features) []finder[Tip] { return f.hover })
}

func mentionTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	if m, ok := mentionAt(snapshot, path, offset); ok {
		return Tip{m.Span, aboutSkill(snapshot.Site(path), m.winner)}, true
	}
	return Tip{}, false
}

func pageTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	if p, ok := pageAt(snapshot, path); ok {
		for _, explain := range []func(page, int) (Tip, bool){runtimesTip, globTip, fileTip, fieldTip, tagTip, variableTip} {
			if tip, ok := explain(p, offset); ok {
				return tip, true
			}
		}
	}
	return Tip{}, false
}
