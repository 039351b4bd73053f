package server

import "slices"

// MarkDefinition checks where a place leads: nowhere, to a file, or to a file and a text in it.
func (e *editor) MarkDefinition(place string, want ...string) {
	var targets []location
	e.call("textDocument/definition", e.at(place), &targets)
	var got []string
	for _, target := range targets {
		got = append(got, target.URI)
		if covered := e.covered(target.URI, target.Range); covered != "" {
			got = append(got, covered)
		}
	}
	if len(want) > 0 {
		want[0] = e.uri(want[0])
	}
	if !slices.Equal(got, want) {
		e.fail("got %q", got)
	}
}
