package changes

import (
	"cmp"

	"skillsp/cli/internal/compare"
	"skillsp/cli/internal/terminal"
)

type jsonChange struct {
	Runtime string       `json:"runtime"`
	ID      string       `json:"id"`
	Path    string       `json:"path,omitempty"`
	Kind    compare.Kind `json:"kind"`
	Before  string       `json:"before"`
	After   string       `json:"after"`

	Of      string `json:"of,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Ability string `json:"ability,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`

	StillNamed []jsonPlace `json:"stillNamed,omitempty"`
}

type jsonPlace struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type jsonBody struct {
	ID     string `json:"id"`
	Path   string `json:"path"`
	Of     string `json:"of,omitempty"`
	Before int    `json:"before"`
	After  int    `json:"after"`
}

type jsonRank struct {
	Runtime       string `json:"runtime"`
	ID            string `json:"id"`
	Path          string `json:"path"`
	File          string `json:"file"`
	Request       string `json:"request"`
	ShouldTrigger bool   `json:"shouldTrigger"`
	Before        int    `json:"before"`
	After         int    `json:"after"`
	Better        bool   `json:"better"`
	FirstBefore   string `json:"firstBefore"`
	FirstAfter    string `json:"firstAfter"`
}

type jsonTokens struct {
	Runtime string `json:"runtime"`
	Before  int    `json:"before"`
	After   int    `json:"after"`
}

// JSON prints every change, also of bodies and ranks, and the tokens of each runtime's listing.
func JSON(w *terminal.Writer, result compare.Result) error {
	changes := make([]jsonChange, len(result.Changes))
	for i, c := range result.Changes {
		if c.Kind == compare.Ability {
			c.After = c.Ability.Text.String()
		}
		changes[i] = jsonChange{
			Runtime: c.Runtime.Name, ID: c.ID, Path: w.Show(c.Path), Kind: c.Kind, Before: c.Before, After: c.After,
			Of: c.Noun, Reason: c.Reason.String(), Ability: c.Ability.Kind, File: w.Show(cmp.Or(c.File, c.Ability.Path)), Line: c.Ability.Line,
		}
		for _, place := range c.StillNamed {
			changes[i].StillNamed = append(changes[i].StillNamed, jsonPlace{w.Show(place.Path), place.Line})
		}
	}
	tokens := make([]jsonTokens, len(result.Tokens))
	for i, t := range result.Tokens {
		tokens[i] = jsonTokens{t.Runtime.Name, t.Before, t.After}
	}
	bodies := make([]jsonBody, len(result.Bodies))
	for i, b := range result.Bodies {
		bodies[i] = jsonBody{b.Of.ID, w.Show(b.Of.Path), b.Of.Noun, b.Before, b.After}
	}
	ranks := make([]jsonRank, len(result.Ranks))
	for i, r := range result.Ranks {
		ranks[i] = jsonRank{
			Runtime: r.Skill.Runtime.Name, ID: r.Skill.ID, Path: w.Show(r.Skill.Path), File: w.Show(r.File),
			Request: r.Request, ShouldTrigger: r.ShouldTrigger, Better: r.IsBetter(),
			Before: r.Before.Rank, After: r.After.Rank, FirstBefore: r.Before.First, FirstAfter: r.After.First,
		}
	}
	return w.JSON(map[string]any{"changes": changes, "bodies": bodies, "ranks": ranks, "tokens": tokens})
}
