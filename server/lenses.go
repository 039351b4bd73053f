package server

import (
	"go.lsp.dev/protocol"

	"skillsp/internal/ide"
)

func codeLens(st *state, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	path, ok := pathOf(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	file, err := protocol.Marshal(params.TextDocument)
	if err != nil {
		return nil, err
	}
	var lenses []protocol.CodeLens
	for _, lens := range ide.Lenses(st.snapshot, path) {
		command := protocol.Command{Title: lens.Title, Command: explainCommand, Arguments: []protocol.LSPAny{file}}
		lenses = append(lenses, protocol.CodeLens{Range: st.mapper(path).rangeOf(lens.Span), Command: command})
	}
	return lenses, nil
}
