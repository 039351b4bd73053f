package ide

import (
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
)

// parameters is a skill's schema.yaml with its config.yaml.
type parameters struct {
	owner            *resolve.Skill
	declared, values analysis.SideFile
}

// parametersAround returns those of the skill that a file belongs to.
func parametersAround(snapshot *workspace.Snapshot, path string) (parameters, bool) {
	owner, ok := snapshot.Owner(path)
	if !ok {
		return parameters{}, false
	}
	declared, values, ok := analysis.ParameterFiles(owner)
	return parameters{owner, declared, values}, ok
}

func (ps parameters) all() []schema.Parameter { return schema.Parameters(ps.declared.Root) }

func (ps parameters) named(name string) (schema.Parameter, bool) {
	all := ps.all()
	if i := slices.IndexFunc(all, func(p schema.Parameter) bool { return p.Name == name }); i >= 0 {
		return all[i], true
	}
	return schema.Parameter{}, false
}

// use is a place where a parameter's name stands.
type use struct {
	paths.Target
	name string
	node *tree.Node // nil in the body
}

// uses returns the keys of both files, each depends_on, and the declared names
// that the body has in backticks or quotes.
func (ps parameters) uses() (found []use) {
	add := func(file analysis.SideFile, n *tree.Node) {
		if n != nil && n.Text != "" && n.Text != tree.MergeKey {
			found = append(found, use{paths.Target{Path: file.Path, Span: n.Locate(file.Text, text.Span{End: len(n.Text)})}, n.Text, n})
		}
	}
	for _, pair := range ps.declared.Root.Entries() {
		add(ps.declared, pair.Key)
		add(ps.declared, pair.Value.Get("depends_on"))
	}
	for _, pair := range ps.values.Root.Entries() {
		add(ps.values, pair.Key)
	}
	declared := map[string]bool{}
	for _, p := range ps.all() {
		declared[p.Name] = true
	}
	src := ps.owner.Doc.Text
	for at := ps.owner.Doc.BodySpan.Start; ; {
		n := strings.IndexAny(src[at:], "`\"'")
		if n < 0 {
			return found
		}
		if name := src[at : at+n]; at > 0 && declared[name] && src[at-1] == src[at+n] {
			found = append(found, use{paths.Target{Path: ps.owner.Path, Span: text.Span{Start: at, End: at + n}}, name, nil})
		}
		at += n + 1
	}
}

func (ps parameters) usesOf(name string) []use {
	found := slices.DeleteFunc(ps.uses(), func(u use) bool { return u.name != name })
	// An alias shows one depends_on in several parameters.
	seen := map[paths.Target]bool{}
	return slices.DeleteFunc(found, func(u use) (again bool) {
		again, seen[u.Target] = seen[u.Target], true
		return again
	})
}

func parameterAt(snapshot *workspace.Snapshot, path string, offset int) (parameters, use, bool) {
	if ps, ok := parametersAround(snapshot, path); ok {
		for _, u := range ps.uses() {
			if u.Path == path && u.Span.Touches(offset) {
				return ps, u, true
			}
		}
	}
	return parameters{}, use{}, false
}
