package server

import (
	"go.lsp.dev/protocol"

	"skillsp/server/internal/views"
)

func inlayHint(st *state, params *protocol.InlayHintParams) (hints []protocol.InlayHint, _ error) {
	path, ok := pathOf(params.TextDocument.URI)
	if !ok || !st.settings.InlayHints {
		return nil, nil
	}
	m := st.requestMapper(path)
	for _, hint := range views.Hints(st.snapshot, path, m.span(params.Range)) {
		hints = append(hints, protocol.InlayHint{Position: m.position(hint.Offset), Label: protocol.String(hint.Label), PaddingLeft: new(true)})
	}
	return hints, nil
}
