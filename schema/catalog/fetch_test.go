package catalog_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"skillsp/internal/files"
	"skillsp/schema/catalog"
)

const oneSkill = `{"skills": [{"name": "a", "files": ["SKILL.md"]}]}`

// serve answers with the pages by path. A page that starts with "-> " redirects.
func serve(t *testing.T, pages map[string]string) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" || r.URL.RawQuery != "" {
			t.Errorf("%s got credentials", r.URL)
		}
		page, ok := pages[r.URL.Path]
		if to, moved := strings.CutPrefix(page, "-> "); moved {
			http.Redirect(w, r, strings.ReplaceAll(to, "HOST", r.Host), http.StatusFound)
		} else if ok {
			_, _ = io.WriteString(w, page)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func outcome(remote *catalog.Remote) string {
	if remote.Err != nil {
		return remote.Err.Error()
	}
	var parts []string
	for _, d := range remote.Skills {
		parts = append(parts, fmt.Sprintf("%s/%s %q %v", d.Entry, d.Name, d.File.Text, d.File.Err))
	}
	return strings.Join(parts, "; ")
}

func TestFetch(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("another origin got a request for %s", r.URL)
	}))
	defer other.Close()
	var many []string
	for i := range 1001 {
		many = append(many, fmt.Sprintf(`{"name": "s%d", "files": ["SKILL.md"]}`, i))
	}
	type pages = map[string]string
	for name, test := range map[string]struct {
		pages pages
		want  string
	}{
		"shapes": {pages{
			"/c/index.json": `{"skills": [{"name": "a", "files": ["SKILL.md", "a.md"]}, {"name": "ż 1%", "files": ["ż 1%.md", "b.md", "r/c.md"]},
				{"name": "up", "files": ["up.md", "../a/a.md"]}, {"name": "none", "files": ["x.md"]},
				{"name": "far", "files": ["far.md", "` + other.URL + `/x.md"]}]}`,
			"/c/a/SKILL.md": "A", "/c/ż 1%/ż 1%.md": "Z",
		}, `a/SKILL.md "A" <nil>; ż 1%/b.md "" the server answers 404 Not Found; ż 1%/ż 1%.md "Z" <nil>`},
		"void index": {pages{"/c/index.json": `{"skills": [{"name": "a", "version": 1, "files": ["SKILL.md"]}]}`}, ""},
		"no index":   {nil, "the server answers 404 Not Found"},
		"moved": {pages{"/c/index.json": "-> http://me:secret@HOST/new", "/new": oneSkill, "/c/a/SKILL.md": "A"},
			`a/SKILL.md "A" <nil>`},
		"index far away": {pages{"/c/index.json": "-> " + other.URL}, "it redirects to another origin, " + other.URL},
		"file far away": {pages{"/c/index.json": oneSkill, "/c/a/SKILL.md": "-> " + other.URL},
			`a/SKILL.md "" it redirects to another origin, ` + other.URL},
		"loop":      {pages{"/c/index.json": "-> /c/index.json"}, "it redirects more than 5 times"},
		"too large": {pages{"/c/index.json": strings.Repeat(" ", files.MaxSize+1)}, files.ErrTooLarge.Error()},
		"too many": {pages{"/c/index.json": `{"skills": [` + strings.Join(many, ",") + `]}`},
			"it lists more than 1000 skills, which is skillsp's limit"},
	} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, test.pages)
			remote := catalog.Fetch(t.Context(), strings.Replace(server.URL, "//", "//me:secret@", 1)+"/c?token=secret")
			got := outcome(remote)
			if got != test.want || remote.URL != server.URL+"/c" {
				t.Errorf("%s gives\n%s\nwant\n%s", remote.URL, got, test.want)
			}
		})
	}
}

func TestFetchFromDeadServer(t *testing.T) {
	server := serve(t, nil)
	server.Close()
	if got := outcome(catalog.Fetch(t.Context(), server.URL)); got != "the server refuses the connection" {
		t.Error(got)
	}
}

func TestFetchFromSilentServer(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer server.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if got := outcome(catalog.Fetch(ctx, server.URL)); got != "the server does not answer in time" {
		t.Error(got)
	}
}
