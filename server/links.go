package server

import (
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/server/internal/navigate"
)

func documentLink(st *state, params *protocol.DocumentLinkParams) (links []protocol.DocumentLink, _ error) {
	path, ok := pathOf(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	for _, link := range navigate.Links(st.snapshot, path) {
		to := st.location(link.To.Path, link.To.Span)
		if !link.To.Span.Empty() {
			to.URI += uri.URI(fmt.Sprintf("#L%d", to.Range.Start.Line+1))
		}
		links = append(links, protocol.DocumentLink{Range: st.mapper(path).rangeOf(link.Span), Target: &to.URI})
	}
	return links, nil
}
