package listing

import (
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"skillsp/resolve/internal/driver"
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
func LocaleCompare(a, b *driver.Draft) int {
	return strings.Compare(a.Reading.SortKey.Get(a.ID, sortKey), b.Reading.SortKey.Get(b.ID, sortKey))
}

// CompareTexts is LocaleCompare for any two texts.
func CompareTexts(a, b string) int { return strings.Compare(sortKey(a), sortKey(b)) }
