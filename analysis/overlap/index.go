package overlap

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"skillsp/internal/incremental"
)

// Index finds the descriptions that are similar to a given one, in a time that does not grow with their number. It
// never changes. Its answers depend only on the descriptions that it contains, not on the order of the edits that
// produced them.
type Index struct {
	all    incremental.Sorted[entry] // without keys
	byTerm incremental.Sorted[entry]
}

// entry is a description under one of its keys. Among those with the same key, similar ones are close together.
type entry struct {
	key uint64
	*Description
}

func (e entry) Compare(other entry) int {
	switch {
	case e.key != other.key:
		return cmp.Compare(e.key, other.key)
	case e.Description == other.Description:
		return 0
	}
	if order := slices.Compare(e.terms, other.terms); order != 0 {
		return order
	}
	return strings.Compare(e.Path, other.Path)
}

const (
	maxNeighbours = 16 // how many descriptions on each side of one are compared with it, for each of its keys
	maxRanked     = 16 // how many of the most similar ones are examined closely
)

// keys returns enough of the first terms that any two similar descriptions share one of them.
func (d *Description) keys() set {
	return d.terms[:min(len(d.terms), len(d.terms)-int(minSimilarity*float64(len(d.terms)))+1)]
}

// With returns the index without some descriptions, and with others. No two may have the same path.
// The zero Index is empty.
func (x Index) With(removed, added []*Description) Index {
	return Index{x.all.With(withoutKeys(removed), withoutKeys(added)), x.byTerm.With(underKeys(removed), underKeys(added))}
}

func withoutKeys(all []*Description) []entry {
	entries := make([]entry, len(all))
	for i, d := range all {
		entries[i] = entry{Description: d}
	}
	return entries
}

func underKeys(all []*Description) []entry {
	count := 0
	for _, d := range all {
		count += len(d.keys())
	}
	entries := make([]entry, 0, count)
	for _, d := range all {
		for _, key := range d.keys() {
			entries = append(entries, entry{key, d})
		}
	}
	return entries
}

// Similar returns the descriptions that are similar enough to d to be Confusable, the most similar first.
func (x Index) Similar(d *Description) []*Description {
	var found ranking
	seen := map[*Description]bool{}
	consider := func(other *Description) {
		if d.mayBeLike(other) && !seen[other] && other.Path != d.Path {
			seen[other] = true
			found.add(d, other, minSimilarity)
		}
	}
	for _, key := range d.keys() {
		var left int
		visit := func(e entry) bool {
			if e.key == key {
				consider(e.Description)
			}
			left--
			return e.key == key && left > 0
		}
		left = maxNeighbours
		x.byTerm.Before(entry{key, d})(visit)
		left = maxNeighbours
		x.byTerm.From(entry{key, d})(visit)
	}
	return found.descriptions()
}

// Nearest returns the descriptions that are most similar to d, the most similar first, and without copies. It
// compares with all descriptions, so use it only to answer a user's request.
func (x Index) Nearest(d *Description, sameBody SameBody) []*Description {
	const least = 0.1 // below this, two texts share words only by chance
	var found ranking
	for other := range x.all.From(entry{Description: new(Description)}) {
		if !areCopies(d, other.Description, sameBody) {
			found.add(d, other.Description, least)
		}
	}
	return found.descriptions()
}

// ranking keeps the best maxRanked descriptions, ordered by descending similarity and then by path.
type ranking []ranked

type ranked struct {
	*Description
	similarity float64
}

func (r *ranking) add(d, other *Description, least float64) {
	next := ranked{other, Similarity(d, other)}
	if next.similarity < least {
		return
	}
	at, _ := slices.BinarySearchFunc(*r, next, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(b.similarity, a.similarity), strings.Compare(a.Path, b.Path))
	})
	if at < maxRanked {
		*r = slices.Insert((*r)[:min(len(*r), maxRanked-1)], at, next)
	}
}

func (r ranking) descriptions() (all []*Description) {
	for _, each := range r {
		all = append(all, each.Description)
	}
	return all
}

// signature has a bit set for each term of a description.
type signature [4]uint64

func (s *signature) add(term uint64) { s[term>>6%4] |= 1 << (term % 64) }

// mayBeLike rules out most pairs without comparing their terms. Each bit in which the signatures differ means a
// term that only one description has.
func (d *Description) mayBeLike(other *Description) bool {
	alone := 0
	for i := range d.bits {
		alone += bits.OnesCount64(d.bits[i] ^ other.bits[i])
	}
	all := len(d.terms) + len(other.terms)
	return float64(all-alone)/float64(all+alone) >= minSimilarity
}
