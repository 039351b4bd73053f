package server

import (
	"context"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"skillsp/internal/text"
	"skillsp/internal/workspace"
)

// abilities is what the client said that it can do.
type abilities struct {
	encoding        protocol.PositionEncodingKind
	unit            text.Unit
	markup          protocol.MarkupKind
	configuration   bool
	refreshLenses   bool
	showDocument    bool
	documentChanges bool
	operations      []protocol.ResourceOperationKind
}

func abilitiesOf(c protocol.ClientCapabilities) abilities {
	ws, doc := orZero(c.Workspace), orZero(c.TextDocument)
	edit := orZero(ws.WorkspaceEdit)
	can := abilities{
		encoding: protocol.PositionEncodingKindUTF16, unit: text.UTF16, markup: protocol.MarkupKindMarkdown,
		configuration:   orZero(ws.Configuration),
		refreshLenses:   orZero(orZero(ws.CodeLens).RefreshSupport),
		documentChanges: orZero(edit.DocumentChanges) || len(edit.ResourceOperations) > 0,
		showDocument:    orZero(orZero(c.Window).ShowDocument).Support,
		operations:      edit.ResourceOperations,
	}
	if slices.Contains(orZero(c.General).PositionEncodings, protocol.PositionEncodingKindUTF8) {
		can.encoding, can.unit = protocol.PositionEncodingKindUTF8, text.Bytes
	}
	if formats := orZero(doc.Hover).ContentFormat; len(formats) > 0 && !slices.Contains(formats, can.markup) {
		can.markup = protocol.MarkupKindPlainText
	}
	return can
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

func (s *server) initialize(_ context.Context, r *jsonrpc2.Request) (any, error) {
	if s.current.Load() != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	}
	params, err := decode[protocol.InitializeParams](r)
	if err != nil {
		return nil, err
	}
	st := &state{can: abilitiesOf(params.Capabilities), open: map[string]document{}, roots: rootsOf(params)}
	st.initial = s.readSettings(params.InitializationOptions, settings{})
	st.settings = st.initial
	st.snapshot = workspace.New(s.options(st))
	s.current.Store(st)

	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.version)},
		Capabilities: capabilities(st.can),
	}, nil
}

func capabilities(can abilities) protocol.ServerCapabilities {
	return protocol.ServerCapabilities{
		PositionEncoding: can.encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
		},
		Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
			Supported: new(true), ChangeNotifications: protocol.Boolean(true),
		}},
		HoverProvider:          protocol.Boolean(true),
		DefinitionProvider:     protocol.Boolean(true),
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{explainCommand}},
		CodeLensProvider:       &protocol.CodeLensOptions{},
		CodeActionProvider:     &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAllKind}},
	}
}

func (s *server) initialized(*protocol.InitializedParams) error {
	s.pullSettings()
	return nil
}

func (s *server) shutdown(context.Context, *jsonrpc2.Request) (any, error) {
	s.stopping.Store(true)
	s.requests.Wait()
	return nil, nil
}
