package match

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"skillsp/resolve"
)

func TestTopAndRankAgree(t *testing.T) {
	vocabulary := strings.Fields("mail mails inbox config configuration HttpClient client 发票 report the")
	random := rand.New(rand.NewPCG(1, 2))
	phrase := func(gap string) string {
		picked := make([]string, 1+random.IntN(4))
		for i := range picked {
			picked[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		return strings.Join(picked, gap)
	}
	for range 300 {
		var listing resolve.Listing
		for i := range random.IntN(20) {
			listing.Entries = append(listing.Entries, resolve.Entry{ID: phrase("-"), Path: strconv.Itoa(i % 15)})
		}
		request, n := phrase(" "), 1+random.IntN(5)
		all := For(listing).Top(request, 20).Hits
		for i, hit := range all {
			if !(hit.Score > 0 && hit.Score <= 1) || len(hit.Words) == 0 || i > 0 && hit.Score > all[i-1].Score {
				t.Fatalf("%q: hit %d of %+v", request, i, all)
			}
		}
		path := strconv.Itoa(random.IntN(15))
		want := Ranking{Rank: 1 + slices.IndexFunc(all, func(h Hit) bool { return h.Entry.Path == path })}
		if i := slices.IndexFunc(all, func(h Hit) bool { return h.Entry.Path != path }); i >= 0 {
			want.Competitor, want.Tied = all[i].Entry.ID, want.Rank > 0 && all[want.Rank-1].Score == all[i].Score
		}
		if got := For(listing).Rank(request, path); got != want {
			t.Fatalf("%q: %s has %+v, not %+v", request, path, got, want)
		}
		if top := For(listing).Top(request, n).Hits; !reflect.DeepEqual(top, all[:min(n, len(all))]) {
			t.Fatalf("%q: the top %d are %+v, of %+v", request, n, top, all)
		}
	}
}

func TestPointers(t *testing.T) {
	names := map[string]bool{"own": true, "pdf": true, "pdf-forms": true}
	for summary, points := range map[string]bool{
		"Reads. For zebras, see pdf.":                 true,
		"Reads. For zebras use the `pdf-forms` skill": true,
		"Reads (zebras → acme:pdf-forms) and writes.": true,
		"Reads; use pdf instead for zebras.":          true,
		"Reads. For zebras, see the manual.":          false,
		"Reads. Use to see zebras in a PDF.":          false,
		"Reads. Use after pdf-forms, on zebras.":      false,
		"Reads. For zebras, see own.":                 false,
	} {
		if got := withoutPointers(summary, "own", names); strings.Contains(got, "zebras") == points || !strings.Contains(got, "Reads") {
			t.Errorf("%q gives %q", summary, got)
		}
	}
}
