package listing

import (
	"math/rand/v2"
	"testing"

	"skillsp/resolve/internal/driver"
)

func TestIDsAreOrderedAsTheCollatorOrdersThem(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("--0199abyzz_A:é")
	draft := func() *driver.Draft {
		id := make([]rune, random.IntN(5))
		for i := range id {
			id[i] = letters[random.IntN(len(letters))]
		}
		return &driver.Draft{Member: new(driver.Member), ID: string(id)}
	}
	for range 20_000 {
		a, b := draft(), draft()
		if got, want := LocaleCompare(a, b), CompareTexts(a.ID, b.ID); got != want {
			t.Fatalf("%q and %q compare as %d, not %d", a.ID, b.ID, got, want)
		}
	}
}
