package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

type object = map[string]any

// session is a server with one open skill. It is also the client's codec.
type session struct {
	io.ReadCloser
	io.Writer
	cmd       *exec.Cmd
	conn      jsonrpc2.Conn
	file      uri.URI
	version   int
	lines     []string // of the open file
	published chan int // versions of the open file
}

func (*session) Marshal(v any) ([]byte, error)      { return json.Marshal(v) }
func (*session) Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

// open starts a server, and returns once the skill has its diagnostics.
func (b bench) open(dir, source string) (*session, time.Duration) {
	return b.openFile(dir, filepath.Join(dir, source, skillName(5), "SKILL.md"), object{"capabilities": object{}})
}

// openFile is open for any file, with the client's part of the first request.
func (b bench) openFile(dir, path string, client object) (*session, time.Duration) {
	content, ctx := string(must(os.ReadFile(path))), context.Background()
	s := &session{cmd: exec.Command(b.skillsp, "serve"), file: uri.File(path), version: 1,
		lines: strings.SplitAfter(content, "\n"), published: make(chan int, 256)}
	s.cmd.Env, s.ReadCloser, s.Writer = b.environment(), must(s.cmd.StdoutPipe()), must(s.cmd.StdinPipe())
	s.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(s), jsonrpc2.WithCodec(s))
	start := time.Now()
	succeed(s.cmd.Start())
	s.conn.Go(ctx, func(_ context.Context, r *jsonrpc2.Request) (any, error) {
		var p struct {
			URI     uri.URI
			Version int
		}
		if r.Method() == "textDocument/publishDiagnostics" && json.Unmarshal(r.Params(), &p) == nil && p.URI == s.file {
			s.published <- p.Version
		}
		return nil, nil
	})
	client["workspaceFolders"] = []object{{"uri": uri.File(dir), "name": "p"}}
	must(s.conn.Call(ctx, "initialize", client, nil))
	succeed(s.conn.Notify(ctx, "initialized", object{}))
	succeed(s.conn.Notify(ctx, "textDocument/didOpen", object{"textDocument": object{"uri": s.file, "version": 1, "languageId": "markdown", "text": content}}))
	<-s.published
	return s, time.Since(start)
}

// start returns the median time from a server's start to the open file's first diagnostics.
func (b bench) start(dir, source string) time.Duration {
	var starts []time.Duration
	for range 5 {
		s, took := b.open(dir, source)
		starts = append(starts, took)
		s.close()
	}
	return percentile(starts, 50)
}

// edit replaces one letter of a line, and waits for the diagnostics.
func (s *session) edit(line int) time.Duration {
	start := time.Now()
	s.version++
	s.lines[line] = s.lines[line][:editedColumn] + s.change(s.file, s.version, line) + s.lines[line][editedColumn+1:]
	for version := 0; version != s.version; {
		version = <-s.published
	}
	return time.Since(start)
}

const editedColumn = 14

// change replaces one letter of a line in an open file, and returns the new letter.
func (s *session) change(file uri.URI, version, line int) string {
	letter := string(rune('a' + version%26))
	at := object{"start": object{"line": line, "character": editedColumn}, "end": object{"line": line, "character": editedColumn + 1}}
	succeed(s.conn.Notify(context.Background(), "textDocument/didChange", object{
		"textDocument":   object{"uri": file, "version": version},
		"contentChanges": []object{{"range": at, "text": letter}},
	}))
	return letter
}

// ask returns the time that a request takes. It must have an answer.
func (s *session) ask(method string, params object) time.Duration {
	var answer any
	start := time.Now()
	must(s.conn.Call(context.Background(), method, params, &answer))
	if answer == nil {
		panic(method + " has no answer for " + s.file.FsPath())
	}
	return time.Since(start)
}

// atName returns the parameters of a request about the name of the open skill.
func (s *session) atName() object {
	return object{
		"textDocument": object{"uri": s.file}, "position": object{"line": 1, "character": 8},
		"newName": "other", "context": object{"includeDeclaration": true},
	}
}

// renamingClient returns the client's part of the first request, for an editor that can rename files.
func renamingClient() object {
	edits := object{"documentChanges": true, "resourceOperations": []string{"rename"}}
	return object{"capabilities": object{"workspace": object{"workspaceEdit": edits}}}
}

// Lines of a generated skill.
const inDescription, inBody = 2, 11

// typing edits as a fast typist does, with a pause now and then in which the scan starts.
func (s *session) typing(line int) (median, p99 time.Duration) {
	var times []time.Duration
	for i := range 1000 {
		time.Sleep(5 * time.Millisecond)
		if i%50 == 49 {
			time.Sleep(210 * time.Millisecond)
		}
		times = append(times, s.edit(line))
	}
	return percentile(times, 50), percentile(times, 99)
}

func (s *session) close() {
	succeed(s.cmd.Process.Kill())
	_ = s.cmd.Wait() // it was killed
}

// proc joins the files of the process that match a glob.
func (s *session) proc(glob string) (all string) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/%s", s.cmd.Process.Pid, glob))) {
		data, _ := os.ReadFile(path) // a thread or a file may be gone
		all += string(data)
	}
	return all
}

func (s *session) cpu() (total time.Duration) {
	for line := range strings.Lines(s.proc("task/*/schedstat")) {
		total += time.Duration(must(strconv.Atoi(strings.Fields(line)[0])))
	}
	return total
}

// settle waits until the server is idle.
func (s *session) settle() {
	for before := time.Duration(0); s.cpu()-before > 2*time.Millisecond; time.Sleep(500 * time.Millisecond) {
		before = s.cpu()
	}
}

// megabytes reads a field of the process's status.
func (s *session) megabytes(field string) int {
	return must(strconv.Atoi(regexp.MustCompile(field + `:\s*(\d+)`).FindStringSubmatch(s.proc("status"))[1])) / 1024
}

func (s *session) resident() string { return fmt.Sprint(s.megabytes("VmRSS"), " MB") }
