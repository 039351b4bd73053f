package server

import (
	"go.lsp.dev/protocol"

	"skillsp/server/internal/views"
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
	lensesOf := views.Lenses
	if st.can.refreshLenses && st.isPending(path) {
		lensesOf = views.PendingLenses
	}
	var lenses []protocol.CodeLens
	for _, lens := range lensesOf(st.snapshot, path) {
		command := protocol.Command{Title: lens.Title, Command: explainCommand, Arguments: []protocol.LSPAny{file}}
		if lens.Request != "" {
			argument, err := protocol.Marshal(matchRequest{lens.Request, params.TextDocument.URI, true})
			if err != nil {
				return nil, err
			}
			command.Command = matchCommand
			command.Arguments = []protocol.LSPAny{argument}
		}
		lenses = append(lenses, protocol.CodeLens{Range: st.mapper(path).rangeOf(lens.Span), Command: command})
	}
	return lenses, nil
}
