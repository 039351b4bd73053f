package resolve

import (
	"cmp"
	"slices"
)

// lastWins shadows, among the verdicts that contend, each one whose key a
// later one has too.
func lastWins(verdicts []*Verdict, contends func(*Verdict) bool, key func(*Verdict) string) {
	winners := make(map[string]*Verdict, len(verdicts))
	for _, v := range slices.Backward(verdicts) {
		if !contends(v) {
			continue
		}
		contested := key(v)
		if winner := winners[contested]; winner == nil {
			winners[contested] = v
		} else if v.loads() {
			v.Status, v.ShadowedBy = Shadowed, winner
			v.Reason = cmp.Or(v.resolution.Show(winner.Path), "a built-in skill") + " takes its place"
		}
	}
}

// mergeByID is the usual precedence: the highest rank takes an ID, and a
// skipped file shadows nothing.
func mergeByID(verdicts []*Verdict) {
	lastWins(verdicts, (*Verdict).loads, func(v *Verdict) string { return v.ID })
}

// firstWins shadows each skill that loads and whose key an earlier one has too.
func firstWins(verdicts []*Verdict, key func(*Verdict) string) {
	lastFirst := slices.Clone(verdicts)
	slices.Reverse(lastFirst)
	lastWins(lastFirst, (*Verdict).loads, key)
}
