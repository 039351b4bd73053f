package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

const patience = 10 * time.Second

type object = map[string]any

// editor is a client that shares no protocol types and no position code with the server.
type editor struct {
	t        *testing.T
	archive  *txtar.Archive
	project  fixture.Project
	encoding string
	conn     jsonrpc2.Conn
	served   chan error

	marker  string
	started bool
	file    string // the URI that markers are about
	buffers map[string]*buffer
	offer   action

	mu               sync.Mutex
	received         map[string][]json.RawMessage // parameters, by method
	section          json.RawMessage              // the answer to workspace/configuration
	ignores, refuses string                       // a method that it never answers, and one that it answers with an error
}

type plainJSON struct{}

func (plainJSON) Marshal(v any) ([]byte, error)      { return json.Marshal(v) }
func (plainJSON) Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

func newEditor(t *testing.T, archive *txtar.Archive, encoding string, adjust ...func(*server)) *editor {
	near, far := net.Pipe()
	e := &editor{
		t: t, archive: archive, project: fixture.NewProject(t, archive), encoding: encoding,
		conn:   jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(plainJSON{})),
		served: make(chan error, 1), buffers: map[string]*buffer{}, received: map[string][]json.RawMessage{},
	}
	s := newServer(far, e.project.Host, "test")
	s.slowCheck = time.Hour // so that a busy machine changes no answer
	explode := func(*object) error { panic("on purpose") }
	s.routes["test/panicInOrder"] = notification(explode)
	s.routes["test/panic"] = request(s, func(_ *state, params *object) (any, error) { return nil, explode(params) })
	for _, change := range adjust {
		change(s)
	}
	go func() { e.served <- s.serve(t.Context()) }()
	e.conn.Go(t.Context(), e.receive)
	return e
}

func (e *editor) receive(ctx context.Context, r *jsonrpc2.Request) (any, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	method := strings.Clone(r.Method())
	e.received[method] = append(e.received[method], append(json.RawMessage(nil), r.Params()...))
	if r.IsCall() {
		jsonrpc2.Async(ctx) // the pipe has no buffer, so reading must go on while the reply waits
	}
	if method == e.ignores {
		e.mu.Unlock()
		<-e.t.Context().Done()
		e.mu.Lock()
	}
	if method == e.refuses {
		return nil, jsonrpc2.ErrMethodNotFound
	}
	if method == "workspace/configuration" {
		return []json.RawMessage{e.section}, nil
	}
	if method == "workspace/applyEdit" {
		return object{"applied": true}, nil
	}
	return nil, nil
}

// heard returns the parameters of each message with a method that the server has sent.
func (e *editor) heard(method string) []json.RawMessage {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.received[method]
}

func (e *editor) fail(format string, args ...any) {
	e.t.Fatalf("%s\n%s\nlog: %s", e.marker, fmt.Sprintf(format, args...), e.heard("window/logMessage"))
}

func (e *editor) must(err error) {
	if err != nil {
		e.fail("%v", err)
	}
}

// eventually waits until got returns want.
func (e *editor) eventually(want string, got func() string) {
	for deadline := time.Now().Add(patience); got() != want; time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			e.fail("%s", udiff.Unified("want", "got", want, got()))
		}
	}
}

func (e *editor) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(e.t.Context(), patience)
	defer cancel()
	_, err := e.conn.Call(ctx, method, params, result)
	return err
}

func (e *editor) call(method string, params, result any) { e.must(e.try(method, params, result)) }

func (e *editor) notify(method string, params any) {
	e.must(e.conn.Notify(e.t.Context(), method, params))
}

func (e *editor) uri(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return string(uri.File(filepath.Join(e.project.Home, rest)))
	}
	return string(uri.File(filepath.Join(e.project.Dir, name)))
}

func (e *editor) quit() {
	e.call("shutdown", nil, nil)
	e.notify("exit", nil)
	e.must(<-e.served)
	for _, entry := range e.heard("window/logMessage") {
		if strings.Contains(string(entry), "has a bug") && !strings.Contains(string(entry), "on purpose") {
			e.fail("the server panicked")
		}
	}
}
