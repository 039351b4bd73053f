package xref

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

// Parameters is a skill's schema.yaml with its config.yaml.
type Parameters struct {
	Owner            *resolve.Skill
	Declared, Values analysis.SideFile
}

// ParametersAround returns the parameters of the skill that a file belongs to.
func ParametersAround(snapshot *workspace.Snapshot, path string) (Parameters, bool) {
	owner, ok := snapshot.Owner(path)
	if !ok {
		return Parameters{}, false
	}
	declared, values, ok := analysis.ParameterFiles(owner)
	return Parameters{owner, declared, values}, ok
}

// All returns the declared parameters.
func (ps Parameters) All() []schema.Parameter { return schema.Parameters(ps.Declared.Root) }

// Named returns the declared parameter with a name.
func (ps Parameters) Named(name string) (schema.Parameter, bool) {
	all := ps.All()
	if i := slices.IndexFunc(all, func(p schema.Parameter) bool { return p.Name == name }); i >= 0 {
		return all[i], true
	}
	return schema.Parameter{}, false
}

// Use is a place that has a parameter's name.
type Use struct {
	paths.Target
	Name string
	Node *tree.Node // nil in the body
}

// uses returns the keys of both files, each depends_on, and the declared names
// that the body has in backticks or quotes.
func (ps Parameters) uses() (found []Use) {
	add := func(file analysis.SideFile, n *tree.Node) {
		if n != nil && n.Text != "" && n.Text != tree.MergeKey {
			found = append(found, Use{paths.Target{Path: file.Path, Span: n.Locate(file.Text, text.Span{End: len(n.Text)})}, n.Text, n})
		}
	}
	for _, pair := range ps.Declared.Root.Entries() {
		add(ps.Declared, pair.Key)
		add(ps.Declared, pair.Value.Get("depends_on"))
	}
	for _, pair := range ps.Values.Root.Entries() {
		add(ps.Values, pair.Key)
	}
	declared := map[string]bool{}
	for _, p := range ps.All() {
		declared[p.Name] = true
	}
	src := ps.Owner.Doc.Text
	for at := ps.Owner.Doc.BodySpan.Start; ; {
		n := strings.IndexAny(src[at:], "`\"'")
		if n < 0 {
			return found
		}
		if name := src[at : at+n]; at > 0 && declared[name] && src[at-1] == src[at+n] {
			found = append(found, Use{paths.Target{Path: ps.Owner.Path, Span: text.Span{Start: at, End: at + n}}, name, nil})
		}
		at += n + 1
	}
}

// UsesOf returns the places that have a parameter's name.
func (ps Parameters) UsesOf(name string) []Use {
	found := slices.DeleteFunc(ps.uses(), func(u Use) bool { return u.Name != name })
	// An alias shows one depends_on in several parameters.
	seen := map[paths.Target]bool{}
	return slices.DeleteFunc(found, func(u Use) (again bool) {
		again = seen[u.Target]
		seen[u.Target] = true
		return again
	})
}

// ParameterAt returns the use of a parameter at an offset, and the parameters of its skill.
func ParameterAt(snapshot *workspace.Snapshot, path string, offset int) (Parameters, Use, bool) {
	if ps, ok := ParametersAround(snapshot, path); ok {
		for _, u := range ps.uses() {
			if u.Path == path && u.Span.Touches(offset) {
				return ps, u, true
			}
		}
	}
	return Parameters{}, Use{}, false
}
