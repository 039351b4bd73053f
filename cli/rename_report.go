package cli

import (
	"fmt"
	"maps"
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/paths"
	"skillsp/analysis/refactor"
	"skillsp/cli/internal/findings"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/save"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// renameReport says what a rename has done. Apart from the start of a move, it names files and places as they are afterwards.
type renameReport struct {
	Path       string              `json:"path"`
	Moves      []findings.JSONMove `json:"moves"`
	Changed    []string            `json:"changed"`
	InDoubt    []leftPlace         `json:"inDoubt"`
	Unquotable []leftPlace         `json:"unquotable"`
}

// leftPlace is a place that still has the old name.
type leftPlace struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Text   string `json:"text"` // the words around it
}

func (a *app) reportOnRename(view *files.View, s *resolve.Skill, set refactor.Renaming, replacements []save.Replacement, doubts []paths.Target) renameReport {
	moves := realMoves(view, set.Moves)
	report := renameReport{Path: a.out.Show(change.After(set.Moves, s.Path)), Moves: []findings.JSONMove{}, Changed: []string{}}
	for _, move := range set.Moves {
		report.Moves = append(report.Moves, findings.JSONMove{From: a.out.Show(move.From), To: a.out.Show(move.To)})
	}
	for _, r := range replacements {
		report.Changed = append(report.Changed, a.realPathOf(view, change.After(moves, r.Path)).Shown)
	}
	report.InDoubt, report.Unquotable = a.leftPlaces(view, doubts, set.Set), a.leftPlaces(view, set.Unquotable, set.Set)
	return report
}

func realMoves(view *files.View, moves []change.Move) (resolved []change.Move) {
	for _, move := range moves {
		resolved = append(resolved, change.Move{From: view.Real(move.From), To: view.Real(move.To)})
	}
	return resolved
}

// leftPlaces returns where targets are after a change.
func (a *app) leftPlaces(view *files.View, targets []paths.Target, after change.Set) []leftPlace {
	const maxContext = 40 // columns
	spans := map[string][]text.Span{}
	for _, t := range targets {
		spans[t.Path] = append(spans[t.Path], t.Span)
	}
	places, byFile := []leftPlace{}, editsByFile(view, after.Edits)
	for _, path := range slices.Sorted(maps.Keys(spans)) {
		edits := byFile[view.Real(path)]
		src := text.Apply(view.Read(path).Text, edits)
		mapper, masked := text.NewMapper(src, text.CodePoints), analysis.MaskedFile(path, src)
		slices.SortFunc(spans[path], func(a, b text.Span) int { return a.Start - b.Start })
		for _, span := range spans[path] {
			start := span.After(edits).Start
			at := mapper.Position(start)
			line := mapper.Line(at.Line)
			around := text.LastColumns(masked[line.Start:start], maxContext) + text.FirstColumns(masked[start:line.End], 2*maxContext)
			places = append(places, leftPlace{a.out.Show(change.After(after.Moves, path)), at.Line + 1, at.Column + 1, around})
		}
	}
	return places
}

func (a *app) printRename(r renameReport) error {
	if a.format == "json" {
		return a.out.JSON(r)
	}
	for _, move := range r.Moves {
		a.out.Say(message.New("Moved %s to %s", move.From, move.To))
	}
	for _, path := range r.Changed {
		a.out.Say(message.New("Changed %s", path))
	}
	sayLeft(a.out.Say, r.InDoubt, r.Unquotable)
	return nil
}

func sayLeft(say func(message.Message), inDoubt, unquotable []leftPlace) {
	list := func(heading message.Message, places []leftPlace) {
		if len(places) > 0 {
			say(heading)
		}
		for _, p := range places {
			say(message.Verbatim(fmt.Sprintf("  %s:%d:%d: %s", p.Path, p.Line, p.Column, p.Text)))
		}
	}
	list(message.New("The old name stays where it may not refer to the skill:"), inDoubt)
	list(message.New("The old path stays where the new one cannot be written:"), unquotable)
}

// printRenamePatch prints all of a rename or nothing, in git's format, as no other can move a file.
func (a *app) printRenamePatch(view *files.View, replacements []save.Replacement, set refactor.Renaming, doubts []paths.Target) error {
	moves := realMoves(view, set.Moves)
	byPath := map[string]save.Replacement{}
	for _, move := range moves {
		for _, path := range filesAt(view, move.From) {
			byPath[path] = save.Replacement{}
		}
	}
	for _, r := range replacements {
		byPath[r.Path] = r
	}
	var patches []string
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		from, to := terminal.Printable(a.realPathOf(view, path)), terminal.Printable(a.realPathOf(view, change.After(moves, path)))
		patch, ok := a.patch(from, to, byPath[path].Before, byPath[path].After)
		if !ok {
			return message.Errorf("the patch would show a key in %s. Remove the key, or rename without --diff.", from)
		}
		patches = append(patches, "diff --git a/"+from.Shown+" b/"+to.Shown+"\n")
		if from != to {
			patches = append(patches, "rename from "+from.Shown+"\nrename to "+to.Shown+"\n")
		}
		patches = append(patches, patch)
	}
	for _, patch := range patches {
		a.out.Printf("%s", patch)
	}
	sayLeft(a.out.WarnLine, a.leftPlaces(view, doubts, change.Set{}), a.leftPlaces(view, set.Unquotable, change.Set{}))
	return nil
}

// filesAt returns a file, or the files and links below a folder.
func filesAt(view *files.View, path string) (found []string) {
	if !view.IsFolder(path) || view.Stat(path).Link {
		return []string{path}
	}
	entries, _ := view.List(path)
	for _, e := range entries {
		found = append(found, filesAt(view, files.Child(path, e.Name))...)
	}
	return found
}
