package engine

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// Mention is an exact skill ID in a settings file, with the site at which its runtime reads that file.
type Mention struct {
	driver.Mention
	runtime *Runtime
	site    *Site
}

// Mentions returns the skill IDs in a settings file.
func (s *Site) Mentions(path string) (found []Mention) {
	for _, r := range s.runtimes {
		there := s.settingsReader(r, path)
		if there == nil || !s.runs(r) {
			continue
		}
		for _, m := range there.setup(r).Mentions {
			if m.Path == path {
				found = append(found, Mention{m, r, there})
			}
		}
	}
	return found
}

// Winner returns the skill that the mention names, or nil.
func (m Mention) Winner() *Verdict { return m.site.resolution(m.runtime).winner(m.Mention) }

// Choices returns the skills that could be named in the mention's place.
func (m Mention) Choices() []*Verdict { return m.site.resolution(m.runtime).loaded() }

func (d *draft) isNamedBy(m driver.Mention) bool {
	return !d.isApart() && (d.ID == m.ID || m.AnyCase && strings.EqualFold(d.ID, m.ID))
}

// unmatched returns a note on an ID that no skill here has. That is only advice, because the skill may be
// installed on another machine.
func (res *resolution) unmatched(m driver.Mention) []driver.Note {
	if m.Optional || slices.ContainsFunc(res.named(m.ID), func(d *draft) bool { return d.isNamedBy(m) }) {
		return nil
	}
	note := driver.Note{
		Rule: rule.IDUnmatched, Path: m.Path, Span: m.Span, Impact: driver.Advice,
		Cause: message.New("No skill that %s finds at startup has the ID %s", res.setup.runtime.Title, text.Quote(m.ID)),
	}
	known := res.names.Get(func() skillNames {
		return namesOf(slices.DeleteFunc(res.verdicts(), func(v *Verdict) bool { return v.draft.isApart() }))
	})
	if near := known.near(m.ID); len(near) > 0 {
		note.Advice = message.New("Did you mean %s?", near[0])
		note.Fixes = []change.Set{change.Replacement(m.Path, m.Span, near[0])}
	}
	return []driver.Note{note}
}

// SimilarIDs returns the IDs that the author may have meant by an unknown one: the same ID in another letter
// case, the ID of a skill with that name or folder, or an ID that differs by a typo.
func SimilarIDs(unknown string, verdicts []*Verdict) []string { return namesOf(verdicts).near(unknown) }

// skillNames finds skills by the names that an author may mistake for their IDs.
type skillNames struct {
	ids    []string
	byName map[string][]string // IDs, by a name in lower case
}

func namesOf(verdicts []*Verdict) skillNames {
	all := skillNames{byName: map[string][]string{}}
	seen := map[[2]string]bool{}
	for _, v := range verdicts {
		r := v.draft.member.summary
		names := []string{v.ID, r.ID, r.Stem}
		if r.readable {
			names = append(names, r.writtenName)
		}
		for _, name := range names {
			name = strings.ToLower(name)
			if !seen[[2]string{name, v.ID}] {
				seen[[2]string{name, v.ID}] = true
				all.byName[name] = append(all.byName[name], v.ID)
			}
		}
		all.ids = append(all.ids, v.ID)
	}
	return all
}

func (n skillNames) near(unknown string) []string {
	if ids := n.byName[strings.ToLower(unknown)]; ids != nil {
		return ids
	}
	if nearest := text.Nearest(unknown, n.ids); nearest != "" {
		return []string{nearest}
	}
	return nil
}
