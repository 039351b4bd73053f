package compare

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/parallel"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Body is a change in the tokens of the text below a file's frontmatter, which is the same in all runtimes.
type Body struct {
	Of            Change // names the skill, command or subagent, as the first runtime that loads it does
	Before, After int
}

func (b Body) size() int { return max(b.After-b.Before, b.Before-b.After) }

// bodies returns the changes in the files that load on both sides, the largest first.
func (c *comparison) bodies(pairs []pair) []Body {
	var loaded []pair
	seen := map[string]bool{} // by real path
	for _, p := range pairs {
		if p.was.hasBody() && p.is.hasBody() && !seen[c.after.View.Real(p.is.Path)] {
			seen[c.after.View.Real(p.is.Path)] = true
			loaded = append(loaded, p)
		}
	}
	counter := new(tokens.Counter)
	all := make([]Body, len(loaded))
	parallel.Each(len(loaded), func(i int) {
		was, is := loaded[i].was, loaded[i].is
		if c.before.View.Version(was.Path) == c.after.View.Version(is.Path) {
			return
		}
		if before, after := c.before.body(was.Path), c.after.body(is.Path); before != after {
			all[i] = Body{is.change("", "", ""), counter.CountFile(before), counter.CountFile(after)}
		}
	})
	all = slices.DeleteFunc(all, func(b Body) bool { return b.size() == 0 })
	slices.SortStableFunc(all, func(a, b Body) int { return cmp.Or(b.size()-a.size(), strings.Compare(a.Of.ID, b.Of.ID)) })
	return all
}

// hasBody reports whether the model or the user can call a member, which may be nil, and its text is known.
func (m *member) hasBody() bool {
	return m != nil && m.Path != "" && (m.Status == resolve.Listed || m.Status == resolve.Hidden)
}

func (s *side) body(path string) string {
	doc := skill.Of(s.View.Read(path), resolve.Vocabulary())
	return doc.BodySpan.In(doc.Text)
}
