package server

import (
	"slices"

	"go.lsp.dev/protocol"

	"skillsp/internal/ide"
)

func codeLens(st *state, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	path, ok := pathOf(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	file, err := protocol.Marshal(params.TextDocument)
	if err != nil {
		return nil, err
	}
	var lenses []protocol.CodeLens
	for _, lens := range ide.Lenses(st.snapshot, path) {
		command := protocol.Command{Title: lens.Title, Command: explainCommand, Arguments: []protocol.LSPAny{file}}
		lenses = append(lenses, protocol.CodeLens{Range: st.mapper(path).rangeOf(lens.Span), Command: command})
	}
	return lenses, nil
}

// lensRecord holds the lenses of each open file, as of the last diagnosis.
type lensRecord map[string][]ide.Lens

// refreshLenses tells the editor when lenses have changed. By itself it asks
// again only after an edit to the same file, if at all.
func (p *publisher) refreshLenses(st *state) {
	if !st.can.refreshLenses {
		return
	}
	next, outdated := lensRecord{}, false
	for path := range st.open {
		next[path] = ide.Lenses(st.snapshot, path)
		before, known := p.lenses[path]
		outdated = outdated || known && !slices.Equal(before, next[path])
	}
	p.lenses = next
	if outdated {
		go func() { _ = p.client.CodeLensRefresh(p.life) }()
	}
}
