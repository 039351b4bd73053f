package server

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/server/internal/views"
)

type node struct {
	ID        string  `json:"id"`
	Kind      string  `json:"kind"`
	Label     string  `json:"label"`
	Detail    string  `json:"detail"`
	Tooltip   string  `json:"tooltip"`
	Status    string  `json:"status,omitzero"`
	URI       uri.URI `json:"uri,omitzero"`
	Covers    uri.URI `json:"covers,omitzero"`
	NotListed int     `json:"notListed"`
	HasCause  bool    `json:"hasCause,omitzero"`
	Children  []node  `json:"children"`
}

func skillTree(st *state, params *protocol.TextDocumentIdentifier) (node, error) {
	path, _ := pathOf(params.URI)
	return st.node(views.Tree(st.snapshot, path)), nil
}

func (st *state) node(n views.Node) node {
	row := node{
		ID: n.ID, Kind: string(n.Kind), Label: n.Label, Detail: n.Detail, Tooltip: n.Tooltip,
		Status: string(n.Status), NotListed: n.NotListed, HasCause: n.HasCause,
	}
	if n.Path != "" {
		row.URI = st.uriOf(n.Path)
	}
	if n.Covers != "" {
		row.Covers = st.uriOf(n.Covers)
	}
	row.Children = make([]node, len(n.Children))
	for i, child := range n.Children {
		row.Children[i] = st.node(child)
	}
	return row
}
