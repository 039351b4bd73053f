package resolve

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

// localeCompare orders skills by ID, as JavaScript's function of that name does.
func localeCompare(a, b *Verdict) int {
	return strings.Compare(a.reading.sortKey.Get(a.ID, sortKey), b.reading.sortKey.Get(b.ID, sortKey))
}

// sortReversed is a stable sort for verdicts that mostly stand in the opposite
// order, which is the library's worst case.
func sortReversed(verdicts []*Verdict, compare func(a, b *Verdict) int) {
	for start, end := 0, 1; start < len(verdicts); end++ {
		if end == len(verdicts) || compare(verdicts[end-1], verdicts[end]) <= 0 {
			slices.Reverse(verdicts[start:end])
			start = end
		}
	}
	slices.SortStableFunc(verdicts, compare)
}
