package cli_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

// TestOnline runs cases as TestCases does, with the case's /www on a loopback
// server. $LIVE stands for its address, and $DEAD for the address of a broken server.
func TestOnline(t *testing.T) {
	fixture.Each(t, "../testdata/cli/catalog/online/*.txtar", func(t *testing.T, path string, archive *txtar.Archive) {
		project := fixture.NewProject(t, &txtar.Archive{})
		var requests atomic.Int64
		live := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			requests.Add(1)
			http.FileServer(http.Dir(project.Path("/www"))).ServeHTTP(w, r)
		}))
		defer live.Close()
		// It keeps its port and closes each connection, so that no other test's server can take the port.
		dead := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
		defer dead.Close()
		liveHost, deadHost := live.Listener.Addr().String(), dead.Listener.Addr().String()
		for i, file := range archive.Files {
			line, isCommand := strings.CutPrefix(file.Name, "$ ")
			if !isCommand {
				file.Data = []byte(strings.NewReplacer("$LIVE", liveHost, "$DEAD", deadHost).Replace(string(file.Data)))
				project.Write(t, file)
				continue
			}
			args, before := strings.Fields(line), requests.Load()
			got := strings.NewReplacer(liveHost, "$LIVE", deadHost, "$DEAD").Replace(run(t, project, args))
			if !slices.Contains(args, "--online") && requests.Load() != before {
				t.Errorf("$ %s used the network", line)
			}
			archive.Files[i].Data = []byte(got)
			if got != string(file.Data) && !*update {
				t.Errorf("$ %s\n%s", line, udiff.Unified("want", "got", string(file.Data), got))
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	})
}
