package server

import (
	"fmt"

	"go.lsp.dev/protocol"

	"skillsp/internal/ide"
	"skillsp/internal/text"
)

var completionTriggers = []string{"/", "(", "#", "<", "$", "{", `"`}

var completionKinds = [...]protocol.CompletionItemKind{
	ide.KeyKind: protocol.CompletionItemKindProperty, ide.ValueKind: protocol.CompletionItemKindValue,
	ide.FileKind: protocol.CompletionItemKindFile, ide.HeadingKind: protocol.CompletionItemKindReference,
	ide.SkillKind: protocol.CompletionItemKindModule, ide.VariableKind: protocol.CompletionItemKindVariable,
	ide.TemplateKind: protocol.CompletionItemKindSnippet,
}

func completion(st *state, params *protocol.CompletionParams) ([]protocol.CompletionItem, error) {
	items := []protocol.CompletionItem{}
	path, offset, ok := st.cursor(params.TextDocumentPositionParams)
	if !ok {
		return items, nil
	}
	for i, proposal := range ide.Complete(st.snapshot, path, offset) {
		edit := &protocol.TextEdit{Range: st.mapper(path).rangeOf(proposal.Span), NewText: proposal.Text}
		item := protocol.CompletionItem{
			Label: text.Printable(proposal.Label), Kind: completionKinds[proposal.Kind], TextEdit: edit,
			SortText: protocol.NewOptional(fmt.Sprintf("%05d", i)),
		}
		if proposal.Detail != "" {
			item.Detail = protocol.NewOptional(proposal.Detail)
		}
		if proposal.Markdown != "" {
			item.Documentation = markup(st.can.completionMarkup, proposal.Markdown)
		}
		if proposal.Snippet != "" && st.can.snippets {
			edit.NewText, item.InsertTextFormat = proposal.Snippet, protocol.InsertTextFormatSnippet
		}
		items = append(items, item)
	}
	return items, nil
}
