package server

import (
	"context"
	"fmt"

	"go.lsp.dev/jsonrpc2"
)

// cancellable routes to a slow handler, whose context ends when the editor
// cancels the request or shuts down. Other requests end too soon to gain by it.
func cancellable[P, R any](s *server, handle func(context.Context, *state, *P) (R, error)) route {
	return func(ctx context.Context, r *jsonrpc2.Request) (any, error) {
		running, cancel := context.WithCancel(s.serving)
		defer cancel()
		id := fmt.Sprint(r.ID())
		s.cancels.Store(id, cancel)
		defer s.cancels.Delete(id)
		return request(s, func(st *state, params *P) (R, error) { return handle(running, st, params) })(ctx, r)
	}
}

type cancelParams struct {
	ID any `json:"id"`
}

func (s *server) cancelRequest(params *cancelParams) error {
	id := params.ID
	if number, ok := id.(float64); ok {
		id = int64(number)
	}
	if cancel, ok := s.cancels.Load(fmt.Sprint(id)); ok {
		cancel.(context.CancelFunc)()
	}
	return nil
}
