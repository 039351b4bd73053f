package server

import (
	"go.lsp.dev/protocol"

	"skillsp/server/internal/ide"
)

var symbolKinds = map[ide.Kind]protocol.SymbolKind{
	ide.KeyKind: protocol.SymbolKindProperty, ide.HeadingKind: protocol.SymbolKindString,
	ide.SkillKind: protocol.SymbolKindModule, ide.VariableKind: protocol.SymbolKindVariable,
}

func documentSymbol(st *state, params *protocol.DocumentSymbolParams) (any, error) {
	path, ok := pathOf(params.TextDocument.URI)
	switch {
	case !ok:
		return nil, nil
	case st.can.nestedSymbols:
		return st.nested(ide.Outline(st.snapshot, path)), nil
	default:
		return st.flattened(ide.Outline(st.snapshot, path), ""), nil
	}
}

func (st *state) nested(symbols []ide.Symbol) (all []protocol.DocumentSymbol) {
	for _, s := range symbols {
		m := st.mapper(s.Path)
		all = append(all, protocol.DocumentSymbol{
			Name: s.Name, Detail: &s.Detail, Kind: symbolKinds[s.Kind],
			Range: m.rangeOf(s.Extent), SelectionRange: m.rangeOf(s.Span), Children: st.nested(s.Children),
		})
	}
	return all
}

func (st *state) flattened(symbols []ide.Symbol, container string) (all []protocol.SymbolInformation) {
	for _, s := range symbols {
		all = append(append(all, st.information(s, container)), st.flattened(s.Children, s.Name)...)
	}
	return all
}

func (st *state) information(s ide.Symbol, container string) protocol.SymbolInformation {
	return protocol.SymbolInformation{
		BaseSymbolInformation: protocol.BaseSymbolInformation{Name: s.Name, Kind: symbolKinds[s.Kind], ContainerName: &container},
		Location:              st.location(s.Path, s.Span),
	}
}

func workspaceSymbol(st *state, params *protocol.WorkspaceSymbolParams) (all []protocol.SymbolInformation, _ error) {
	for _, s := range ide.Search(st.snapshot, params.Query) {
		all = append(all, st.information(s, s.Detail))
	}
	return all, nil
}

func foldingRange(st *state, params *protocol.FoldingRangeParams) (all []protocol.FoldingRange, _ error) {
	if path, ok := pathOf(params.TextDocument.URI); ok {
		for _, span := range ide.Folds(st.snapshot, path) {
			if r := st.mapper(path).rangeOf(span); r.Start.Line < r.End.Line {
				all = append(all, protocol.FoldingRange{StartLine: r.Start.Line, EndLine: r.End.Line})
			}
		}
	}
	return all, nil
}
