package overlap

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
)

// Index finds the descriptions that are similar to a given one, in a time that does not grow with their number. It
// never changes. Its answers depend only on the descriptions that it contains, not on the order of the edits that
// produced them.
type Index struct {
	sorted []*Description   // by compare, which puts similar ones close together
	byTerm map[uint64][]int // places in sorted, by each of their keys

	replaced map[string]bool // the paths whose descriptions in sorted no longer count
	edited   []*Description  // their replacements, sorted by compare
}

const (
	maxNeighbours = 16 // how many descriptions on each side of one are compared with it, for each of its keys
	maxRanked     = 16 // how many of the most similar ones are examined closely
)

func compare(a, b *Description) int {
	if a == b {
		return 0
	}
	return cmp.Or(slices.Compare(a.terms, b.terms), strings.Compare(a.Path, b.Path))
}

// keys returns enough of the first terms that any two similar descriptions share one of them.
func (d *Description) keys() set {
	return d.terms[:min(len(d.terms), len(d.terms)-int(minSimilarity*float64(len(d.terms)))+1)]
}

// NewIndex indexes descriptions, which must have different paths.
func NewIndex(all []*Description) *Index {
	x := &Index{sorted: slices.SortedFunc(slices.Values(all), compare), byTerm: map[uint64][]int{}}
	for i, d := range x.sorted {
		for _, key := range d.keys() {
			x.byTerm[key] = append(x.byTerm[key], i)
		}
	}
	return x
}

// With returns the index as NewIndex made it, but with other descriptions for
// some paths. Each of those makes a search a little slower.
func (x *Index) With(edited []*Description) *Index {
	next := &Index{x.sorted, x.byTerm, map[string]bool{}, slices.SortedFunc(slices.Values(edited), compare)}
	for _, d := range edited {
		next.replaced[d.Path] = true
	}
	return next
}

// Similar returns the descriptions that are similar enough to d to be Confusable, the most similar first.
func (x *Index) Similar(d *Description) []*Description {
	var found ranking
	seen := map[*Description]bool{}
	consider := func(other *Description) {
		if d.mayBeLike(other) && !seen[other] && other.Path != d.Path {
			seen[other] = true
			found.add(d, other, minSimilarity)
		}
	}
	place, _ := slices.BinarySearchFunc(x.sorted, d, compare)
	placeInEdited, _ := slices.BinarySearchFunc(x.edited, d, compare)
	for _, key := range d.keys() {
		places := x.byTerm[key]
		at, _ := slices.BinarySearch(places, place)
		x.walk(key, at-1, placeInEdited-1, -1, consider)
		x.walk(key, at, placeInEdited, +1, consider)
	}
	return found.descriptions()
}

// walk visits the next descriptions that have a key, in one direction. It
// merges the indexed ones, from i, with the edited ones, from j.
func (x *Index) walk(key uint64, i, j, step int, visit func(*Description)) {
	places := x.byTerm[key]
	for left := maxNeighbours; left > 0; {
		indexed, edited := 0 <= i && i < len(places), 0 <= j && j < len(x.edited)
		switch {
		case indexed && x.replaced[x.sorted[places[i]].Path]:
			i += step
		case edited && !x.edited[j].keys().has(key):
			j += step
		case indexed && (!edited || step*compare(x.sorted[places[i]], x.edited[j]) < 0):
			visit(x.sorted[places[i]])
			i, left = i+step, left-1
		case edited:
			visit(x.edited[j])
			j, left = j+step, left-1
		default:
			return
		}
	}
}

// Nearest returns the descriptions that are most similar to d, the most similar first, and without copies. It
// compares with all descriptions, so use it only to answer a user's request.
func (x *Index) Nearest(d *Description) []*Description {
	const least = 0.1 // below this, two texts share words only by chance
	var found ranking
	for _, other := range x.sorted {
		if !x.replaced[other.Path] && !areCopies(d, other) {
			found.add(d, other, least)
		}
	}
	for _, other := range x.edited {
		if !areCopies(d, other) {
			found.add(d, other, least)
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
