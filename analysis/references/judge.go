package references

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/resolve"
)

// judge finds the mistakes in the names that one file calls.
type judge struct {
	resolve.Callables
	view  *files.View
	cache *memo.Cache // of the site

	mistakes map[Name]*mistake
}

// mistakeIn says why a name calls nothing here. It returns nil if another install may supply it.
func (j judge) mistakeIn(name Name) *mistake {
	m, known := j.mistakes[name]
	if !known {
		m = j.explain(name.ID, name.Subagent)
		j.mistakes[name] = m
	}
	return m
}

func (j judge) explain(id string, subagent bool) *mistake {
	prefix, _, prefixed := strings.Cut(id, ":")
	plugins := j.Plugins(prefix)
	hasLostIt := func(p *resolve.Namespace) bool { return j.HasLostName(p, nameIn(p, id)) }
	switch {
	case slices.ContainsFunc(slices.Concat(plugins, j.Own), hasLostIt):
		return nil // the error in its frontmatter comes first
	case !prefixed:
		return j.bareSubagent(id)
	case len(plugins) > 0:
		return j.unknownPart(plugins[0], id, subagent)
	case j.IsForeign(prefix):
		return nil
	default:
		return j.wrongPrefix(id, subagent)
	}
}

// first returns the first part that passes all the tests.
func first(parts []resolve.Callable, tests ...func(resolve.Callable) bool) (resolve.Callable, bool) {
	for _, part := range parts {
		if !slices.ContainsFunc(tests, func(passes func(resolve.Callable) bool) bool { return !passes(part) }) {
			return part, true
		}
	}
	return resolve.Callable{}, false
}

func lastWord(id string) string { return id[strings.LastIndexByte(id, ':')+1:] }
