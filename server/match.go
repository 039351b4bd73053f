package server

import (
	"go.lsp.dev/uri"

	"skillsp/analysis/match"
	"skillsp/internal/text"
	"skillsp/server/internal/views"
)

const matchCommand = name + ".match"

type matchRequest struct {
	Request string  `json:"request"`
	URI     uri.URI `json:"uri,omitzero"` // the default is the launch folder
	Show    bool    `json:"show"`         // open the text too, as a click on a lens needs
}

type matchAnswer struct {
	Matches []ranking `json:"matches"`
	Plugins string    `json:"plugins,omitzero"`
	Caveat  string    `json:"caveat"`
	Text    string    `json:"text"`
}

type ranking struct {
	Runtime string `json:"runtime"`
	Title   string `json:"title"`
	Skills  []hit  `json:"skills"`
	Cut     []hit  `json:"cut"` // with the words that the model does not get
}

type hit struct {
	ID    string   `json:"id"`
	URI   uri.URI  `json:"uri,omitzero"`
	Score float64  `json:"score"`
	Words []string `json:"words"`
}

func (s *server) match(st *state, request *matchRequest) (matchAnswer, error) {
	path, _ := pathOf(request.URI)
	rankings := views.Rankings(st.snapshot, path, request.Request)
	counted := views.RankingNote(st.snapshot, path)
	answer := matchAnswer{make([]ranking, len(rankings)), counted, match.Caveat.String(), views.RankingText(request.Request, counted, rankings)}
	for i, r := range rankings {
		answer.Matches[i] = ranking{r.Runtime.Name, r.Runtime.Title, st.hits(r.Hits), st.hits(r.Cut)}
	}
	if request.Show {
		go s.present(st, answer.Text)
	}
	return answer, nil
}

func (st *state) hits(all []match.Hit) []hit {
	hits := make([]hit, len(all))
	for i, h := range all {
		hits[i] = hit{ID: text.Printable(h.Entry.ID), Score: h.Score, Words: h.Words}
		if h.Entry.Path != "" && st.snapshot.View.IsFile(h.Entry.Path) {
			hits[i].URI = st.uriOf(h.Entry.Path)
		}
	}
	return hits
}
