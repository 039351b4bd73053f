package server

import (
	"go.lsp.dev/protocol"

	"skillsp/internal/ide"
)

func hover(st *state, params *protocol.HoverParams) (*protocol.Hover, error) {
	path, offset, ok := st.cursor(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	tip, ok := ide.Hover(st.snapshot, path, offset)
	if !ok {
		return nil, nil
	}
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: st.can.markup, Value: tip.Markdown},
		Range:    new(st.mapper(path).rangeOf(tip.Span)),
	}, nil
}
