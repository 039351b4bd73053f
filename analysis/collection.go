package analysis

import (
	"skillsp/analysis/naming"
	"skillsp/analysis/overlap"
	"skillsp/analysis/references"
	"skillsp/resolve"
)

// Collection is what the rules need to know about the other skills. With the
// zero value, a skill is checked alone.
type Collection struct {
	// Names counts how the skills of the project write their names. It is nil
	// if the user has asked for a strict check against the open format.
	Names func() naming.Tally

	// IsHabit reports whether so many skills of the project have a key that it must be deliberate. It may be nil.
	IsHabit func(key string) bool

	// ConfusedWith returns the most similar skill that a model cannot distinguish from
	// the checked one, in the listing of one of its verdicts. It may be nil.
	ConfusedWith func(*resolve.Verdict) (overlap.Competitor, bool)

	// HasSkill reports whether the project has a skill in a folder of some name. It may be nil.
	HasSkill func(name string) bool

	// Removed has the names that the change under review has removed.
	Removed references.Removed
}
