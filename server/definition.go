package server

import (
	"go.lsp.dev/protocol"

	"skillsp/server/internal/navigate"
)

func definition(st *state, params *protocol.DefinitionParams) ([]protocol.Location, error) {
	path, offset, ok := st.cursor(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	target, ok := navigate.Definition(st.snapshot, path, offset)
	if !ok {
		return nil, nil
	}
	return []protocol.Location{st.location(target.Path, target.Span)}, nil
}
