// Package match ranks the skills of a listing by the words that they share
// with a request. It reads only what the model gets, and asks no model.
package match

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"skillsp/internal/message"
	"skillsp/internal/words"
	"skillsp/resolve"
)

// Caveat goes with every ranking. docs/matching.md has the measurements.
var Caveat = message.New("This is word overlap, not a model's choice.")

// Hit is a skill that shares words with a request.
type Hit struct {
	Entry resolve.Entry
	Score float64  // above 0, at most 1
	Words []string // as the request writes them, the most distinctive first
}

// Matcher ranks the entries of one listing. It is safe for concurrent use.
type Matcher struct {
	entries []resolve.Entry
	paths   map[string]bool // of the entries
	shown   *index
	uncut   func() *index // nil if nothing is cut

	// Next reuses these if they have not changed.
	names     map[string]bool
	sources   []source
	documents map[source]document
}

// source is all that a document is made from, besides the names of its neighbours.
type source struct {
	label, name, summary string
	partial              bool
}

// For returns the matcher of a listing.
func For(listing resolve.Listing) *Matcher { return new(Matcher).Next(listing) }

// Next is For, but reads only the entries that differ from this matcher's.
func (m *Matcher) Next(listing resolve.Listing) *Matcher {
	next := &Matcher{
		entries:   listing.Entries,
		paths:     make(map[string]bool, len(listing.Entries)),
		names:     namesIn(listing.Entries),
		documents: make(map[source]document, len(listing.Entries)),
	}
	known := m.documents
	if !maps.Equal(m.names, next.names) {
		known = nil // the names decide which clauses point to a neighbour
	}
	reader := new(words.Reader)
	read := func(s source) document {
		return document{reader.Terms(s.label), reader.Terms(withoutPointers(s.summary, s.name, next.names)), s.partial}
	}
	documents := make([]document, len(next.entries))
	for i, e := range next.entries {
		shown, lost := e.Summary()
		s := source{labelOf(e), nameOf(e), shown, e.Estimate || lost != ""}
		next.paths[e.Path] = true
		d, ok := known[s]
		if !ok {
			d = read(s)
		}
		documents[i] = d
		next.documents[s] = d
		next.sources = append(next.sources, s)
	}
	next.shown = m.shown
	if m.shown == nil || !slices.Equal(m.sources, next.sources) {
		next.shown = newIndex(documents)
	}
	if slices.ContainsFunc(next.entries, func(e resolve.Entry) bool { return e.Cut }) {
		next.uncut = sync.OnceValue(func() *index {
			for i, e := range next.entries {
				if shown, lost := e.Summary(); lost != "" && !e.Estimate {
					documents[i] = read(source{labelOf(e), nameOf(e), shown + lost, false})
				}
			}
			return newIndex(documents)
		})
	}
	return next
}

// labelOf returns the ID, and the name where the entry shows both.
func labelOf(e resolve.Entry) string {
	head, _, _ := strings.Cut(e.Text, "<description>")
	_, rest, _ := strings.Cut(head, "<name>")
	if name, _, ok := strings.Cut(rest, "</name>"); ok && strings.TrimSpace(name) != e.ID {
		return e.ID + " " + name
	}
	return e.ID
}

// Ranking is the position of a skill for a request, by word overlap.
type Ranking struct {
	Rank       int    // from 1; 0 if the two share no word
	Competitor string // the ID of the best other skill, if any
	Tied       bool   // that other skill has the same score
}

// Rank returns the position of the entry with a path among the hits of a request. It only
// counts the better hits and does not sort, because a suite calls it for every request.
func (m *Matcher) Rank(request, path string) (r Ranking) {
	scores, _ := m.shown.hits(parse(request))
	own, competitor := -1, -1
	for i, score := range scores {
		best := &competitor
		if m.entries[i].Path == path {
			best = &own
		}
		if score > 0 && (*best < 0 || score > scores[*best]) {
			*best = i
		}
	}
	if competitor >= 0 {
		r.Competitor = m.entries[competitor].ID
		r.Tied = own >= 0 && scores[own] == scores[competitor]
	}
	if own >= 0 {
		for i, score := range scores {
			if score > scores[own] || score == scores[own] && i <= own {
				r.Rank++
			}
		}
	}
	return r
}

// Result is the top of a ranking, and the skills that lose matching words because the runtime cuts their text.
type Result struct {
	Hits []Hit
	Cut  []Hit // with the words that are only in the part that the model does not get
}

// A cut is worth a mention if, without it, the skill would rank this high.
const contenders = 3

// Top returns the first n of the skills that share words with a request, the best first.
func (m *Matcher) Top(request string, n int) Result {
	q := parse(request)
	result := Result{Hits: m.best(q, n)}
	if m.uncut == nil {
		return result
	}
	uncut := m.uncut()
	for _, s := range uncut.best(q, contenders) {
		lost := slices.DeleteFunc(s.shared, func(t words.Term) bool {
			return m.shown.has(s.document, t.Stem) || !uncut.has(s.document, t.Stem)
		})
		if len(lost) > 0 {
			result.Cut = append(result.Cut, Hit{m.entries[s.document], s.score, written(lost)})
		}
	}
	return result
}

func (m *Matcher) best(q query, n int) []Hit {
	var hits []Hit
	for _, s := range m.shown.best(q, n) {
		hits = append(hits, Hit{m.entries[s.document], s.score, written(s.shared)})
	}
	return hits
}

func written(terms []words.Term) []string {
	out := make([]string, len(terms))
	for i, t := range terms {
		out[i] = t.Word
	}
	return out
}
