package refactor

import (
	"context"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// RenamingsFor returns the renames that solve a finding about a skill's name. The finding's own fixes
// change only the field; with these, the folder and the mentions follow.
func RenamingsFor(ctx context.Context, snapshot *workspace.Snapshot, f finding.Finding) (found []Renaming) {
	if f.Rule != rule.NameInvalid && f.Rule != rule.NameFolderMismatch {
		return nil
	}
	s, ok := snapshot.Skill(f.Path)
	if !ok {
		return nil
	}
	for _, name := range namesFor(s, f) {
		set, err := RenameSkill(ctx, snapshot, s, s.Doc.Front.Root.Get("name").Str(), name)
		onlyTheField := len(set.Moves) == 0 && len(set.Edits)+len(set.Uncertain) <= 1
		switch {
		case err != nil || onlyTheField:
			continue
		case len(set.Moves) == 0:
			set.Title = message.New("Rename the skill to %s, with its mentions", name)
		case s.Flat:
			set.Title = message.New("Rename the skill to %s, with its file and mentions", name)
		default:
			set.Title = message.New("Rename the skill to %s, with its folder and mentions", name)
		}
		found = append(found, set)
	}
	return found
}

// namesFor returns the names that a finding's fixes write. If there is no such fix, the folder's name is the problem.
func namesFor(s *resolve.Skill, f finding.Finding) (names []string) {
	for _, fix := range f.Fixes {
		if len(fix.Edits) == 1 {
			fixed := s.Doc.WithText(text.Apply(s.Doc.Text, []text.Edit{fix.Edits[0].Edit}))
			names = append(names, fixed.Front.Root.Get("name").Str())
		}
	}
	if len(f.Fixes) == 0 {
		names = []string{resolve.NearestName(xref.BaseName(s))}
	}
	return names
}
