package installed

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/resolve"
)

// Unlisted is a skill that some runtimes keep from their model for one reason.
type Unlisted struct {
	Skill    *Skill
	Runtimes []*resolve.Runtime // none if no runtime on the machine looks in its folder
	Status   resolve.Status
	Reason   message.Message

	cause cause
}

// cause is a kind of reason. It decides what the user can do.
type cause int

// The causes, from the one that a user is least likely to want.
const (
	notLoaded cause = iota
	notSearched
	crowdedOut
	shadowed
	bySetting
	byAuthor
	byCopy // the skill reaches the model from another place
)

func unlistedOf(skills []*Skill) (all []Unlisted) {
	names := map[string]string{} // by the path of a verdict
	for _, s := range skills {
		for _, use := range s.Uses {
			names[use.Path] = s.Name
		}
	}
	for _, s := range skills {
		first := len(all)
		if len(s.Uses) == 0 {
			all = append(all, Unlisted{s, nil, resolve.Skipped, message.New("no runtime on this machine looks in its folder"), notSearched})
		}
		for _, use := range s.Uses {
			if use.Status == resolve.Listed {
				continue
			}
			if i := slices.IndexFunc(all[first:], func(u Unlisted) bool { return u.Status == use.Status && u.Reason == use.Reason }); i >= 0 {
				all[first+i].Runtimes = append(all[first+i].Runtimes, use.Runtime)
				continue
			}
			u := Unlisted{s, []*resolve.Runtime{use.Runtime}, use.Status, use.Reason, causeOf(use.Verdict)}
			if use.ShadowedBy != nil && !s.isCommand && names[use.ShadowedBy.Path] == s.Name {
				u.cause = byCopy
			}
			all = append(all, u)
		}
	}
	slices.SortStableFunc(all, func(a, b Unlisted) int { return int(a.cause - b.cause) })
	return all
}

func causeOf(v *resolve.Verdict) cause {
	switch {
	case v.IsCrowdedOut():
		return crowdedOut
	case v.IsDecidedBySetting():
		return bySetting
	case v.Status == resolve.Hidden:
		return byAuthor
	case v.Status == resolve.Shadowed:
		return shadowed
	default:
		return notLoaded
	}
}
