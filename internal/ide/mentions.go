package ide

import (
	"slices"

	"skillsp/analysis"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

// mention is a place that names a skill.
type mention struct {
	analysis.Target
	winner *resolve.Verdict
}

// mentionsIn returns the mentions in a page or a settings file that resolve,
// among those that pass a test.
func mentionsIn(snapshot *workspace.Snapshot, path string, wanted func(id string, span text.Span) bool) (found []mention) {
	if p, ok := pageAt(snapshot, path); ok {
		return p.mentions(wanted)
	}
	for _, m := range snapshot.Site(path).Mentions(path) {
		if !wanted(m.ID, m.Span) {
			continue
		}
		if winner := m.Winner(); winner != nil {
			found = append(found, mention{analysis.Target{Path: path, Span: m.Span}, winner})
		}
	}
	return found
}

func (p page) mentions(wanted func(id string, span text.Span) bool) (found []mention) {
	for _, m := range p.doc.IDMentions() {
		if !wanted(m.ID, m.Span) || p.isArgument(m) {
			continue
		}
		winner := p.snapshot.Mentioned(p.owner, m.ID)
		if own := slices.IndexFunc(p.owner.Verdicts, func(v *resolve.Verdict) bool { return v.ID == m.ID }); own >= 0 && m.InCall {
			winner = p.owner.Verdicts[own]
		}
		if winner != nil {
			found = append(found, mention{analysis.Target{Path: p.path, Span: m.Span}, winner})
		}
	}
	return found
}

func (p page) isArgument(m skill.IDMention) bool {
	return p.doc.Text[m.Span.Start-1] == '$' &&
		slices.ContainsFunc(p.owner.Verdicts, func(v *resolve.Verdict) bool { return slices.Contains(v.Arguments(), m.ID) })
}

func mentionAt(snapshot *workspace.Snapshot, path string, offset int) (mention, bool) {
	found := mentionsIn(snapshot, path, func(_ string, span text.Span) bool { return span.Touches(offset) || span.Start == offset+1 })
	if len(found) == 0 {
		return mention{}, false
	}
	return found[0], true
}

// mentionsOf returns the places in the workspace that name a skill.
func mentionsOf(snapshot *workspace.Snapshot, s *resolve.Skill) (found []mention) {
	view, all := snapshot.View, func(string, text.Span) bool { return true }
	for _, p := range pagesAround(snapshot, s.Path) {
		found = append(found, p.mentions(all)...)
	}
	for _, path := range snapshot.Around(s.Path).Subjects() {
		if !skill.IsMarkdown(path) {
			found = append(found, mentionsIn(snapshot, path, all)...)
		}
	}
	seen := map[analysis.Target]bool{}
	return slices.DeleteFunc(found, func(m mention) bool {
		if m.winner.Path == "" || view.Real(m.winner.Path) != view.Real(s.Path) || seen[m.Target] {
			return true
		}
		seen[m.Target] = true
		return false
	})
}

// skillAt returns the skill that is named or mentioned at an offset. A skill
// without a name is named by its first line.
func skillAt(snapshot *workspace.Snapshot, path string, offset int) (*resolve.Skill, text.Span, bool) {
	if s, ok := snapshot.Skill(path); ok {
		name, named := s.Doc.Front.Root.Pair("name")
		if named && name.Span().Touches(offset) {
			return s, s.Doc.ValueSpan("name"), true
		}
		if s.Doc.Front.Found && s.Doc.Anchor().Touches(offset) {
			return s, s.Doc.Anchor(), true
		}
	}
	if m, ok := mentionAt(snapshot, path, offset); ok && m.winner.Path != "" {
		s, ok := snapshot.Skill(m.winner.Path)
		return s, m.Span, ok
	}
	return nil, text.Span{}, false
}
