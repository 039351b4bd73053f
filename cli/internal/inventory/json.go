package inventory

import (
	"skillsp/analysis/installed"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/message"
	"skillsp/resolve"
)

type report struct {
	Runtimes  []total    `json:"runtimes"`
	Costs     []cost     `json:"costs"`
	NotListed []unlisted `json:"notListed"`
	DeadLinks []deadLink `json:"deadLinks"`
	Copies    []copies   `json:"copies"`

	UnreadLocks []string `json:"unreadLocks,omitempty"`
}

type total struct {
	Runtime    string `json:"runtime"`
	Listed     int    `json:"listed"`
	Tokens     int    `json:"tokens"`
	BuiltIn    int    `json:"builtIn"`
	Cut        int    `json:"cut"`
	OverBudget bool   `json:"overBudget"`
}

type place struct {
	Path      string   `json:"path"`
	UsedBy    []string `json:"usedBy"`
	Plugin    string   `json:"plugin,omitempty"`
	EnabledAt string   `json:"enabledAt,omitempty"`
	Origin    string   `json:"origin,omitempty"`
	Record    string   `json:"record,omitempty"`
}

type cost struct {
	Name    string  `json:"name"`
	Runtime string  `json:"runtime"`
	Tokens  int     `json:"tokens"`
	Places  []place `json:"places"`
}

type unlisted struct {
	Name     string          `json:"name"`
	Runtimes []string        `json:"runtimes"`
	Status   resolve.Status  `json:"status"`
	Reason   message.Message `json:"reason"`
	place
}

type deadLink struct {
	Path     string   `json:"path"`
	Target   string   `json:"target"`
	Runtimes []string `json:"runtimes"`
}

type copies struct {
	Name      string   `json:"name"`
	Identical bool     `json:"identical"`
	Paths     []string `json:"paths"`
	Differing []string `json:"differing"`
	Removable string   `json:"removable,omitempty"`
	Places    []place  `json:"places"`
}

// JSON prints the whole inventory.
func JSON(out *terminal.Writer, found installed.Inventory) error {
	r := report{[]total{}, []cost{}, []unlisted{}, []deadLink{}, []copies{}, nil}
	for _, path := range found.UnreadLocks {
		r.UnreadLocks = append(r.UnreadLocks, out.Show(path))
	}
	for _, t := range found.Runtimes {
		r.Runtimes = append(r.Runtimes, total{t.Runtime.Name, t.Listed, t.Tokens, t.BuiltIn, t.Cut, t.IsOverBudget})
	}
	for _, c := range found.Costs {
		r.Costs = append(r.Costs, cost{c.Name, c.Runtime.Name, c.Tokens, places(out, c.Skills...)})
	}
	for _, u := range found.Unlisted {
		r.NotListed = append(r.NotListed, unlisted{u.Skill.Name, names(u.Runtimes), u.Status, u.Reason, places(out, u.Skill)[0]})
	}
	for _, link := range found.DeadLinks {
		r.DeadLinks = append(r.DeadLinks, deadLink{out.Show(link.Path), link.Target, names(link.Runtimes)})
	}
	for _, c := range found.Copies {
		row := copies{Name: c.Name, Identical: len(c.Differing) == 0, Differing: append([]string{}, c.Differing...), Places: places(out, c.Skills...)}
		for _, p := range row.Places {
			row.Paths = append(row.Paths, p.Path)
		}
		if removable := c.Removable(); removable != nil {
			row.Removable = out.Show(removable.Path)
		}
		r.Copies = append(r.Copies, row)
	}
	return out.JSON(r)
}

func places(out *terminal.Writer, skills ...*installed.Skill) (all []place) {
	for _, s := range skills {
		all = append(all, place{out.Show(s.Path), names(s.UsedBy()), s.Plugin.Name, s.Plugin.EnabledAt.String(), s.Origin.Source, out.Show(s.Origin.Record)})
	}
	return all
}

func names(runtimes []*resolve.Runtime) []string {
	all := make([]string, len(runtimes))
	for i, r := range runtimes {
		all[i] = r.Name
	}
	return all
}
