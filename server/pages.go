package server

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/internal/files"
	"skillsp/server/internal/views"
)

// These requests answer with a page for the editor to draw. docs/editors.md has its shape.

const auditCommand = name + ".audit"

type page struct {
	Title    string        `json:"title"`
	URI      uri.URI       `json:"uri,omitzero"`
	Sections []pageSection `json:"sections"`
	Notes    []string      `json:"notes"`
}

type pageSection struct {
	Title  string     `json:"title"`
	Name   string     `json:"name,omitzero"`
	Tone   views.Tone `json:"tone,omitzero"`
	Folded bool       `json:"folded,omitzero"`
	Facts  [][]phrase `json:"facts"`
	Bar    *budgetBar `json:"bar,omitzero"`
	Items  []pageItem `json:"items"`
}

type budgetBar struct {
	Own   int `json:"own"`
	Used  int `json:"used"`
	Limit int `json:"limit"`
}

type pageItem struct {
	Label   string     `json:"label,omitzero"`
	Tone    views.Tone `json:"tone,omitzero"`
	Current bool       `json:"current,omitzero"`
	Lines   [][]phrase `json:"lines"`
}

type phrase struct {
	Text string     `json:"text"`
	Tone views.Tone `json:"tone,omitzero"`
	URI  uri.URI    `json:"uri,omitzero"`
	Line int        `json:"line,omitzero"`
}

func explainPage(st *state, params *protocol.TextDocumentIdentifier) (page, error) {
	path, _ := pathOf(params.URI)
	return st.page(views.Explanation(st.snapshot, path)), nil
}

func summaryPage(st *state, params *protocol.TextDocumentIdentifier) (page, error) {
	path, _ := pathOf(params.URI)
	return st.page(views.Preview(st.snapshot, path)), nil
}

func auditPage(st *state, request *auditRequest) (page, error) {
	return st.page(st.audited(request)), nil
}

type auditRequest struct {
	URI     uri.URI       `json:"uri"`
	Unsaved []unsavedFile `json:"unsaved"` // an audit reads files of every type, and an editor opens only some with the server
	Show    bool          `json:"show"`    // the command opens the text too
}

type unsavedFile struct {
	URI  uri.URI `json:"uri"`
	Text string  `json:"text"`
}

func (s *server) audit(st *state, request *auditRequest) (string, error) {
	content := st.audited(request).Text()
	if request.Show {
		go s.present(st, content)
	}
	return content, nil
}

// audited reads the disk afresh, since an audit goes into folders that nobody watches.
func (st *state) audited(request *auditRequest) views.Report {
	buffers := map[string]string{}
	for path, doc := range st.open {
		if !doc.isGone() {
			buffers[path] = doc.text
		}
	}
	for _, file := range request.Unsaved {
		if path, ok := pathOf(file.URI); ok {
			buffers[path] = file.Text
		}
	}
	path, _ := pathOf(request.URI)
	return views.Audit(files.NewView().WithBuffers(buffers), path)
}

func (st *state) page(report views.Report) page {
	p := page{Title: report.Title, Sections: make([]pageSection, len(report.Sections)), Notes: append([]string{}, report.Notes...)}
	if report.Subject != "" {
		p.URI = st.uriOf(report.Subject)
	}
	for i, s := range report.Sections {
		p.Sections[i] = pageSection{s.Title, s.Name, s.Tone, s.Folded, st.phrases(s.Facts), (*budgetBar)(s.Bar), make([]pageItem, len(s.Items))}
		for j, item := range s.Items {
			p.Sections[i].Items[j] = pageItem{item.Label, item.Tone, item.Current, st.phrases(item.Lines)}
		}
	}
	return p
}

func (st *state) phrases(lines []views.Line) [][]phrase {
	all := make([][]phrase, len(lines))
	for i, line := range lines {
		all[i] = make([]phrase, len(line))
		for j, p := range line {
			all[i][j] = (phrase{Text: p.Text, Tone: p.Tone})
			if p.Path != "" {
				all[i][j].URI = st.uriOf(p.Path)
				all[i][j].Line = p.Line
			}
		}
	}
	return all
}
