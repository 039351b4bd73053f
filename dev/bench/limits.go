package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"skillsp/dev/fixture"
)

func (b bench) limits() {
	commands := [][]string{
		{"check", "--runtime", "all"}, {"audit"}, {"match", "mail", "--runtime", "all"}, {"test"}, {"diff", "HEAD", "--runtime", "all"},
	}
	head("Hostile input", "`check`", "`audit`", "`match`", "`test`", "`diff`")
	// Each input has a home folder of its own.
	b.work = filepath.Join(b.work, "hostile")
	dir := filepath.Join(b.work, "project")
	measure := func(args ...string) string {
		return b.once(job{dir: dir, args: append([]string{b.skillsp}, args...), mayRefuse: true}).String()
	}
	for _, hostile := range fixture.Hostile() {
		succeed(os.RemoveAll(b.work))
		succeed(hostile.Create(dir))
		cells := []string{hostile.Name}
		for _, args := range commands {
			cells = append(cells, measure(args...))
		}
		row(cells...)
	}
	succeed(os.RemoveAll(b.work))
	write(filepath.Join(dir, "skills", "mail", "SKILL.md"), "---\nname: mail\ndescription: Sorts mail.\n---\n")
	write(filepath.Join(dir, "skills", "mail", "evals", "a.json"), `[{"query": "sort my mail", "should_trigger": true}]`)
	for _, r := range hostileReplies() {
		server := httptest.NewServer(r)
		row(r.name, "", "", "", measure("test", "--model", "any", "--endpoint", server.URL), "")
		server.Close()
	}
}

// reply is what a model's server answers: a part that repeats up to a size in bytes.
type reply struct {
	name             string
	status, size     int
	head, part, tail string
}

func (r reply) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.WriteHeader(r.status)
	_, _ = io.WriteString(w, r.head+strings.Repeat(r.part, r.size/len(r.part))+r.tail) // the client may hang up
}

func hostileReplies() []reply {
	const (
		size    = 500_000 // just under the largest that is read
		message = `{"choices": [{"finish_reason": "stop", "message": {`
		call    = `{"function": {"name": "skill", "arguments": "{\"id\": \"mail\"}"}}`
	)
	return []reply{
		{"a reply of 50 MB", http.StatusOK, 100 * size, message + `"content": "`, "a", `"}}]}`},
		{"a deep reply", http.StatusOK, size, `{"a": `, "[", ""},
		{"a reply of many choices", http.StatusOK, size, `{"choices": [`, "{},", "{}]}"},
		{"a reply of many calls", http.StatusOK, size, message + `"tool_calls": [`, call + ",", call + "]}}]}"},
		{"a reply of many words", http.StatusOK, size, message + `"content": "`, `\"name\" `, `"}}]}`},
		{"a long error", http.StatusBadRequest, size, `{"error": {"message": "`, "model maximum ", `"}}`},
	}
}
