package server

import (
	"context"

	"go.lsp.dev/protocol"

	"skillsp/server/internal/navigate"
)

var symbolKinds = map[navigate.Kind]protocol.SymbolKind{
	navigate.KeyKind: protocol.SymbolKindProperty, navigate.HeadingKind: protocol.SymbolKindString,
	navigate.SkillKind: protocol.SymbolKindModule, navigate.VariableKind: protocol.SymbolKindVariable,
}

func documentSymbol(st *state, params *protocol.DocumentSymbolParams) (any, error) {
	path, ok := pathOf(params.TextDocument.URI)
	switch {
	case !ok:
		return nil, nil
	case st.can.nestedSymbols:
		return st.nested(navigate.Outline(st.snapshot, path)), nil
	default:
		return st.flattened(navigate.Outline(st.snapshot, path), ""), nil
	}
}

func (st *state) nested(symbols []navigate.Symbol) (all []protocol.DocumentSymbol) {
	for _, s := range symbols {
		m := st.mapper(s.Path)
		all = append(all, protocol.DocumentSymbol{
			Name: s.Name, Detail: &s.Detail, Kind: symbolKinds[s.Kind],
			Range: m.rangeOf(s.Extent), SelectionRange: m.rangeOf(s.Span), Children: st.nested(s.Children),
		})
	}
	return all
}

func (st *state) flattened(symbols []navigate.Symbol, container string) (all []protocol.SymbolInformation) {
	for _, s := range symbols {
		all = append(append(all, st.information(s, container)), st.flattened(s.Children, s.Name)...)
	}
	return all
}

func (st *state) information(s navigate.Symbol, container string) protocol.SymbolInformation {
	return protocol.SymbolInformation{
		BaseSymbolInformation: protocol.BaseSymbolInformation{Name: s.Name, Kind: symbolKinds[s.Kind], ContainerName: &container},
		Location:              st.location(s.Path, s.Span),
	}
}

func workspaceSymbol(ctx context.Context, st *state, params *protocol.WorkspaceSymbolParams) (all []protocol.SymbolInformation, _ error) {
	for _, s := range navigate.Search(ctx, st.snapshot, params.Query) {
		all = append(all, st.information(s, s.Detail))
	}
	return all, nil
}

func foldingRange(st *state, params *protocol.FoldingRangeParams) (all []protocol.FoldingRange, _ error) {
	if path, ok := pathOf(params.TextDocument.URI); ok {
		for _, span := range navigate.Folds(st.snapshot, path) {
			if r := st.mapper(path).rangeOf(span); r.Start.Line < r.End.Line {
				all = append(all, protocol.FoldingRange{StartLine: r.Start.Line, EndLine: r.End.Line})
			}
		}
	}
	return all, nil
}
