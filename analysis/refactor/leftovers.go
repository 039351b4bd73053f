package refactor

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/requests"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/evals"
)

// This file finds what else has a skill's old name: the folders of its tests, and words that are no known form of mention.

// evalsMoves returns the moves of the folders evals/NAME outside a skill, whose name alone says which skill they test.
func evalsMoves(snapshot *workspace.Snapshot, s *resolve.Skill, name string) (moves []change.Move, _ error) {
	found, _ := requests.Of(snapshot, s.Path)
	for _, r := range found {
		for dir := range files.Upward(files.Parent(r.File)) {
			move := change.Move{From: dir, To: files.Child(files.Parent(dir), name)}
			isNamed := filepath.Base(files.Parent(dir)) == evals.Folder && slices.Contains(namesOf(s), filepath.Base(dir))
			isApart := !files.Within(s.Dir, dir) && !files.Within(dir, s.Dir) && snapshot.Around(s.Path).Contains(dir)
			if !isNamed || !isApart || move.From == move.To || slices.Contains(moves, move) {
				continue
			}
			if snapshot.View.IsPresent(move.To) {
				return nil, message.Errorf("%s already exists", s.Site.PathOf(move.To))
			}
			moves = append(moves, move)
		}
	}
	return moves, nil
}

var saysSkill = memo.Regexp("(?i)^(?:`|\\W{0,3}(?:skill|技能))")

// findLeftovers returns the places where a renaming leaves an old name that it has not taken for a mention.
// A name that is one plain word, such as "mail", counts only as code or before the word "skill".
func (set *Renaming) findLeftovers(ctx context.Context, snapshot *workspace.Snapshot, s *resolve.Skill, name string) []paths.Target {
	old := slices.DeleteFunc(slices.Compact(namesOf(s)), func(old string) bool { return old == name || old == "" })
	taken := slices.Concat(set.Doubts(), set.Unquotable)
	for _, e := range set.Edits {
		taken = append(taken, paths.Target{Path: e.Path, Span: e.Span})
	}
	find := func(own *workspace.Snapshot, f xref.File) (found []paths.Target) {
		src := own.View.Read(f.Path).Text
		for _, word := range old {
			for span := range text.WholeOccurrences(src, word) {
				after := src[span.End:min(len(src), span.End+16)]
				isTaken := func(t paths.Target) bool {
					return t.Span.Overlaps(span) && own.View.Real(t.Path) == own.View.Real(f.Path)
				}
				if (strings.ContainsAny(word, "-_") || saysSkill().MatchString(after)) && !slices.ContainsFunc(taken, isTaken) {
					found = append(found, paths.Target{Path: f.Path, Span: span})
				}
			}
		}
		return found
	}
	searched := xref.FilesAround(snapshot, s.Path)
	return xref.Gather(ctx, snapshot, slices.Concat(searched.Pages, searched.Others), xref.Naming(snapshot.View, old...).Passes, find)
}
