package findings

import (
	"skillsp/analysis"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/text"
)

// jsonFix is a change to files, in JSON.
type jsonFix struct {
	Title   string       `json:"title"`
	Safe    bool         `json:"safe"`
	Masked  bool         `json:"masked,omitempty"`
	Creates []jsonCreate `json:"creates,omitempty"`
	Edits   []jsonEdit   `json:"edits"`
	Moves   []JSONMove   `json:"moves,omitempty"`
}

// jsonEdit replaces a range of a file with a text.
type jsonEdit struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Text      string `json:"text"`
}

type jsonCreate struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// JSONMove renames a file or a folder.
type JSONMove struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// fixInJSON returns a fix with its paths and positions as reports show them.
func fixInJSON(paths terminal.Paths, fix analysis.PlacedFix) jsonFix {
	out := jsonFix{Title: text.Mask(fix.Title.String()), Safe: fix.Safe, Masked: fix.Masked, Edits: []jsonEdit{}}
	for _, create := range fix.Creates {
		out.Creates = append(out.Creates, jsonCreate{paths.Show(create.Path), create.Text})
	}
	for _, e := range fix.Edits {
		out.Edits = append(out.Edits, jsonEdit{paths.Show(e.Path), e.Start.Line + 1, e.Start.Column + 1, e.End.Line + 1, e.End.Column + 1, e.Text})
	}
	for _, move := range fix.Moves {
		out.Moves = append(out.Moves, JSONMove{paths.Show(move.From), paths.Show(move.To)})
	}
	return out
}
