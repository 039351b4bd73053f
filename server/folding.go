package server

import "go.lsp.dev/protocol"

func foldingRange(*state, *protocol.FoldingRangeParams) (any, error) { return nil, nil }
