package server

import (
	"context"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"skillsp/internal/message"
)

// cancellable is like request, but the handler's context ends when the editor cancels the request. The answer is
// then an error, since the handler may have stopped with half a result.
func cancellable[P, R any](s *server, handle func(context.Context, *state, *P) (R, error)) route {
	return withContext(s, func(ctx context.Context, st *state, params *P) (result R, err error) {
		if ctx.Err() == nil {
			result, err = handle(ctx, st, params)
		}
		if ctx.Err() != nil {
			var none R
			return none, rpcError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), message.New("the request was cancelled"))
		}
		return result, err
	})
}

// skippable is like cancellable, for a handler that cannot stop halfway. Most of its work is cached, and other
// requests may be waiting for it. A request that is cancelled before its turn does none.
func skippable[P, R any](s *server, handle func(*state, *P) (R, error)) route {
	return cancellable(s, func(_ context.Context, st *state, params *P) (R, error) { return handle(st, params) })
}

// interruptible routes to a handler that has a useful answer even if it stops early. Its context also ends at shutdown.
func interruptible[P, R any](s *server, handle func(context.Context, *state, *P) (R, error)) route {
	return withContext(s, func(ctx context.Context, st *state, params *P) (R, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(s.serving, cancel)()
		return handle(ctx, st, params)
	})
}

// withContext is like request, with a context that $/cancelRequest ends.
func withContext[P, R any](s *server, handle func(context.Context, *state, *P) (R, error)) route {
	return func(ctx context.Context, r *jsonrpc2.Request) (any, error) {
		running, cancel := context.WithCancel(s.life)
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
