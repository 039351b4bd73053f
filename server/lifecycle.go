package server

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"skillsp/internal/workspace"
)

func (s *server) initialize(_ context.Context, r *jsonrpc2.Request) (any, error) {
	if s.current.Load() != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	}
	params, err := decode[protocol.InitializeParams](r)
	if err != nil {
		return nil, err
	}
	st := &state{can: abilitiesOf(params.Capabilities), open: map[string]document{}, roots: rootsOf(params)}
	st.initial = s.readSettings(params.InitializationOptions, settings{InlayHints: true})
	st.settings = st.initial
	st.snapshot = workspace.New(s.options(st))
	s.current.Store(st)

	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.version)},
		Capabilities: capabilities(st.can),
	}, nil
}

func (s *server) initialized(*protocol.InitializedParams) error {
	s.pullSettings()
	s.changed.raise()
	return nil
}

func (s *server) shutdown(context.Context, *jsonrpc2.Request) (any, error) {
	s.stopping.Store(true)
	s.requests.Wait()
	return nil, nil
}
