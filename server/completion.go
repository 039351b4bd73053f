package server

import (
	"fmt"

	"go.lsp.dev/protocol"

	"skillsp/internal/text"
	"skillsp/server/internal/complete"
)

var completionTriggers = []string{"/", "(", "#", "<", "$", "{", `"`, " ", "-", "="}

var completionKinds = [...]protocol.CompletionItemKind{
	complete.KeyKind: protocol.CompletionItemKindProperty, complete.ValueKind: protocol.CompletionItemKindValue,
	complete.FileKind: protocol.CompletionItemKindFile, complete.HeadingKind: protocol.CompletionItemKindReference,
	complete.SkillKind: protocol.CompletionItemKindModule, complete.VariableKind: protocol.CompletionItemKindVariable,
	complete.TemplateKind: protocol.CompletionItemKindSnippet, complete.SubcommandKind: protocol.CompletionItemKindFunction,
}

// suggestCommandOf returns the client's own command that opens completion. The protocol has no such command.
func suggestCommandOf(experimental []byte) protocol.Command {
	var own struct {
		SuggestCommand protocol.Command `json:"suggestCommand"`
	}
	if protocol.Unmarshal(section(experimental), &own) != nil {
		return protocol.Command{}
	}
	return own.SuggestCommand
}

func completion(st *state, params *protocol.CompletionParams) ([]protocol.CompletionItem, error) {
	items := []protocol.CompletionItem{}
	path, offset, ok := st.cursor(params.TextDocumentPositionParams)
	if !ok {
		return items, nil
	}
	propose := complete.At
	switch orZero(params.Context.TriggerCharacter) {
	case " ":
		propose = complete.AfterSpace
	case "-":
		propose = complete.AfterDash
	case "=":
		propose = complete.Arguments
	}
	for i, proposal := range propose(st.snapshot, path, offset) {
		edit := &protocol.TextEdit{Range: st.mapper(path).rangeOf(proposal.Span), NewText: proposal.Text}
		item := protocol.CompletionItem{
			Label: text.Printable(proposal.Label), Kind: completionKinds[proposal.Kind], TextEdit: edit,
			SortText: protocol.NewOptional(fmt.Sprintf("!%05d", i)), // before the editor's own, which may start with a quote
		}
		if proposal.Filter != "" {
			item.FilterText = protocol.NewOptional(proposal.Filter)
		}
		if proposal.Detail != "" {
			item.Detail = protocol.NewOptional(proposal.Detail)
		}
		if proposal.Markdown != "" {
			item.Documentation = markup(st.can.completionMarkup, proposal.Markdown)
		}
		asSnippet := proposal.Snippet != "" && st.can.snippets
		if asSnippet {
			edit.NewText = proposal.Snippet
			item.InsertTextFormat = protocol.InsertTextFormatSnippet
		}
		if proposal.Continues() || asSnippet && proposal.SnippetContinues() {
			item.Command = st.can.suggestCommand
		}
		items = append(items, item)
	}
	return items, nil
}
