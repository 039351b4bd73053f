package installed

import (
	"cmp"
	"slices"

	"skillsp/internal/parallel"
	"skillsp/resolve"
)

// Total is what one runtime sends to its model in every request.
type Total struct {
	Runtime      *resolve.Runtime
	Listed       int // with the commands and the built-in skills
	BuiltIn      int
	Cut          int // the entries whose text the model does not get in full
	Tokens       int
	IsOverBudget bool
}

// count returns a listing's total, and gives each skill the cost of its entries.
func (c *collection) count(listing resolve.Listing) Total {
	total := Total{Runtime: listing.Runtime, Listed: len(listing.Entries), Tokens: listing.Tokens()}
	total.IsOverBudget = listing.Budget != nil && listing.Budget.Used > listing.Budget.Limit
	tokens := make([]int, len(listing.Entries))
	parallel.Each(len(tokens), func(i int) { tokens[i] = listing.Entries[i].Tokens() })
	for i, entry := range listing.Entries {
		if entry.Cut {
			total.Cut++
		}
		if entry.Path == "" {
			total.BuiltIn++
		} else if s := c.skills[c.keyOf(entry.Path)]; s != nil && s.useBy(listing.Runtime) != nil {
			s.useBy(listing.Runtime).Tokens += tokens[i]
		}
	}
	return total
}

// Cost is what a skill with its copies, or a whole plugin, costs in the runtime in which it costs most.
type Cost struct {
	Name    string
	Plugin  resolve.Supplier // zero for a skill
	Runtime *resolve.Runtime
	Tokens  int
	Skills  []*Skill
}

func costsOf(skills []*Skill) []Cost {
	type item struct {
		name     string
		isPlugin bool
	}
	type key struct {
		item
		runtime *resolve.Runtime
	}
	var costs []Cost
	index := map[key]int{}
	for _, s := range skills {
		for _, use := range s.Uses {
			if use.Status != resolve.Listed {
				continue
			}
			plugin := use.Supplier()
			k := key{item{cmp.Or(plugin.Name, s.Name), plugin.Name != ""}, use.Runtime}
			if _, ok := index[k]; !ok {
				index[k] = len(costs)
				costs = append(costs, Cost{Name: k.name, Plugin: plugin, Runtime: use.Runtime})
			}
			cost := &costs[index[k]]
			cost.Tokens += use.Tokens
			cost.Skills = append(cost.Skills, s)
		}
	}
	slices.SortStableFunc(costs, func(a, b Cost) int { return b.Tokens - a.Tokens })
	seen := map[item]bool{}
	return slices.DeleteFunc(costs, func(cost Cost) bool {
		it := item{cost.Name, cost.Plugin.Name != ""}
		isRepeat := seen[it]
		seen[it] = true
		return isRepeat
	})
}
