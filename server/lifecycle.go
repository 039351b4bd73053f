package server

import (
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/process"
)

func (s *server) initialize(_ context.Context, r *jsonrpc2.Request) (any, error) {
	if s.current.Load() != nil {
		return nil, rpcError(jsonrpc2.InvalidRequest, message.New("the server is already initialized"))
	}
	params, err := decode[protocol.InitializeParams](r)
	if err != nil {
		return nil, err
	}
	st := &state{can: clientFeaturesOf(params.Capabilities), open: map[string]document{}, roots: rootsOf(params)}
	st.initial = s.readSettings(params.InitializationOptions, settings{InlayHints: true})
	st.settings = st.initial
	st.snapshot = workspace.New(s.options(st))
	s.current.Store(st)
	process.OnEnd(s.life, orZero(params.ProcessID), s.exit)

	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.version)},
		Capabilities: capabilities(st.can),
	}, nil
}

func (s *server) initialized(*protocol.InitializedParams) error {
	s.pullSettings()
	s.rediagnose.raise()
	return nil
}

func (s *server) shutdown(context.Context, *jsonrpc2.Request) (any, error) {
	s.stopping.Store(true)
	s.stop()
	s.requests.Wait()
	return nil, nil
}

// client is the editor. Shutdown waits for the requests under way, so none of
// them may go on waiting for the editor.
type client struct {
	protocol.Client
	server *server
}

func (c client) ApplyEdit(_ context.Context, params *protocol.ApplyWorkspaceEditParams) (*protocol.ApplyWorkspaceEditResult, error) {
	result, err := c.Client.ApplyEdit(c.server.serving, params)
	if errors.Is(err, context.Canceled) {
		err = protocol.ErrRequestCancelled
	}
	return result, err
}
