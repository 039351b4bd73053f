package engine

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/internal/message"
)

// LastWins shadows, among the drafts that contend, each one whose key a
// later one has too.
func LastWins(drafts []*Draft, contends func(*Draft) bool, key func(*Draft) string) {
	if len(drafts) < 2 {
		return
	}
	winners := make(map[string]*Draft, len(drafts))
	for _, d := range slices.Backward(drafts) {
		if !contends(d) {
			continue
		}
		contested := key(d)
		if winner := winners[contested]; winner == nil {
			winners[contested] = d
		} else if d.Loads() {
			d.Status, d.ShadowedBy = Shadowed, winner
			d.Reason = message.New("%s takes its place", cmp.Or(d.Setup.Show(winner.Path), "a built-in skill"))
		}
	}
}

// MergeByID is the usual precedence: the highest rank takes an ID, and a
// skipped file shadows nothing.
func MergeByID(drafts []*Draft) {
	LastWins(drafts, (*Draft).Loads, func(d *Draft) string { return d.ID })
}

// FirstWins shadows each skill that loads and whose key an earlier one has too.
func FirstWins(drafts []*Draft, key func(*Draft) string) {
	lastFirst := slices.Clone(drafts)
	slices.Reverse(lastFirst)
	LastWins(lastFirst, (*Draft).Loads, key)
}

// joinLinked gives a file that has lost to itself, by another path, the verdict on that path.
func joinLinked(drafts []*Draft) {
	for _, d := range drafts {
		if winner := d.ShadowedBy; winner != nil && filepath.IsAbs(d.Path) && d.Setup.realPath(winner.Path) == d.Setup.realPath(d.Path) {
			d.SameAs, d.ID, d.Status, d.Approval, d.ShadowedBy = winner, winner.ID, winner.Status, winner.Approval, winner.ShadowedBy
		}
	}
}

// YieldsTo reports whether another verdict has taken this one's place.
func (d *Draft) YieldsTo(other *Draft) bool { return d.ShadowedBy == other || d.SameAs == other }
