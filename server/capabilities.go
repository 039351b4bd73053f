package server

import (
	"slices"

	"go.lsp.dev/protocol"

	"skillsp/internal/text"
)

// clientFeatures is what the client said that it can do.
type clientFeatures struct {
	encoding protocol.PositionEncodingKind
	unit     text.Unit

	hoverMarkup, completionMarkup, signatureMarkup protocol.MarkupKind

	snippets, nestedSymbols, actionLiterals, prepareRename bool
	configuration, showDocument, progress                  bool
	refreshLenses, refreshHints, views, watch              bool
	labelOffsets                                           bool // of a signature's parameters

	suggestCommand protocol.Command

	applyEdit       bool
	documentChanges bool
	annotations     bool
	operations      []protocol.ResourceOperationKind
}

func clientFeaturesOf(c protocol.ClientCapabilities) clientFeatures {
	ws := orZero(c.Workspace)
	doc := orZero(c.TextDocument)
	window := orZero(c.Window)
	edit := orZero(ws.WorkspaceEdit)
	item := orZero(orZero(doc.Completion).CompletionItem)
	signature := orZero(orZero(doc.SignatureHelp).SignatureInformation)
	watching := orZero(ws.DidChangeWatchedFiles)
	can := clientFeatures{
		encoding: protocol.PositionEncodingKindUTF16, unit: text.UTF16,
		hoverMarkup:      markupOf(orZero(doc.Hover).ContentFormat),
		completionMarkup: markupOf(item.DocumentationFormat),
		signatureMarkup:  markupOf(signature.DocumentationFormat),
		labelOffsets:     orZero(orZero(signature.ParameterInformation).LabelOffsetSupport),
		snippets:         orZero(item.SnippetSupport),
		nestedSymbols:    orZero(orZero(doc.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		actionLiterals:   orZero(doc.CodeAction).CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		prepareRename:    orZero(orZero(doc.Rename).PrepareSupport),
		configuration:    orZero(ws.Configuration),
		showDocument:     orZero(window.ShowDocument).Support,
		progress:         orZero(window.WorkDoneProgress),
		refreshLenses:    orZero(orZero(ws.CodeLens).RefreshSupport),
		refreshHints:     orZero(orZero(ws.InlayHint).RefreshSupport),
		views:            section(c.Experimental) != nil,
		suggestCommand:   suggestCommandOf(c.Experimental),
		// Helix offers to watch, without relative patterns, and then reports only its own writes.
		watch:           orZero(watching.DynamicRegistration) && orZero(watching.RelativePatternSupport),
		applyEdit:       orZero(ws.ApplyEdit),
		documentChanges: orZero(edit.DocumentChanges) || len(edit.ResourceOperations) > 0,
		operations:      edit.ResourceOperations,
		annotations:     edit.ChangeAnnotationSupport != nil,
	}
	if slices.Contains(orZero(c.General).PositionEncodings, protocol.PositionEncodingKindUTF8) {
		can.encoding = protocol.PositionEncodingKindUTF8
		can.unit = text.Bytes
	}
	return can
}

func markupOf(formats []protocol.MarkupKind) protocol.MarkupKind {
	if slices.Contains(formats, protocol.MarkupKindMarkdown) {
		return protocol.MarkupKindMarkdown
	}
	return protocol.MarkupKindPlainText
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

func capabilities(can clientFeatures) protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	everyFile := protocol.FileOperationRegistrationOptions{
		Filters: []protocol.FileOperationFilter{{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}}},
	}
	offered := protocol.ServerCapabilities{
		PositionEncoding: can.encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			FileOperations:   &protocol.FileOperationOptions{WillRename: everyFile, DidRename: everyFile},
		},
		HoverProvider: yes, DefinitionProvider: yes, ReferencesProvider: yes, RenameProvider: yes, CodeActionProvider: yes,
		DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes, FoldingRangeProvider: yes, InlayHintProvider: yes,

		CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: completionTriggers},
		SignatureHelpProvider:  &protocol.SignatureHelpOptions{TriggerCharacters: []string{" "}, RetriggerCharacters: []string{"-", "="}},
		DocumentLinkProvider:   &protocol.DocumentLinkOptions{},
		CodeLensProvider:       &protocol.CodeLensOptions{},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: commandNames()},
	}
	if can.prepareRename {
		offered.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if can.actionLiterals {
		offered.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: actionKinds}
	}
	return offered
}
