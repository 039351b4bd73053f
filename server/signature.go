package server

import (
	"go.lsp.dev/protocol"

	"skillsp/server/internal/views"
)

func signatureHelp(st *state, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	path, offset, ok := st.cursor(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	signature, ok := views.SignatureAt(st.snapshot, path, offset)
	if !ok {
		return nil, nil
	}
	documentation := func(markdown string) protocol.InlayHintTooltip {
		if markdown == "" {
			return nil
		}
		return markup(st.can.signatureMarkup, markdown)
	}
	information := protocol.SignatureInformation{Label: signature.Label, Documentation: documentation(signature.Markdown)}
	columns := literalMapper(signature.Label, st.can.unit)
	for _, p := range signature.Parameters {
		parameter := protocol.ParameterInformation{Label: protocol.String(p.Span.In(signature.Label)), Documentation: documentation(p.Markdown)}
		if st.can.labelOffsets {
			at := columns.rangeOf(p.Span)
			parameter.Label = protocol.ParameterInformationLabelTuple{at.Start.Character, at.End.Character}
		}
		information.Parameters = append(information.Parameters, parameter)
	}
	// Without an index, an editor would mark the first parameter.
	active := protocol.NewNullable(uint32(signature.Active))
	return &protocol.SignatureHelp{Signatures: []protocol.SignatureInformation{information}, ActiveParameter: active}, nil
}
