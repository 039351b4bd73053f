package ide

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/internal/app/workspace"
	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// mention is a place that names a skill.
type mention struct {
	analysis.Target
	winner   *resolve.Verdict
	doubtful bool
	// sharedRule is the entry of the settings, if it covers other skills too.
	sharedRule text.Span
}

// mentionsIn returns the mentions in a page, a prompt or a settings file that
// resolve, among those that pass a test.
func mentionsIn(snapshot *workspace.Snapshot, path string, wanted func(id string, span text.Span) bool) []mention {
	for f := range featuresIn(snapshot, path) {
		if f.mentions != nil {
			return f.mentions(snapshot, path, wanted)
		}
	}
	return nil
}

func anyMention(string, text.Span) bool { return true }

func pageMentions(snapshot *workspace.Snapshot, path string, wanted func(id string, span text.Span) bool) []mention {
	if p, ok := pageAt(snapshot, path); ok {
		return p.mentions(wanted)
	}
	return nil
}

func settingsMentions(snapshot *workspace.Snapshot, path string, wanted func(id string, span text.Span) bool) (found []mention) {
	for _, m := range snapshot.Site(path).Mentions(path) {
		if !wanted(m.ID, m.Span) {
			continue
		}
		if winner := m.Winner(); winner != nil {
			found = append(found, mention{Target: analysis.Target{Path: path, Span: m.Span}, winner: winner})
			if !m.PrefixRule.Empty() && startsAnother(m.ID, m.Choices()) {
				found[len(found)-1].sharedRule = m.PrefixRule
			}
		}
	}
	return found
}

func startsAnother(id string, skills []*resolve.Verdict) bool {
	return slices.ContainsFunc(skills, func(v *resolve.Verdict) bool { return v.ID != id && strings.HasPrefix(v.ID, id) })
}

// mentionIfLikely returns a mention of a skill, unless the words around it say that it is none.
func mentionIfLikely(path string, doc *skill.Document, m skill.IDMention, sigils string, winner *resolve.Verdict) []mention {
	if winner == nil {
		return nil
	}
	certainty := doc.Certainty(m, sigils)
	if certainty == skill.NoSkill {
		return nil
	}
	doubtful := certainty == skill.Doubtful || m.Prefix && startsAnother(m.ID, winner.Neighbours())
	return []mention{{Target: analysis.Target{Path: path, Span: m.Span}, winner: winner, doubtful: doubtful}}
}

func promptMentions(snapshot *workspace.Snapshot, path string, wanted func(id string, span text.Span) bool) (found []mention) {
	isJSON, prompt := filepath.Ext(path) == ".json", snapshot.Prompt(path)
	doc, seen := skill.Of(snapshot.View.Read(path)), map[text.Span]bool{}
	// A subagent lists the skills that it preloads.
	for _, m := range append(doc.IDsIn("skills"), doc.IDMentions()...) {
		// In JSON a word after a slash is mostly a path.
		if !seen[m.Span] && (!isJSON || strings.Contains(m.ID, ":")) && wanted(m.ID, m.Span) {
			seen[m.Span] = true
			found = append(found, mentionIfLikely(path, doc, m, prompt.Sigils, snapshot.MentionedIn(path, prompt, m.ID))...)
		}
	}
	return found
}

// readmeMentions returns those of plugins' skills. No runtime reads the file, so only a prefix makes one certain.
func readmeMentions(snapshot *workspace.Snapshot, path string, wanted func(id string, span text.Span) bool) (found []mention) {
	src := snapshot.View.Read(path).Text
	for _, m := range promptMentions(snapshot, path, wanted) {
		if strings.Contains(m.winner.ID, ":") {
			m.doubtful = m.doubtful || !strings.Contains(m.Span.In(src), ":")
			found = append(found, m)
		}
	}
	return found
}

func (p page) mentions(wanted func(id string, span text.Span) bool) (found []mention) {
	for _, m := range p.doc.IDMentions() {
		if wanted(m.ID, m.Span) && !p.isArgument(m) {
			found = append(found, mentionIfLikely(p.path, p.doc, m, p.owner.Sigils(), p.mentioned(m))...)
		}
	}
	return found
}

// mentioned returns the skill that a word in the page names, or nil.
func (p page) mentioned(m skill.IDMention) *resolve.Verdict {
	if own := slices.IndexFunc(p.owner.Verdicts, func(v *resolve.Verdict) bool { return v.ID == m.ID }); own >= 0 && m.InCall {
		return p.owner.Verdicts[own]
	}
	winner := p.snapshot.Mentioned(p.owner, m.ID)
	for _, v := range p.owner.Verdicts {
		// The skills of a plugin call each other without its prefix too.
		if plugin, _, ok := strings.Cut(v.ID, ":"); ok && winner == nil {
			winner = p.snapshot.Mentioned(p.owner, plugin+":"+m.ID)
		}
	}
	return winner
}

func (p page) isArgument(m skill.IDMention) bool {
	return m.Sigil == "$" &&
		slices.ContainsFunc(p.owner.Verdicts, func(v *resolve.Verdict) bool { return slices.Contains(v.Arguments(), m.ID) })
}

func mentionAt(snapshot *workspace.Snapshot, path string, offset int) (mention, bool) {
	found := mentionsIn(snapshot, path, func(_ string, span text.Span) bool { return span.Touches(offset) || span.Start == offset+1 })
	if len(found) == 0 {
		return mention{}, false
	}
	return found[0], true
}

// mentionsAround returns the places in the workspace that name a skill, by the real path of its file.
func mentionsAround(snapshot *workspace.Snapshot, around string) map[string][]mention {
	var all []mention
	pages := pagesAround(snapshot, around)
	for _, p := range pages {
		all = append(all, p.mentions(anyMention)...)
	}
	for _, path := range othersAround(snapshot, around, pages) {
		all = append(all, mentionsIn(snapshot, path, anyMention)...)
	}
	type use struct {
		at analysis.Target
		of string
	}
	found, seen := map[string][]mention{}, map[use]bool{}
	for _, m := range all {
		if m.winner.Path == "" {
			continue
		}
		if u := (use{m.Target, snapshot.View.Real(m.winner.Path)}); !seen[u] {
			seen[u], found[u.of] = true, append(found[u.of], m)
		}
	}
	return found
}

// mentionsOf returns the places in the workspace that name a skill.
func mentionsOf(snapshot *workspace.Snapshot, s *resolve.Skill) []mention {
	return mentionsAround(snapshot, s.Path)[snapshot.View.Real(s.Path)]
}

// listedSkillAt returns the skill whose folder a manifest or a marketplace names
// at an offset, and where the folder's own name stands.
func listedSkillAt(snapshot *workspace.Snapshot, path string, offset int) (*resolve.Skill, text.Span, bool) {
	for _, p := range partPaths(snapshot, path) {
		if !p.isComponent || !p.Span.Touches(offset) {
			continue
		}
		s, ok := snapshot.Skill(files.Child(p.target, skill.FileName))
		name := filepath.Base(p.target)
		if at := strings.LastIndex(p.Span.In(snapshot.View.Read(path).Text), name); ok && at >= 0 && snapshot.View.IsFile(s.Path) {
			return s, text.Span{Start: p.Span.Start + at, End: p.Span.Start + at + len(name)}, true
		}
	}
	return nil, text.Span{}, false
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
	return listedSkillAt(snapshot, path, offset)
}
