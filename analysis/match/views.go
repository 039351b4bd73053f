package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/words"
)

// view is one way to compare two texts. A score is the weighted mean of the
// cosines of their TF-IDF vectors in each view.
type view struct {
	weight   float64
	features func(terms []words.Term, each func(feature string, term int))
}

var views = [...]view{{1, stems}, {1, trigrams}, {0.3, pairs}}

const stemView = 0

func stems(terms []words.Term, each func(string, int)) {
	for i, t := range terms {
		each(t.Stem, i)
	}
}

// trigrams match what a stemmer does not: compounds, typos, and the endings of
// other languages. An ideograph says as much as three letters.
func trigrams(terms []words.Term, each func(string, int)) {
	for i, t := range terms {
		if first, _ := utf8.DecodeRuneInString(t.Word); unicode.Is(unicode.Han, first) {
			for ideograph := range strings.SplitSeq(t.Word, "") {
				each(ideograph, i)
			}
			continue
		}
		padded := " " + strings.ToLower(t.Word) + " "
		first, second := -1, -1
		for third, r := range padded {
			if first >= 0 {
				each(padded[first:third+utf8.RuneLen(r)], i)
			}
			first, second = second, third
		}
	}
}

// pairs give a phrase a higher score than its separate words.
func pairs(terms []words.Term, each func(string, int)) {
	for i := 1; i < len(terms); i++ {
		each(terms[i-1].Stem+" "+terms[i].Stem, i-1)
	}
}

// bag counts features in the order in which they are added, so that sums are the same in every run.
type bag struct {
	places map[string]int
	counts []count
}

type count struct {
	feature string
	n       float64
}

func (b *bag) add(feature string, n float64) {
	if at, ok := b.places[feature]; ok {
		b.counts[at].n += n
		return
	}
	if b.places == nil {
		b.places = map[string]int{}
	}
	b.places[feature] = len(b.counts)
	b.counts = append(b.counts, count{feature, n})
}
