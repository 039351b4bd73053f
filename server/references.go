package server

import (
	"context"

	"go.lsp.dev/protocol"

	"skillsp/server/internal/navigate"
)

func references(ctx context.Context, st *state, params *protocol.ReferenceParams) (locations []protocol.Location, _ error) {
	if path, offset, ok := st.cursor(params.TextDocumentPositionParams); ok {
		for _, target := range navigate.References(ctx, st.snapshot, path, offset, params.Context.IncludeDeclaration) {
			locations = append(locations, st.location(target.Path, target.Span))
		}
	}
	return locations, nil
}
