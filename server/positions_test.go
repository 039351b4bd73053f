package server

import (
	"os"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
)

func TestACursorStaysInTheTextOfAClosedFileThatChanges(t *testing.T) {
	const src = "---\nname: mail\ndescription: Sorts mail.\n---\n"
	for name, c := range map[string]struct {
		changesFirst bool
		want         int
	}{"before the request": {true, 0}, "during the request": {false, len("---\nna")}} {
		t.Run(name, func(t *testing.T) {
			project := fixture.NewProject(t, txtar.Parse([]byte("-- mail/SKILL.md --\n"+src)))
			path := project.Path("mail/SKILL.md")
			st := &state{snapshot: workspace.New(workspace.Options{Host: project.Host, Roots: []string{project.Dir}})}
			st.mapper(path) // as for a diagnostic
			change := func() {
				if err := os.WriteFile(path, []byte("x"), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if c.changesFirst {
				change()
			}
			_, offset, _ := st.cursor(protocol.TextDocumentPositionParams{
				TextDocument: protocol.TextDocumentIdentifier{URI: uri.File(path)}, Position: protocol.Position{Line: 1, Character: 2},
			})
			change()
			if read := st.snapshot.View.Read(path).Text; offset != c.want || offset > len(read) {
				t.Errorf("the offset is %d in %q, want %d", offset, read, c.want)
			}
		})
	}
}
