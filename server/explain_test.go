package server

import (
	"encoding/json"
	"os"
	"strconv"

	"go.lsp.dev/uri"
)

// MarkExplain runs the first lens of the current file, and matches the text that it opens.
func (e *editor) MarkExplain(wants ...string) {
	var lenses []struct{ Command object }
	e.call("textDocument/codeLens", object{"textDocument": object{"uri": e.file}}, &lenses)
	before := len(e.heard("window/showDocument"))
	var returned, requested string
	e.call("workspace/executeCommand", lenses[0].Command, &returned)
	e.call("skillsp/explain", object{"uri": e.file}, &requested)
	e.eventually(strconv.Itoa(before+1), func() string { return strconv.Itoa(len(e.heard("window/showDocument"))) })
	var shown struct{ URI uri.URI }
	e.must(json.Unmarshal(e.heard("window/showDocument")[before], &shown))
	opened, err := os.ReadFile(shown.URI.FsPath())
	e.must(err)
	if string(opened) != returned || returned != requested {
		e.fail("the texts differ:\n%s\n%s\n%s", opened, returned, requested)
	}
	e.match(returned, wants)
}
