package server

import "go.lsp.dev/protocol"

func inlayHint(*state, *protocol.InlayHintParams) (any, error) { return nil, nil }
