package server

import (
	"encoding/json"
	"strconv"
	"strings"
)

// MarkRanks waits until the current file has exactly these lenses, each as "LINE TITLE".
func (e *editor) MarkRanks(want ...string) {
	e.eventually(strings.Join(want, "\n"), func() string {
		var lenses []struct {
			Range   extent
			Command struct{ Title string }
		}
		e.call("textDocument/codeLens", object{"textDocument": object{"uri": e.file}}, &lenses)
		var got []string
		for _, lens := range lenses {
			got = append(got, strconv.Itoa(lens.Range.Start.Line+1)+" "+lens.Command.Title)
		}
		return strings.Join(got, "\n")
	})
}

// MarkMatch runs the command that ranks a request, and matches the JSON of its answer.
func (e *editor) MarkMatch(argument string, wants ...string) {
	var answer json.RawMessage
	e.call("workspace/executeCommand", object{"command": "skillsp.match", "arguments": []any{json.RawMessage(argument)}}, &answer)
	e.match(string(answer), wants)
}

// MarkClick runs the first lens of the current file, and waits for the text that it opens.
func (e *editor) MarkClick(wants ...string) {
	var lenses []struct{ Command object }
	e.call("textDocument/codeLens", object{"textDocument": object{"uri": e.file}}, &lenses)
	before := len(e.heard("window/showDocument"))
	var answer struct{ Text string }
	e.call("workspace/executeCommand", lenses[0].Command, &answer)
	e.eventually(strconv.Itoa(before+1), func() string { return strconv.Itoa(len(e.heard("window/showDocument"))) })
	e.match(answer.Text, wants)
}

// MarkRefreshed replaces a text in the current file, and waits to be told to ask for lenses again.
func (e *editor) MarkRefreshed(old, replacement string) {
	before := len(e.heard("workspace/codeLens/refresh"))
	e.MarkEdit(old, replacement)
	e.eventually("true", func() string { return strconv.FormatBool(len(e.heard("workspace/codeLens/refresh")) > before) })
}
