package cli

import (
	"cmp"

	"skillsp/analysis/workspace"
	"skillsp/internal/text"
)

// counts is workspace.Counts with its names in JSON.
type counts struct {
	Skills       int `json:"skills,omitempty"`
	Subagents    int `json:"subagents,omitempty"`
	Commands     int `json:"commands,omitempty"`
	Hooks        int `json:"hooks,omitempty"`
	Manifests    int `json:"manifests,omitempty"`
	Marketplaces int `json:"marketplaces,omitempty"`
	Settings     int `json:"settings,omitempty"`
	Catalogs     int `json:"catalogs,omitempty"`
	Others       int `json:"others,omitempty"`
}

// describeCounts names the skills and the parts of plugins, or the other files if there are none.
func describeCounts(c workspace.Counts) string {
	type kind struct {
		count int
		noun  string
	}
	list := func(kinds ...kind) string {
		var present []string
		for _, k := range kinds {
			if k.count > 0 {
				present = append(present, text.Count(k.count, k.noun))
			}
		}
		return text.Join(present, "and")
	}
	return cmp.Or(
		list(kind{c.Skills, "skill"}, kind{c.Subagents, "subagent"}, kind{c.Commands, "command"},
			kind{c.Hooks, "hooks file"}, kind{c.Manifests, "manifest"}, kind{c.Marketplaces, "marketplace"}),
		list(kind{c.Settings, "settings file"}, kind{c.Catalogs, "catalog"}, kind{c.Others, "other file"}),
		"0 skills")
}
