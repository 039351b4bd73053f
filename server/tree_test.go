package server

import "strings"

// MarkTree takes "LABEL (DETAIL)" for each row of the tree, with a ">" for each level,
// and first the detail of the whole. The rows of built-in skills are left out.
func (e *editor) MarkTree(want ...string) {
	var top node
	e.call("skillsp/tree", object{"uri": e.file}, &top)
	got := []string{top.Detail}
	var walk func(rows []node, indent string)
	walk = func(rows []node, indent string) {
		for _, r := range rows {
			got = append(got, strings.TrimSuffix(indent+r.Label+" ("+r.Detail+")", " ()"))
			if r.Kind != "builtIn" {
				walk(r.Children, indent+">")
			}
		}
	}
	walk(top.Children, "")
	e.expect(got, want)
}

// MarkCauses takes "LABEL (DETAIL)" for each row that is, or has below it, the cause of something that is not listed.
func (e *editor) MarkCauses(want ...string) {
	var top node
	e.call("skillsp/tree", object{"uri": e.file}, &top)
	var got []string
	var walk func(rows []node)
	walk = func(rows []node) {
		for _, r := range rows {
			if r.HasCause {
				got = append(got, r.Label+" ("+r.Detail+")")
			}
			walk(r.Children)
		}
	}
	walk(top.Children)
	e.expect(got, want)
}
