package refactor

import (
	"context"
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// SkillsNamed returns the files of the workspace's skills that have a name as their ID, with or without its prefix, as
// their name field, or as the name of their folder. If there is none, it returns a similar name, or "".
func SkillsNamed(snapshot *workspace.Snapshot, name string) (found []string, near string) {
	var all []string
	view := snapshot.View
	for _, s := range snapshot.Workspace().Skills() {
		names := namesOf(s)
		for _, v := range s.Verdicts {
			_, bare := workspace.SplitID(v.ID)
			names = append(names, v.ID, bare)
		}
		all = append(all, names...)
		sameFile := func(path string) bool { return view.Real(path) == view.Real(s.Path) }
		if name != "" && slices.Contains(names, name) && !slices.ContainsFunc(found, sameFile) {
			found = append(found, s.Path)
		}
	}
	if len(found) > 0 {
		return found, ""
	}
	return nil, text.Nearest(name, all)
}

// RenameSkill is Rename for a skill that the user has called by some word instead of pointing at it.
func RenameSkill(ctx context.Context, snapshot *workspace.Snapshot, s *resolve.Skill, called, name string) (Renaming, error) {
	cursor := paths.Target{Path: s.Path, Span: s.Doc.Anchor()}
	if called == s.Doc.Front.Root.Get("name").Str() {
		cursor = xref.Declaration(snapshot, s.Path)
	}
	set, err := renameSkill(ctx, snapshot, s, name, cursor)
	if err != nil {
		return Renaming{}, err
	}
	return set.inUTF8(ctx, snapshot, s.Path, namesOf(s))
}

func namesOf(s *resolve.Skill) []string {
	return []string{xref.BaseName(s), s.Doc.Front.Root.Get("name").Str()}
}
