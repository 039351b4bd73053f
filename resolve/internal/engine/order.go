package engine

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

type collator struct {
	*collate.Collator
	buffer collate.Buffer
}

var collators = sync.Pool{New: func() any { return &collator{Collator: collate.New(language.Und)} }}

func sortKey(id string) string {
	c := collators.Get().(*collator)
	defer collators.Put(c)
	c.buffer.Reset()
	return string(c.KeyFromString(&c.buffer, id))
}

// LocaleCompare orders skills by ID, as JavaScript's function of that name does.
func LocaleCompare(a, b *Draft) int {
	return strings.Compare(a.Reading.sortKey.Get(a.ID, sortKey), b.Reading.sortKey.Get(b.ID, sortKey))
}

// CompareTexts is LocaleCompare for any two texts.
func CompareTexts(a, b string) int { return strings.Compare(sortKey(a), sortKey(b)) }

// SortReversed is a stable sort for drafts that mostly stand in the opposite
// order, which is the library's worst case.
func SortReversed(drafts []*Draft, compare func(a, b *Draft) int) {
	for start, end := 0, 1; start < len(drafts); end++ {
		if end == len(drafts) || compare(drafts[end-1], drafts[end]) <= 0 {
			slices.Reverse(drafts[start:end])
			start = end
		}
	}
	slices.SortStableFunc(drafts, compare)
}
