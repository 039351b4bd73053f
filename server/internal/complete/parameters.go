package complete

import (
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
	"skillsp/server/internal/describe"
)

func completeParameters(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	if ps, ok := xref.ParametersAround(snapshot, path); ok {
		return inParameterFile(ps, path, offset)
	}
	return nil
}

// inParameterFile proposes keys and types in schema.yaml, and parameters in config.yaml.
func inParameterFile(ps xref.Parameters, path string, offset int) (all []Proposal) {
	src := ps.Owner.Site.View.Read(path).Text
	c, ok := tree.CursorYAML(src, text.Span{Start: len(src) - len(strings.TrimPrefix(src, text.BOM)), End: len(src)}, offset)
	addKey := func(key, detail, markdown string, values ...string) {
		if proposal := keyProposal(c, key); !slices.Contains(c.Siblings, key) {
			proposal.Detail = detail
			proposal.Markdown = markdown
			proposal.HasValues = len(values) > 0
			all = append(all, proposal)
		}
	}
	declares, sets := ok && path == ps.Declared.Path, ok && path == ps.Values.Path
	switch {
	case declares && c.OnKey && len(c.Keys) == 0:
		for _, pair := range ps.Values.Root.Entries() {
			addKey(pair.Key.Text, "", "")
		}
	case declares && c.OnKey && len(c.Keys) == 1:
		for _, key := range schema.ParameterKeys() {
			addKey(key, "", schema.ParameterHelp(key), valuesOf(ps, c.Keys[0], key)...)
		}
	case declares && !c.OnKey && len(c.Keys) == 2:
		all = valueProposals(src, c, valuesOf(ps, c.Keys[0], c.Keys[1]))
	case sets && c.OnKey && len(c.Keys) == 0:
		for _, p := range ps.All() {
			addKey(p.Name, text.Printable(p.Type), describe.Parameter(p), valuesOf(ps, p.Name, "default")...)
		}
	case sets && !c.OnKey && len(c.Keys) == 1:
		all = valueProposals(src, c, valuesOf(ps, c.Keys[0], "default"))
	}
	return all
}

// valuesOf returns the values that one key of a parameter may take.
func valuesOf(ps xref.Parameters, name, key string) (values []string) {
	own, _ := ps.Named(name)
	switch {
	case key == "type":
		return schema.ParameterTypes()
	case key == "required", key == "default" && own.Type == "boolean":
		return []string{"true", "false"}
	case key == "depends_on":
		for _, other := range ps.All() {
			if other.Name != name {
				values = append(values, other.Name)
			}
		}
	}
	return values
}
