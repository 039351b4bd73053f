package server

import (
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"skillsp/analysis/explain"
	"skillsp/internal/message"
	"skillsp/server/plaintext"
)

const explainCommand = name + ".explain"

// explanation returns the text that the explain command prints for a file.
func explanation(st *state, params *protocol.TextDocumentIdentifier) (string, error) {
	path, _ := pathOf(params.URI)
	explanations := explain.Path(st.snapshot, path)
	if path == "" || len(explanations) == 0 {
		return "", rpcError(jsonrpc2.InvalidParams, message.New("this file does not belong to a skill"))
	}
	return plaintext.Explanations(explanations), nil
}

func (s *server) explain(st *state, file *protocol.TextDocumentIdentifier) (string, error) {
	content, err := explanation(st, file)
	if err == nil {
		go s.present(st, content)
	}
	return content, err
}
