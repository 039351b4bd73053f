// Package precedence has the ways in which several runtimes choose between skills
// with the same ID. It must not know any one runtime.
package precedence

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// LastWins shadows each draft whose key a later draft has too. It considers only the drafts for which
// contends is true.
func LastWins(drafts []*driver.Draft, contends func(*driver.Draft) bool, key func(*driver.Draft) string) {
	if len(drafts) < 2 {
		return
	}
	winners := make(map[string]*driver.Draft, len(drafts))
	for _, d := range slices.Backward(drafts) {
		if !contends(d) {
			continue
		}
		contested := key(d)
		winner := winners[contested]
		if winner == nil {
			winners[contested] = d
		} else if d.Loads() {
			d.Status, d.ShadowedBy = driver.Shadowed, winner
			d.Reason = message.New("a built-in skill takes its place")
			if winner.Path != "" {
				d.Reason = message.New("%s takes its place", d.Setup.PathOf(winner.Path))
			}
		}
	}
}

// MergeByID is the usual precedence: the highest rank takes an ID, and a
// skipped file shadows nothing.
func MergeByID(drafts []*driver.Draft) {
	LastWins(drafts, (*driver.Draft).Loads, func(d *driver.Draft) string { return d.ID })
}

// FirstWins shadows each skill that loads and whose key an earlier one has too.
func FirstWins(drafts []*driver.Draft, key func(*driver.Draft) string) {
	lastFirst := slices.Clone(drafts)
	slices.Reverse(lastFirst)
	LastWins(lastFirst, (*driver.Draft).Loads, key)
}
