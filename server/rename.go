package server

import "go.lsp.dev/protocol"

func prepareRename(*state, *protocol.PrepareRenameParams) (any, error) { return nil, nil }

func rename(*state, *protocol.RenameParams) (any, error) { return nil, nil }
