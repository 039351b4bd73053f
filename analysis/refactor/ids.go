package refactor

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// followIDs adds the edits for the skills to which the moves give another ID:
// by the name of their folder, or by the plugin that they come to.
func (set *Renaming) followIDs(ctx context.Context, snapshot *workspace.Snapshot) {
	var moving []*resolve.Skill
	for _, path := range snapshot.Around(set.Moves[0].From).SkillPaths() {
		if set.moved(path) == path {
			continue
		}
		s, _ := snapshot.Scratch(path).Skill(path)
		from := xref.NamedPath(s)
		to := change.After(set.Moves, xref.NamedPath(s))
		plugin := s.Plugin()
		if from == to || plugin != "" && change.After(set.Moves, plugin) != plugin {
			continue
		}
		moving = append(moving, s)
		name := strings.TrimSuffix(filepath.Base(to), ".md")
		if name != xref.BaseName(s) && s.Doc.Front.Root.Get("name").Str() == xref.BaseName(s) && resolve.NameProblem(name).IsZero() {
			set.Edits = append(set.Edits, nameEdit(s, name))
		}
	}
	if len(moving) == 0 {
		return
	}
	after := set.preview(snapshot, moving)
	mentions := xref.MentionsAround(ctx, snapshot, set.Moves[0].From, moving)
	for _, s := range moving {
		moved, ok := after.Skill(change.After(set.Moves, s.Path))
		if !ok {
			continue
		}
		for _, m := range mentions[snapshot.View.Real(s.Path)] {
			old := m.Span.In(snapshot.View.Read(m.Path).Text)
			if id := newID(m, old, moved, change.After(set.Moves, m.Path)); id != old {
				set.respell(snapshot.View, m, id)
			}
		}
	}
}

// preview returns a snapshot with the edits made, and a copy of each moving skill in its new place.
func (set *Renaming) preview(snapshot *workspace.Snapshot, moving []*resolve.Skill) *workspace.Snapshot {
	edits := map[string][]text.Edit{}
	for _, s := range moving {
		edits[s.Path] = nil
	}
	for _, e := range set.Edits {
		edits[e.Path] = append(edits[e.Path], e.Edit)
	}
	texts := map[string]string{}
	for path := range edits {
		texts[change.After(set.Moves, path)] = text.Apply(snapshot.View.Read(path).Text, edits[path])
	}
	return snapshot.WithBuffers(texts)
}

// newID returns how a mention, in a file that will be at path, names a moved skill. It
// stays as it is if the runtime will not load the skill.
func newID(m xref.Mention, old string, moved *resolve.Skill, path string) string {
	i := slices.IndexFunc(moved.Verdicts, func(v *resolve.Verdict) bool { return v.Runtime == m.Winner.Runtime && v.Status != resolve.Skipped })
	if i < 0 || moved.Verdicts[i].ID == m.Winner.ID {
		return old
	}
	prefix, bare := workspace.SplitID(moved.Verdicts[i].ID)
	oldPrefix, oldBare := workspace.SplitID(m.Winner.ID)
	writtenPrefix, written := workspace.SplitID(old)
	if written != oldBare && written == moved.Doc.Front.Root.Get("name").Str() {
		bare = written // its other name
	}
	if !resolve.NameProblem(bare).IsZero() && bare != written {
		return old // a mention could not contain it
	}
	if writtenPrefix == "" && (prefix == oldPrefix || files.Within(moved.Plugin(), path)) {
		return bare
	}
	return prefix + bare
}
