package ide

import (
	"skillsp/internal/text"
	"skillsp/internal/workspace"
)

// Tip explains a span. Text from a skill stands in it only as code.
type Tip struct {
	Span     text.Span
	Markdown string
}

// Hover explains what stands at an offset.
func Hover(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	if m, ok := mentionAt(snapshot, path, offset); ok {
		return Tip{m.Span, aboutSkill(snapshot.Site(path), m.winner)}, true
	}
	if p, ok := pageAt(snapshot, path); ok {
		for _, explain := range []func(page, int) (Tip, bool){runtimesTip, globTip, fileTip, fieldTip, tagTip, variableTip} {
			if tip, ok := explain(p, offset); ok {
				return tip, true
			}
		}
	}
	return parameterTip(snapshot, path, offset)
}
