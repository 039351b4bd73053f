// Package compare finds how two snapshots of a project differ in their effect:
// what each runtime loads, tells the model and lets a skill do, and how the
// trigger requests rank. It knows nothing about git, or about how the result
// is shown.
package compare

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/analysis/audit"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/parallel"
	"skillsp/resolve"
)

// Kind is what a change is about.
type Kind string

// The kinds, with the values of Before and After for each.
const (
	Added       Kind = "added"       // nothing, and the status
	Removed     Kind = "removed"     // the status, and nothing
	Status      Kind = "status"      // the statuses
	Approval    Kind = "approval"    // Needed or NotNeeded
	Description Kind = "description" // the texts that the model gets
	Ability     Kind = "ability"     // nothing; see Change.Ability
	Version     Kind = "version"     // the version that was kept, twice
)

// Whether a call by the model needs approval.
const (
	Needed    = "needed"
	NotNeeded = "not needed"
)

// What a change may be about, other than the skills and commands in the listing.
const (
	Subagent = "subagent"
	Plugin   = "plugin"
	Other    = "other" // the files outside all skills and plugins
)

// Change is one difference for one runtime.
type Change struct {
	Runtime       *resolve.Runtime
	Kind          Kind
	ID            string // of a skill, a command, a subagent or a plugin
	Path          string // "" for a built-in skill
	Before, After string

	Noun        string          // Subagent, Plugin or Other; "" for a skill or a command
	Reason      message.Message // for the new status, if that is not listed
	Description string          // of what was added
	OtherID     string          // of what was added or removed, if it was only renamed
	SameFile    bool            // it was added or removed because the runtime now reads, or no longer reads, the file
	SameText    bool            // the description is the same, and another part of it is cut off

	StillNamed []Place // the places that name what was removed, though nothing has that name now

	Ability audit.Ability

	File           string // one of the plugin's files that changed
	Files          int    // their number
	IgnoredVersion string // the marketplace's new version, which the manifest's overrules
}

// Tokens is the cost of a runtime's listing of skills. It is 0 where the runtime is not in use.
type Tokens struct {
	Runtime       *resolve.Runtime
	Before, After int
}

// Result has all the differences. Changes are sorted by runtime, then by ID.
type Result struct {
	Changes []Change
	Bodies  []Body
	Ranks   []Rank
	Tokens  []Tokens
}

// Snapshots compares the files in a launch folder, and those that the runtimes find from there.
func Snapshots(before, after *workspace.Snapshot, dir string) Result {
	sides := []*side{
		{Scope: workspace.Scope{Snapshot: before, Dirs: []string{dir}}},
		{Scope: workspace.Scope{Snapshot: after, Dirs: []string{dir}}},
	}
	parallel.Each(len(sides), func(i int) { sides[i].survey() })
	c := &comparison{before: sides[0], after: sides[1]}
	var result Result
	var pairs []pair
	var inUse []*resolve.Runtime
	for _, r := range resolve.Runtimes() {
		was, is := c.before.runtimes[r], c.after.runtimes[r]
		if was.inUse || is.inUse {
			inUse = append(inUse, r)
			own := c.pairs(was, is)
			pairs = append(pairs, own...)
			result.Ranks = append(result.Ranks, c.ranks(was, is, own)...)
			result.Tokens = append(result.Tokens, tokensOf(r, was, is))
		}
	}
	for _, p := range pairs {
		result.Changes = append(result.Changes, c.changes(p)...)
	}
	result.Bodies = c.bodies(pairs)
	if inUse == nil {
		inUse = slices.DeleteFunc(resolve.Runtimes(), func(r *resolve.Runtime) bool { return !r.IsFormat() })
	}
	result.Changes = slices.Concat(result.Changes, c.abilities(pairs, inUse), c.versions())
	order := resolve.Runtimes()
	slices.SortStableFunc(result.Changes, func(a, b Change) int {
		return cmp.Or(slices.Index(order, a.Runtime)-slices.Index(order, b.Runtime), strings.Compare(a.ID, b.ID))
	})
	return result
}

type comparison struct{ before, after *side }

// side is one of the two snapshots.
type side struct {
	workspace.Scope
	runtimes map[*resolve.Runtime]loaded
	plugins  []plugin
	auditor  *audit.Auditor
}

// loaded is what one runtime loads on one side.
type loaded struct {
	inUse   bool
	members []*member
	listing resolve.Listing
	surveys []resolve.Survey // of the skills and commands
}

// member is a skill, a command or a subagent.
type member struct {
	*resolve.Verdict
	runtime  *resolve.Runtime // not Verdict.Runtime, which for a subagent is the runtime's variant for subagents
	subagent bool
}

func (s *side) survey() {
	s.runtimes = map[*resolve.Runtime]loaded{}
	s.plugins = s.findPlugins()
	s.auditor = audit.New(s.View, s.Dirs[0])
	skills, subagents := s.SurveysWithParts()
	for i, survey := range slices.Concat(skills, subagents) {
		l := s.runtimes[survey.Runtime]
		if !l.inUse { // A later survey has only skills that the runtime would not find from here.
			l.inUse = true
			l.listing = survey.Listing()
		}
		if i < len(skills) {
			l.surveys = append(l.surveys, survey)
		}
		for _, v := range survey.Verdicts {
			if v.SameAs == nil {
				l.members = append(l.members, &member{v, survey.Runtime, i >= len(skills)})
			}
		}
		s.runtimes[survey.Runtime] = l
	}
}

func tokensOf(r *resolve.Runtime, was, is loaded) Tokens {
	listings := []resolve.Listing{was.listing, is.listing}
	if was.listing.Text == is.listing.Text {
		listings = listings[:1]
	}
	counts := make([]int, len(listings))
	parallel.Each(len(listings), func(i int) { counts[i] = listings[i].Tokens() })
	return Tokens{r, counts[0], counts[len(counts)-1]}
}
