package server

import "go.lsp.dev/protocol"

func completion(*state, *protocol.CompletionParams) (any, error) { return nil, nil }

var completionTriggers = []string{"/"}
