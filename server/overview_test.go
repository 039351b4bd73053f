package server

import "strings"

type treeRow struct {
	Label, Detail, URI string
	Children           []treeRow
}

// MarkSkills takes "RUNTIME>STATUS>ID FILE" for each row of the tree that has a file.
func (e *editor) MarkSkills(want ...string) {
	var rows []treeRow
	e.call("skillsp/skills", object{}, &rows)
	var got []string
	var walk func(rows []treeRow, above string)
	walk = func(rows []treeRow, above string) {
		for _, r := range rows {
			if r.URI != "" {
				got = append(got, above+r.Label+" "+e.short(r.URI))
			}
			walk(r.Children, above+r.Label+">")
		}
	}
	walk(rows, "")
	e.expect(got, want)
}

// MarkSummary and MarkStatus match the answer for the current file.
func (e *editor) MarkSummary(wants ...string) {
	var got string
	e.call("skillsp/summary", object{"uri": e.file}, &got)
	e.match(got, wants)
}

func (e *editor) MarkStatus(wants ...string) {
	var got struct {
		Text, Plugins string
		Lines         []string
	}
	e.call("skillsp/status", object{"uri": e.file}, &got)
	e.match(got.Text+"\n"+strings.Join(got.Lines, "\n")+"\n"+got.Plugins, wants)
}
