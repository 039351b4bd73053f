package server

import (
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"skillsp/internal/message"
)

// command runs with the one argument that each command takes.
type command func(s *server, st *state, argument []byte) (any, error)

var commands = map[string]command{
	auditCommand:   taking((*server).audit),
	explainCommand: taking((*server).explain),
	matchCommand:   taking((*server).match),
	newCommand:     taking((*server).create),
	applyCommand:   taking((*server).apply),
	fixRuleCommand: taking((*server).fixRule),
	changeCommand:  taking((*server).carryOut),
}

func commandNames() []string { return slices.Sorted(maps.Keys(commands)) }

func taking[A, R any](run func(*server, *state, *A) (R, error)) command {
	return func(s *server, st *state, raw []byte) (any, error) {
		argument := new(A)
		if err := protocol.Unmarshal(raw, argument); err != nil {
			return nil, rpcError(jsonrpc2.InvalidParams, message.New("bad argument: %s", err))
		}
		return run(s, st, argument)
	}
}

func (s *server) executeCommand(st *state, params *protocol.ExecuteCommandParams) (any, error) {
	run, known := commands[params.Command]
	if !known || len(params.Arguments) == 0 {
		return nil, rpcError(jsonrpc2.InvalidParams, message.New("the commands are %s, and each takes one argument", message.And(commandNames())))
	}
	return run(s, st, params.Arguments[0])
}
