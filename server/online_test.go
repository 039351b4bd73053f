package server

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestOnlyTheEditorsSettingAndSavedURLsAreFetched(t *testing.T) {
	const mail = "---\ndescription: Sorts the inbox. Use when the user asks to tidy their mail.\n---\n"
	var mu sync.Mutex
	var asked []string
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		asked = append(asked, r.URL.Path)
		if strings.HasSuffix(r.URL.Path, "/index.json") {
			_, _ = io.WriteString(w, `{"skills": [{"name": "mail", "files": ["mail.md"]}]}`)
		} else {
			_, _ = io.WriteString(w, mail+"The team's way.")
		}
	}))
	defer web.Close()
	url := func(path string) string { return `"` + web.URL + path + `"` }
	e := newEditor(t, &txtar.Archive{Files: []txtar.File{
		{Name: "opencode.json", Data: []byte(`{"skills": [` + url("/one") + `]}`)},
		{Name: ".opencode/skills/mail.md", Data: []byte(mail)},
		{Name: ".skillsp.yaml", Data: []byte("runtimes: [opencode]\n")},
	}}, "utf-16")
	expect := func(paths ...string) {
		t.Helper()
		mu.Lock()
		defer mu.Unlock()
		if !slices.Equal(asked, paths) {
			t.Fatalf("the server was asked for %v, want %v", asked, paths)
		}
		asked = nil
	}

	e.MarkInitialize("{}")
	e.MarkOpen("opencode.json")
	e.MarkDiagnostics("catalog-not-fetched", url("/one"))
	expect()

	e.MarkSettings(`{"online": true}`)
	e.MarkDiagnostics()
	expect("/one/index.json", "/one/mail/mail.md")

	e.MarkType("/one", "/two")
	e.MarkDiagnostics("catalog-not-fetched", url("/one/two"))
	e.MarkOpen(".opencode/skills/mail.md") // wakes the fetching while the URL is unsaved
	e.MarkDiagnostics()
	expect()

	e.MarkWrite("opencode.json", `{"skills": [`+url("/one/two")+`]}`)
	e.notify("textDocument/didSave", object{"textDocument": object{"uri": e.uri("opencode.json")}})
	e.MarkDiagnostics("skill-shadowed", "---")
	expect("/one/two/index.json", "/one/two/mail/mail.md")
	if shown, _ := e.latest(); len(shown.Diagnostics[0].RelatedInformation) > 0 {
		t.Errorf("a related location points to a server: %+v", shown)
	}
	e.quit()
}
