package server

import "go.lsp.dev/protocol"

func documentSymbol(*state, *protocol.DocumentSymbolParams) (any, error) { return nil, nil }

func workspaceSymbol(*state, *protocol.WorkspaceSymbolParams) (any, error) { return nil, nil }
