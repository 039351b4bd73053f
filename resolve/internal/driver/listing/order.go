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
	if sortsAsBytes(a.ID) && sortsAsBytes(b.ID) {
		return strings.Compare(a.ID, b.ID)
	}
	return strings.Compare(a.SortKey.Get(a.ID, sortKey), b.SortKey.Get(b.ID, sortKey))
}

// sortsAsBytes reports whether an ID has only characters that the collation and ASCII put in the same order.
func sortsAsBytes(id string) bool {
	return !strings.ContainsFunc(id, func(r rune) bool { return r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') })
}

// CompareTexts is LocaleCompare for any two texts.
func CompareTexts(a, b string) int { return strings.Compare(sortKey(a), sortKey(b)) }
