package server

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/resolve"
	"skillsp/server/internal/views"
)

// These requests feed an editor's own views. docs/editors.md lists them.

type row struct {
	Label    string  `json:"label"`
	Detail   string  `json:"detail"`
	Tooltip  string  `json:"tooltip"`
	Status   string  `json:"status"`
	URI      uri.URI `json:"uri,omitzero"`
	Children []row   `json:"children"`
}

func skills(st *state, _ *struct{}) ([]row, error) { return st.rows(views.Overview(st.snapshot)), nil }

func (st *state) rows(all []views.Row) []row {
	rows := make([]row, len(all))
	for i, r := range all {
		rows[i] = row{Label: r.Label, Detail: r.Detail, Tooltip: r.Tooltip, Status: string(r.Status), Children: st.rows(r.Children)}
		if r.Path != "" {
			rows[i].URI = st.uriOf(r.Path)
		}
	}
	return rows
}

type verdictStatus struct {
	Text    string   `json:"text"`
	Lines   []string `json:"lines"`
	Listed  bool     `json:"listed"`
	Status  string   `json:"status,omitempty"`
	Plugins string   `json:"plugins,omitempty"`
	Pending bool     `json:"pending,omitempty"`
}

func status(st *state, params *protocol.TextDocumentIdentifier) (*verdictStatus, error) {
	if path, ok := pathOf(params.URI); ok && !st.open[path].isGone() {
		if st.can.views && st.isPending(path) {
			return &verdictStatus{Text: views.Pending.String(), Lines: []string{}, Pending: true}, nil
		}
		if found, ok := views.StatusOf(st.snapshot, path); ok {
			return &verdictStatus{
				Text: found.Text, Lines: found.Lines, Listed: found.Worst == resolve.Listed, Status: string(found.Worst),
				Plugins: views.PluginsNote(st.snapshot, path),
			}, nil
		}
	}
	return nil, nil
}

func summary(st *state, params *protocol.TextDocumentIdentifier) (string, error) {
	path, _ := pathOf(params.URI)
	return views.Summary(st.snapshot, path), nil
}
