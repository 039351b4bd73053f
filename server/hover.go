package server

import (
	"go.lsp.dev/protocol"

	"skillsp/server/internal/describe"
	"skillsp/server/internal/views"
)

func hover(st *state, params *protocol.HoverParams) (*protocol.Hover, error) {
	path, offset, ok := st.cursor(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	if st.isPending(path) && st.snapshot.NeedsManyReads(path) {
		return &protocol.Hover{Contents: markup(st.can.hoverMarkup, views.Pending.String())}, nil
	}
	tip, ok := views.Hover(st.snapshot, path, offset)
	if !ok {
		return nil, nil
	}
	return &protocol.Hover{
		Contents: markup(st.can.hoverMarkup, tip.Markdown),
		Range:    new(st.mapper(path).rangeOf(tip.Span)),
	}, nil
}

// markup writes a text in the kind that the client reads.
func markup(kind protocol.MarkupKind, markdown string) *protocol.MarkupContent {
	if kind == protocol.MarkupKindPlainText {
		markdown = describe.Plain(markdown)
	}
	return &protocol.MarkupContent{Kind: kind, Value: markdown}
}
