package server

import (
	"context"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
)

// route answers one method. The protocol library's own server is not used: it
// reorders edits, and ends the connection on an invalid notification.
type route func(context.Context, *jsonrpc2.Request) (any, error)

func (s *server) routing() map[string]route {
	return map[string]route{
		"initialize":  s.initialize,
		"initialized": notification(s.initialized),
		"shutdown":    s.shutdown,

		"$/cancelRequest": notification(s.cancelRequest),

		"textDocument/didOpen":   notification(s.didOpen),
		"textDocument/didChange": notification(s.didChange),
		"textDocument/didSave":   notification(s.didSave),
		"textDocument/didClose":  notification(s.didClose),

		"workspace/didChangeConfiguration":    notification(s.didChangeConfiguration),
		"workspace/didChangeWorkspaceFolders": notification(s.didChangeWorkspaceFolders),
		"workspace/didChangeWatchedFiles":     notification(s.didChangeWatchedFiles),
		"workspace/didRenameFiles":            notification(s.didRenameFiles),

		"textDocument/hover":          skippable(s, hover),
		"textDocument/definition":     skippable(s, definition),
		"textDocument/codeLens":       skippable(s, codeLens),
		"textDocument/codeAction":     cancellable(s, s.codeAction),
		"textDocument/completion":     skippable(s, completion),
		"textDocument/signatureHelp":  skippable(s, signatureHelp),
		"textDocument/references":     cancellable(s, references),
		"textDocument/prepareRename":  skippable(s, prepareRename),
		"textDocument/rename":         cancellable(s, s.rename),
		"workspace/willRenameFiles":   cancellable(s, s.followMoves),
		"textDocument/documentSymbol": request(s, documentSymbol),
		"workspace/symbol":            cancellable(s, workspaceSymbol),
		"textDocument/documentLink":   skippable(s, documentLink),
		"textDocument/foldingRange":   request(s, foldingRange),
		"textDocument/inlayHint":      skippable(s, inlayHint),

		"workspace/executeCommand": request(s, s.executeCommand),
		"skillsp/explain":          skippable(s, explanation),
		"skillsp/summary":          skippable(s, summary),
		"skillsp/explainPage":      skippable(s, explainPage),
		"skillsp/summaryPage":      skippable(s, summaryPage),
		"skillsp/auditPage":        skippable(s, auditPage),
		"skillsp/installed":        skippable(s, s.installedText),
		"skillsp/installedPage":    skippable(s, s.installedPage),
		"skillsp/plugins":          skippable(s, plugins),
		"skillsp/status":           skippable(s, status),
		"skillsp/tests":            skippable(s, tests),
		"skillsp/runTests":         interruptible(s, s.runTests),
		"skillsp/checkNew":         request(s, checkNew),
		"skillsp/skills":           skippable(s, skills),
		"skillsp/tree":             skippable(s, skillTree),
	}
}

// handle takes every message, in the order of arrival.
func (s *server) handle(ctx context.Context, r *jsonrpc2.Request) (result any, err error) {
	method, isCall := r.Method(), r.IsCall()
	if bug := s.guard(message.Verbatim(method), func() { result, err = s.dispatch(ctx, r) }); bug != nil {
		result, err = nil, bug
	}
	if isCall {
		return result, err
	}
	// An error from a notification would end the connection.
	if err != nil && !strings.HasPrefix(method, "$/") {
		s.log(message.New("%s: %s", method, err))
	}
	return nil, nil
}

func (s *server) dispatch(ctx context.Context, r *jsonrpc2.Request) (any, error) {
	answer, known := s.routes[r.Method()]
	switch {
	case r.Method() == "exit":
		s.exit()
		return nil, nil
	case s.stopping.Load():
		return nil, rpcError(jsonrpc2.InvalidRequest, message.New("the server has shut down"))
	case s.current.Load() == nil && r.Method() != "initialize":
		return nil, rpcError(jsonrpc2.ServerNotInitialized, message.New("initialize must come first"))
	case !known:
		return nil, rpcError(jsonrpc2.MethodNotFound, message.New("skillsp has no method %q", r.Method()))
	case r.IsCall() && s.current.Load().isLeftUnanswered(r):
		return nil, nil
	default:
		return answer(ctx, r)
	}
}

// isLeftUnanswered reports whether a request is for a tab that its file has left behind, where any answer would be
// wrong, or for a script, which has a language server of its own.
func (st *state) isLeftUnanswered(r *jsonrpc2.Request) bool {
	if !strings.HasPrefix(r.Method(), "textDocument/") {
		return false
	}
	params, err := decode[protocol.DocumentSymbolParams](r) // it has only what all of them have
	if err != nil {
		return false
	}
	path, ok := pathOf(params.TextDocument.URI)
	return ok && (st.open[path].isGone() || workspace.IsScript(st.snapshot.View, path))
}

// notification routes to a handler that ends before the next message is read.
// It must not wait for an answer from the client.
func notification[P any](handle func(*P) error) route {
	return func(_ context.Context, r *jsonrpc2.Request) (any, error) {
		params, err := decode[P](r)
		if err != nil {
			return nil, err
		}
		return nil, handle(params)
	}
}

// request routes to a handler that runs concurrently with later messages, on the state
// in which the request arrived.
func request[P, R any](s *server, handle func(*state, *P) (R, error)) route {
	return func(ctx context.Context, r *jsonrpc2.Request) (any, error) {
		params, err := decode[P](r)
		if err != nil {
			return nil, err
		}
		st := s.current.Load()
		s.requests.Add(1)
		defer s.requests.Done()
		defer s.watcher.Refresh()
		jsonrpc2.Async(ctx)
		st.awaitFirstDiagnostics()
		return handle(st, params)
	}
}

func decode[P any](r *jsonrpc2.Request) (*P, error) {
	params := new(P)
	if len(r.Params()) == 0 {
		return params, nil
	}
	// Decoded values may point into their input, which the library reuses.
	if err := protocol.Unmarshal(append([]byte(nil), r.Params()...), params); err != nil {
		return nil, rpcError(jsonrpc2.InvalidParams, message.New("bad parameters: %s", err))
	}
	return params, nil
}

// rpcError returns an error of the protocol.
func rpcError(code jsonrpc2.Code, m message.Message) error {
	return jsonrpc2.NewError(code, m.String())
}

// refusal is the error of a valid request that cannot be carried out. The editor shows it.
func refusal(m message.Message) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), inert(m.String()))
}
