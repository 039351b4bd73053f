package findings

import (
	"skillsp/cli/internal/terminal"
	"skillsp/internal/text"
)

type jsonReport struct {
	Skills     int           `json:"skills"`
	Checked    jsonCounts    `json:"checked"`
	Suppressed int           `json:"suppressed"`
	Excluded   int           `json:"excluded,omitempty"`
	Since      Since         `json:"since,omitzero"`
	Findings   terminal.List `json:"findings"`
}

// jsonCounts is workspace.Counts with its names in JSON.
type jsonCounts struct {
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

type jsonFinding struct {
	Path      string    `json:"path"`
	Line      int       `json:"line"`
	Column    int       `json:"column"`
	EndLine   int       `json:"endLine"`
	EndColumn int       `json:"endColumn"`
	Severity  string    `json:"severity"`
	Rule      string    `json:"rule"`
	Message   string    `json:"message"`
	Runtimes  []string  `json:"runtimes"`
	Fixable   bool      `json:"fixable"`
	Fixes     []jsonFix `json:"fixes"`
}

// JSON prints a report as one JSON object.
func JSON(w *terminal.Writer, r Report) error {
	out := jsonReport{
		Skills: r.Checked.Skills, Checked: jsonCounts(r.Checked), Suppressed: len(r.Suppressed), Excluded: r.Excluded,
		Since: r.Since,
	}
	return w.JSONWithList(out, len(r.Findings), func(i int) any {
		f := r.Findings[i]
		fixes := make([]jsonFix, len(f.Fixes))
		for n, fix := range f.Fixes {
			fixes[n] = fixInJSON(w.Paths, fix)
		}
		return jsonFinding{
			Path: f.Path, Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn,
			Severity: f.Severity.String(), Rule: f.Rule.Name, Message: text.Mask(f.Message.String()),
			Runtimes: append([]string{}, f.Runtimes...), Fixable: f.Fixable, Fixes: fixes,
		}
	})
}
