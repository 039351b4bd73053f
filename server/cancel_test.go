package server

import (
	"context"
	"errors"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"golang.org/x/tools/txtar"
)

func (e *editor) expectCancelled(method string, err error) {
	if answer, ok := errors.AsType[*jsonrpc2.Error](err); !ok || answer.Code != jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled) {
		e.fail("%s: got %v, want the error RequestCancelled", method, err)
	}
}

func TestCancellingEndsTheContextOfARunningRequest(t *testing.T) {
	ids, started := make(chan int64, 1), make(chan struct{})
	e := newEditor(t, &txtar.Archive{}, "utf-16", func(s *server) {
		endless := cancellable(s, func(ctx context.Context, _ *state, _ *object) (string, error) {
			close(started)
			<-ctx.Done()
			return "half a result", nil
		})
		s.routes["test/endless"] = func(ctx context.Context, r *jsonrpc2.Request) (any, error) {
			id, _ := r.ID().Number()
			ids <- id
			return endless(ctx, r)
		}
	})
	e.MarkInitialize("{}")
	answered := make(chan error)
	go func() { answered <- e.try("test/endless", object{}, nil) }()
	<-started
	e.notify("$/cancelRequest", object{"id": <-ids})
	e.expectCancelled("test/endless", <-answered)
	e.quit()
}

// holdUntilCancelled makes each request for a method wait until a cancellation has arrived, and sends its ID.
func holdUntilCancelled(s *server, method string, ids chan<- int64) {
	cancelled := make(chan struct{})
	answer, cancel := s.routes[method], s.routes["$/cancelRequest"]
	s.routes[method] = func(ctx context.Context, r *jsonrpc2.Request) (any, error) {
		// A request waits for the first diagnostics of each open file.
		held := milestone{cancelled, func() {}}
		st := *s.current.Load()
		st.open = map[string]document{"held": {published: held, checked: held, movedAway: true}}
		s.current.Store(&st)
		id, _ := r.ID().Number()
		ids <- id
		return answer(ctx, r)
	}
	s.routes["$/cancelRequest"] = func(ctx context.Context, r *jsonrpc2.Request) (any, error) {
		defer close(cancelled)
		return cancel(ctx, r)
	}
}

func TestRequestsOverTheWorkspaceCanBeCancelled(t *testing.T) {
	for _, method := range []string{
		"textDocument/references", "textDocument/prepareRename", "textDocument/rename", "textDocument/codeAction",
		"workspace/willRenameFiles", "workspace/symbol", "skillsp/skills", "skillsp/tree", "skillsp/tests", "skillsp/summary",
	} {
		ids, answered := make(chan int64, 1), make(chan error)
		e := newEditor(t, &txtar.Archive{}, "utf-16", func(s *server) { holdUntilCancelled(s, method, ids) })
		e.MarkInitialize("{}")
		go func() { answered <- e.try(method, object{}, nil) }()
		e.notify("$/cancelRequest", object{"id": <-ids})
		e.expectCancelled(method, <-answered)
		e.quit()
	}
}
