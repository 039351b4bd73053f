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
	p, ok := pageAt(snapshot, path)
	if !ok {
		return Tip{}, false
	}
	for _, explain := range []func(page, int) (Tip, bool){runtimesTip, fieldTip, tagTip} {
		if tip, ok := explain(p, offset); ok {
			return tip, true
		}
	}
	return Tip{}, false
}
