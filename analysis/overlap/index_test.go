package overlap

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"skillsp/internal/words"
)

type drawer struct {
	*rand.Rand
	reader             words.Reader
	vocabulary, length int
}

func newDrawer(vocabulary, length int) *drawer {
	return &drawer{Rand: rand.New(rand.NewPCG(1, 2)), vocabulary: vocabulary, length: length}
}

func (r *drawer) text() string {
	var drawn []string
	for range r.length {
		drawn = append(drawn, fmt.Sprint("w", r.IntN(r.vocabulary)))
	}
	return strings.Join(drawn, " ")
}

func (r *drawer) describe(number int, text string) *Description {
	name := fmt.Sprint("s", number)
	return Describe(&r.reader, Skill{Path: name, Names: [2]string{name}, Text: text})
}

func (r *drawer) many(n int) (all []*Description) {
	for i := range n {
		all = append(all, r.describe(i, r.text()))
	}
	return all
}

func indexOf(all []*Description) Index { return Index{}.With(nil, all) }

func TestAnEditedIndexAnswersAsAFreshOne(t *testing.T) {
	r := newDrawer(12, 7)
	all := r.many(300)
	got, differ := indexOf(all), func(string, string) bool { return false }
	for edits := range 40 {
		i := r.IntN(len(all))
		old := all[i]
		all[i] = r.describe(i, r.text())
		got = got.With([]*Description{old}, all[i:i+1])
		want := indexOf(all)
		for _, d := range all[i%10*30:][:30] {
			if !slices.Equal(got.Similar(d), want.Similar(d)) || !slices.Equal(got.Nearest(d, differ), want.Nearest(d, differ)) {
				t.Fatalf("after %d edits, they differ for %s", edits+1, d.Text)
			}
		}
	}
}

func TestASmallListingIsSearchedWhole(t *testing.T) {
	r, pairs := newDrawer(9, 7), 0
	for range 100 {
		all := r.many(maxNeighbours)
		index := indexOf(all)
		for _, a := range all {
			found := index.Similar(a)
			for _, b := range all {
				alike := a != b && Similarity(a, b) >= minSimilarity
				if alike != slices.Contains(found, b) {
					t.Fatalf("%q and %q are alike: %v", a.Text, b.Text, alike)
				} else if alike {
					pairs++
				}
			}
		}
	}
	if pairs == 0 {
		t.Error("none are alike")
	}
}

func TestTwinsAreFoundAmongSkillsThatShareAllWords(t *testing.T) {
	r := newDrawer(200, 20)
	all, found := r.many(5000), 0
	for i := range 100 {
		all = append(all, r.describe(-1-i, all[i].Text+fmt.Sprintf(" x%d y%d", i, i)))
	}
	index := indexOf(all)
	for i := range 100 {
		if slices.Contains(index.Similar(all[i]), all[5000+i]) {
			found++
		}
	}
	t.Log(found)
	if found < 90 {
		t.Errorf("%d of 100 twins are found", found)
	}
}

func BenchmarkAlike(b *testing.B) {
	for _, vocabulary := range []int{10, 200, 20_000} {
		for _, skills := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("words=%d/skills=%d", vocabulary, skills), func(b *testing.B) {
				all := newDrawer(vocabulary, 30).many(skills)
				for b.Loop() {
					index := indexOf(all)
					for _, d := range all {
						index.Similar(d)
					}
				}
			})
		}
	}
}
