package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/precedence"
)

func TestAnExtendedTableEqualsAFreshOne(t *testing.T) {
	random, view := rand.New(rand.NewPCG(1, 2)), files.NewView()
	s := &setup{Setup: driver.Setup{Machine: driver.Machine{View: view, Host: &driver.Host{}}, Merge: precedence.MergeByID}}
	s.Lister.Cost = func(d *driver.Draft) driver.Cost { return driver.Cost{Whole: len(d.Path)} }
	statuses := []driver.Status{driver.Listed, driver.Listed, driver.Hidden, driver.Skipped}
	some := func(folder string, limit int) (members []*member) {
		for i := range random.IntN(limit) {
			r := &summary{Summary: driver.Summary{ID: fmt.Sprint(random.IntN(40)), Status: statuses[random.IntN(len(statuses))], Details: noDetails}}
			r.Path = fmt.Sprint(folder, "/", i)
			r.Stem = fmt.Sprint(random.IntN(200))
			members = append(members, s.memberOf(&driver.Source{Rank: random.IntN(4)}, r, nil))
		}
		return members
	}
	outcome := func(of *table) (lines []string) {
		for _, d := range of.drafts {
			lines = append(lines, fmt.Sprintln(d.Path, d.Status, d.Reason, of.numberOf(d), of.position(d), of.find(idKey(d.ID))))
		}
		return append(lines, fmt.Sprint(of.total, of.ordered()))
	}
	for range 300 {
		installed, added := s.settle(view, some("installed", 40), false), newIndex(some("added", 6)).members
		got, want := outcome(installed.extended(view, added)), outcome(s.settle(view, slices.Concat(added, installed.members), false))
		if !slices.Equal(got, want) {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	}
}
