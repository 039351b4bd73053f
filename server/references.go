package server

import "go.lsp.dev/protocol"

func references(*state, *protocol.ReferenceParams) (any, error) { return nil, nil }
