package match

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"skillsp/internal/words"
)

const (
	nameWeight = 2 // the weight of a word in the name; one in the description has 1

	// Repeating a word raises its count towards this plus 1, as in BM25.
	skillSaturation, requestSaturation = 5, 1

	// A stem of this many letters matches the longer stems that begin with it: config, configuration.
	shortestPrefix, longestPrefix = 5, 32
)

// document is what is known of one skill.
type document struct {
	name, text []words.Term
	partial    bool // some of its text is cut off or unknown
}

type posting struct {
	document int32
	weight   float32
}

// postings are the documents that have one feature, in rising order.
type postings struct {
	rarity float64
	list   []posting
}

// index finds documents by their features, in each view.
type index struct {
	size  int
	views [len(views)]map[string]*postings
	stems []string // sorted
}

func saturate(n, limit float64) float64 { return n * (limit + 1) / (n + limit) }

func newIndex(documents []document) *index {
	x := &index{size: len(documents)}
	for v, view := range views {
		x.views[v] = invert(documents, view)
	}
	x.stems = slices.Sorted(maps.Keys(x.views[stemView]))
	return x
}

func invert(documents []document, view view) map[string]*postings {
	byFeature := map[string]*postings{}
	var all []*postings
	for i, d := range documents {
		add := func(terms []words.Term, n float32) {
			view.features(terms, func(feature string, term int) {
				if terms[term].Negated {
					return
				}
				p := byFeature[feature]
				if p == nil {
					p = new(postings)
					byFeature[feature] = p
					all = append(all, p)
				}
				if len(p.list) == 0 || p.list[len(p.list)-1].document != int32(i) {
					p.list = append(p.list, posting{document: int32(i)})
				}
				p.list[len(p.list)-1].weight += n
			})
		}
		add(d.name, nameWeight)
		add(d.text, 1)
	}
	weigh(all, documents)
	return byFeature
}

// weigh turns counts into TF-IDF vectors of length 1.
func weigh(all []*postings, documents []document) {
	lengths := make([]float64, len(documents))
	for _, p := range all {
		p.rarity = 1 + math.Log(float64(1+len(documents))/float64(1+len(p.list)))
		for i, at := range p.list {
			w := saturate(float64(at.weight), skillSaturation) * p.rarity
			p.list[i].weight = float32(w)
			lengths[at.document] += w * w
		}
	}
	mean := 0.0
	for i := range lengths {
		lengths[i] = math.Sqrt(lengths[i])
		mean += lengths[i] / float64(len(lengths))
	}
	for i, d := range documents {
		if d.partial { // otherwise a skill would rank higher for losing text, because each remaining word would weigh more
			lengths[i] = max(lengths[i], mean)
		}
	}
	for _, p := range all {
		for i, at := range p.list {
			p.list[i].weight /= float32(lengths[at.document])
		}
	}
}

type scored struct {
	document int
	score    float64
	shared   []words.Term
}

// best returns the n closest of the documents that share a word with a query.
func (x *index) best(q query, n int) []scored {
	scores, related := x.hits(q)
	var best []scored
	least := 0.0 // the score that a document must exceed to be among them
	trim := func() {
		slices.SortFunc(best, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), a.document-b.document) })
		best = best[:min(n, len(best))]
	}
	for i, score := range scores {
		if score > least {
			best = append(best, scored{document: i, score: score})
			if len(best) == 2*n {
				trim()
				least = best[n-1].score
			}
		}
	}
	trim()
	for i := range best {
		best[i].shared = shared(q.terms, related, best[i].document)
	}
	return best
}

func (x *index) scores(q query) []float64 {
	total := 0.0
	for _, view := range views {
		total += view.weight
	}
	scores := make([]float64, x.size)
	for v, view := range views {
		var found []*postings
		var weights []float64
		length := 0.0
		for _, c := range q.bags[v].counts {
			if p := x.views[v][c.feature]; p != nil {
				w := saturate(c.n, requestSaturation) * p.rarity
				found = append(found, p)
				weights = append(weights, w)
				length += w * w
			}
		}
		for i, p := range found {
			w := weights[i] / math.Sqrt(length) * view.weight / total
			for _, at := range p.list {
				scores[at.document] += w * float64(at.weight)
			}
		}
	}
	for i := range scores {
		scores[i] = min(scores[i], 1) // rounding
	}
	return scores
}

// related returns the postings of a stem, of the stems that begin with it, and of the stems with which it begins.
func (x *index) related(stem string) (related []*postings) {
	letters := 0
	for end := range stem {
		letters++
		if letters > longestPrefix {
			break
		}
		if letters > shortestPrefix && x.views[stemView][stem[:end]] != nil {
			related = append(related, x.views[stemView][stem[:end]])
		}
	}
	at, _ := slices.BinarySearch(x.stems, stem)
	for _, other := range x.stems[at:] {
		if other != stem && (!strings.HasPrefix(other, stem) || utf8.RuneCountInString(stem) < shortestPrefix) {
			break
		}
		related = append(related, x.views[stemView][other])
	}
	return related
}

// weightIn returns what the feature weighs in a document, or 0.
func (p *postings) weightIn(document int) float64 {
	at, ok := slices.BinarySearchFunc(p.list, document, func(at posting, document int) int { return int(at.document) - document })
	if !ok {
		return 0
	}
	return float64(p.list[at].weight) * p.rarity
}

// shared returns the terms that a document has, the most distinctive first.
func shared(terms []words.Term, related [][]*postings, document int) []words.Term {
	var found []words.Term
	weights := map[string]float64{}
	for i, t := range terms {
		highest := 0.0
		for _, p := range related[i] {
			highest = max(highest, p.weightIn(document))
		}
		if highest > 0 {
			found = append(found, t)
			weights[t.Stem] = highest
		}
	}
	slices.SortStableFunc(found, func(a, b words.Term) int { return cmp.Compare(weights[b.Stem], weights[a.Stem]) })
	return found
}

// has reports whether a document has exactly this stem.
func (x *index) has(document int, stem string) bool {
	p := x.views[stemView][stem]
	return p != nil && p.weightIn(document) > 0
}

// hits returns each document's score, which is 0 unless it shares a word, and the related
// stems of each term. Trigrams alone make no hit: any two texts share some.
func (x *index) hits(q query) ([]float64, [][]*postings) {
	scores := x.scores(q)
	shares := make([]bool, x.size)
	related := make([][]*postings, len(q.terms))
	for i, t := range q.terms {
		related[i] = x.related(t.Stem)
		for _, p := range related[i] {
			for _, at := range p.list {
				shares[at.document] = true
			}
		}
	}
	for i := range scores {
		if !shares[i] {
			scores[i] = 0
		}
	}
	return scores, related
}
