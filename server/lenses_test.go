package server

import "strings"

// MarkLenses waits until the current file has exactly these lenses, on its first line.
func (e *editor) MarkLenses(titles ...string) {
	e.eventually(strings.Join(titles, "\n"), func() string {
		var lenses []struct {
			Range   extent
			Command struct{ Title string }
		}
		e.call("textDocument/codeLens", object{"textDocument": object{"uri": e.file}}, &lenses)
		var got []string
		for _, lens := range lenses {
			if lens.Range.Start.Line != 0 {
				e.fail("got a lens at %v", lens.Range)
			}
			got = append(got, lens.Command.Title)
		}
		return strings.Join(got, "\n")
	})
}
