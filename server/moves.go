package server

import "go.lsp.dev/protocol"

func willRenameFiles(*state, *protocol.RenameFilesParams) (any, error) { return nil, nil }
