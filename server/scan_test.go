package server

import (
	"fmt"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestALongScanShowsItsProgress(t *testing.T) {
	archive := &txtar.Archive{}
	for i := range longScan {
		archive.Files = append(archive.Files, txtar.File{
			Name: fmt.Sprintf("skills/s%d/SKILL.md", i),
			Data: fmt.Appendf(nil, "---\nname: s%d\ndescription: Counts. Use when asked to count.\n---\n[a](gone.md)\n", i),
		})
	}
	e := newEditor(t, archive, "utf-16")
	e.MarkInitialize("{}")
	for _, kind := range []string{"begin", "report", "end"} {
		e.MarkHeard("$/progress", `"`+kind+`"`)
	}
	if got := len(e.heard("textDocument/publishDiagnostics")); got != longScan {
		t.Errorf("%d files got their findings", got)
	}
	e.quit()
}
