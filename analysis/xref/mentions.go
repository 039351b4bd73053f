package xref

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Mention is a place that names a skill.
type Mention struct {
	paths.Target
	Winner    *resolve.Verdict // the skill that the name resolves to
	Uncertain bool             // the word may mean something else
	// SharedRule is the entry of the settings, if it covers other skills too.
	SharedRule text.Span
}

// mentionsIn returns the mentions in a page, a prompt or a settings file that
// resolve, among those that pass a test.
func mentionsIn(snapshot *workspace.Snapshot, path string, wanted mentionFilter) []Mention {
	if read := mentionReaderOf(snapshot, path); read != nil {
		return read(snapshot, path, wanted)
	}
	return nil
}

// mentionFilter says which mentions are wanted, before the work of resolving them is done.
type mentionFilter func(id string, span text.Span) bool

func anyMention(string, text.Span) bool { return true }

// touching wants the mention at an offset, which may be on its sigil.
func touching(offset int) mentionFilter {
	return func(_ string, span text.Span) bool { return span.Touches(offset) || span.Start == offset+1 }
}

func pageMentions(snapshot *workspace.Snapshot, path string, wanted mentionFilter) []Mention {
	if p, ok := PageAt(snapshot, path); ok {
		return p.mentions(wanted)
	}
	return nil
}

// settingsMentions returns those in rules and lists of skills, and those in a hook's or a command's text.
func settingsMentions(snapshot *workspace.Snapshot, path string, wanted mentionFilter) (found []Mention) {
	seen := map[text.Span]bool{}
	for _, m := range snapshot.Site(path).Mentions(path) {
		if !wanted(m.ID, m.Span) {
			continue
		}
		seen[m.Span] = true
		winner, choices := m.Winner(), m.Choices
		// A plugin of the workspace need not be installed, and goes before its copy at home.
		if strings.Contains(m.ID, ":") {
			if own := snapshot.MentionedIn(path, snapshot.Prompt(path), m.ID); own != nil {
				winner = own
				choices = func() []*resolve.Verdict { return neighboursOf(snapshot, own) }
			}
		}
		if winner != nil {
			found = append(found, Mention{Target: paths.Target{Path: path, Span: m.Span}, Winner: winner})
			if !m.PrefixRule.Empty() && startsAnother(m.ID, choices()) {
				found[len(found)-1].SharedRule = m.PrefixRule
			}
		}
	}
	return append(found, promptMentions(snapshot, path, func(id string, span text.Span) bool {
		return !seen[span] && strings.Contains(id, ":") && wanted(id, span)
	})...)
}

// neighboursOf also returns the skills of the workspace's plugins, for a skill of one.
func neighboursOf(snapshot *workspace.Snapshot, v *resolve.Verdict) []*resolve.Verdict {
	all := slices.Clip(v.Neighbours())
	if !strings.Contains(v.ID, ":") {
		return all
	}
	for _, s := range snapshot.Around(v.Path).JudgedSkills() {
		all = append(all, s.Verdicts...)
	}
	return all
}

func startsAnother(id string, skills []*resolve.Verdict) bool {
	return slices.ContainsFunc(skills, func(v *resolve.Verdict) bool { return v.ID != id && strings.HasPrefix(v.ID, id) })
}

// reading is a text in which mentions are judged.
type reading struct {
	snapshot *workspace.Snapshot
	site     *resolve.Site
	path     string
	doc      *skill.Document
	sigils   string
	// named returns the skill that a word in the text names, or nil.
	named func(skill.IDMention) *resolve.Verdict

	block, file slashNames // the last that were needed
}

// mentionIfLikely returns a mention of a skill, unless the words around it say that it is none.
func (r *reading) mentionIfLikely(m skill.IDMention) []Mention {
	winner := r.named(m)
	if winner == nil {
		return nil
	}
	certainty := r.doc.Certainty(m, r.sigils)
	if certainty == skill.NoSkill {
		return nil
	}
	bareSlash := m.Sigil == "/" && !strings.Contains(m.ID, ":")
	doubtful := certainty == skill.Doubtful ||
		m.Prefix && startsAnother(m.ID, neighboursOf(r.snapshot, winner)) ||
		bareSlash && !r.callsSkill(m, winner)
	return []Mention{{Target: paths.Target{Path: r.path, Span: m.Span}, Winner: winner, Uncertain: doubtful}}
}

func promptMentions(snapshot *workspace.Snapshot, path string, wanted mentionFilter) []Mention {
	return mentionsFor(snapshot, path, snapshot.Prompt(path), wanted)
}

// monitorTrigger starts a plugin's monitor when a skill is called.
var monitorTrigger = memo.Regexp(`"on-skill-invoke:([^"\\]+)"`)

func mentionsFor(snapshot *workspace.Snapshot, path string, prompt resolve.Prompt, wanted mentionFilter) (found []Mention) {
	doc, seen := resolve.Document(snapshot.View.Read(path)), map[text.Span]bool{}
	r := reading{snapshot: snapshot, site: snapshot.Site(path), path: path, doc: doc, sigils: prompt.Sigils}
	r.named = func(m skill.IDMention) *resolve.Verdict { return snapshot.MentionedIn(path, prompt, m.ID) }
	// A subagent lists the skills that it preloads.
	all := append(doc.IDsIn("skills"), doc.IDMentions()...)
	for _, at := range monitorTrigger().FindAllStringSubmatchIndex(doc.Text, -1) {
		all = append(all, skill.IDMention{ID: doc.Text[at[2]:at[3]], Span: text.Span{Start: at[2], End: at[3]}})
	}
	isProse := skill.IsMarkdown(path) || slices.Contains([]string{".toml", ".yaml"}, filepath.Ext(path))
	for _, m := range all {
		// In JSON and in code, a word after a sigil is mostly a path or a variable.
		if !seen[m.Span] && (isProse || m.Sigil == "" || strings.Contains(m.ID, ":")) && wanted(m.ID, m.Span) {
			seen[m.Span] = true
			found = append(found, r.mentionIfLikely(m)...)
		}
	}
	return found
}

// readmeMentions returns the mentions of plugins' skills. No runtime reads the file, so only a prefix makes one certain.
func readmeMentions(snapshot *workspace.Snapshot, path string, wanted mentionFilter) (found []Mention) {
	src := snapshot.View.Read(path).Text
	for _, m := range promptMentions(snapshot, path, wanted) {
		if strings.Contains(m.Winner.ID, ":") {
			m.Uncertain = m.Uncertain || !strings.Contains(m.Span.In(src), ":")
			found = append(found, m)
		}
	}
	return found
}

func (p Page) mentions(wanted mentionFilter) (found []Mention) {
	r := reading{snapshot: p.Snapshot, site: p.Owner.Site, path: p.Path, doc: p.Doc, sigils: p.Owner.Sigils(), named: p.mentioned}
	for _, m := range p.Doc.IDMentions() {
		if wanted(m.ID, m.Span) && !p.isArgument(m) {
			found = append(found, r.mentionIfLikely(m)...)
		}
	}
	return found
}

// mentioned returns the skill that a word in the page names, or nil.
func (p Page) mentioned(m skill.IDMention) *resolve.Verdict {
	if own := slices.IndexFunc(p.Owner.Verdicts, func(v *resolve.Verdict) bool { return v.ID == m.ID }); own >= 0 && m.InCall {
		return p.Owner.Verdicts[own]
	}
	winner := p.Snapshot.Mentioned(p.Owner, m.ID)
	for _, v := range p.Owner.Verdicts {
		// The skills of a plugin call each other without its prefix too.
		if plugin, _, ok := strings.Cut(v.ID, ":"); ok && winner == nil {
			winner = p.Snapshot.Mentioned(p.Owner, plugin+":"+m.ID)
		}
	}
	return winner
}

func (p Page) isArgument(m skill.IDMention) bool {
	return m.Sigil == "$" &&
		slices.ContainsFunc(p.Owner.Verdicts, func(v *resolve.Verdict) bool { return slices.Contains(v.Arguments(), m.ID) })
}

// MentionAt returns the mention at an offset, which may be on its sigil.
func MentionAt(snapshot *workspace.Snapshot, path string, offset int) (Mention, bool) {
	found := mentionsIn(snapshot, path, touching(offset))
	if len(found) == 0 {
		return Mention{}, false
	}
	return found[0], true
}
