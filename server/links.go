package server

import "go.lsp.dev/protocol"

func documentLink(*state, *protocol.DocumentLinkParams) (any, error) { return nil, nil }
