package resolve

import (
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
