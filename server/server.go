// Package server speaks the Language Server Protocol: lifecycle, scheduling
// and conversions, with a file for each feature. It decides nothing about skills.
package server

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/server/internal/watch"
)

const name = "skillsp"

type server struct {
	stream  io.Closer
	wire    jsonrpc2.Stream
	conn    jsonrpc2.Conn
	client  protocol.Client
	host    resolve.Host
	version string
	routes  map[string]route

	// life ends with Serve. A handler's own context ends when it returns.
	life context.Context
	exit context.CancelFunc
	// serving ends with the request for shutdown.
	serving context.Context
	stop    context.CancelFunc

	slowCheck  time.Duration // after which a file's first check gives way to its local findings
	maxWatches int
	polls      bool // rather than have the system watch

	mu      sync.Mutex // orders updates
	current atomic.Pointer[state]

	watcher    *watch.Watcher
	scratch    scratch
	requests   sync.WaitGroup
	cancels    sync.Map // of the cancellable requests under way, by ID
	moving     sync.Map // the moves that the editor is making for an action
	stopping   atomic.Bool
	rediagnose signal // there is a newer state to diagnose
	refetch    signal // the saved settings that matter may be other ones
}

// Serve runs a language server on stream until the client leaves or ctx ends,
// and closes the stream. It is an error if the client leaves without shutdown.
func Serve(ctx context.Context, stream io.ReadWriteCloser, host resolve.Host, version string) error {
	return newServer(stream, host, version).serve(ctx)
}

func newServer(stream io.ReadWriteCloser, host resolve.Host, version string) *server {
	s := &server{stream: stream, host: host, version: version, rediagnose: make(signal, 1), refetch: make(signal, 1)}
	s.slowCheck = slowCheck
	s.maxWatches = watch.DefaultLimit
	s.polls = runtime.GOOS != "linux"
	s.wire = jsonrpc2.NewStream(newFrames(stream, s.refuse))
	s.conn = jsonrpc2.NewConn(s.wire, jsonrpc2.WithCodec(codec{}))
	s.client = client{protocol.ClientDispatcher(s.conn), s}
	s.routes = s.routing()
	return s
}

func (s *server) serve(ctx context.Context) error {
	s.life, s.exit = context.WithCancel(ctx)
	s.serving, s.stop = context.WithCancel(s.life)
	s.watcher = s.newWatcher()
	var background sync.WaitGroup
	background.Go(s.diagnoseLoop)
	background.Go(func() { s.watcher.Run(s.life) })
	background.Go(s.fetchLoop)
	s.conn.Go(s.life, s.handle)

	var broken error
	select {
	case <-s.conn.Done():
		if s.life.Err() == nil {
			broken = s.conn.Err()
		}
	case <-s.life.Done():
	}
	s.exit()
	// The reader is not waited for: closing standard input does not wake it.
	_ = s.stream.Close()
	background.Wait()
	s.scratch.clear()

	switch {
	case s.stopping.Load():
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case broken != nil:
		return message.Errorf("the connection to the editor broke: %w", broken)
	default:
		return message.Errorf("the editor left without asking for shutdown")
	}
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// signal wakes a loop. Signals that come while it works count as one.
type signal chan struct{}

func (c signal) raise() {
	select {
	case c <- struct{}{}:
	default:
	}
}

// guard runs work, and turns a panic into an error and an entry in the editor's log.
func (s *server) guard(what message.Message, work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = rpcError(jsonrpc2.InternalError, message.New("skillsp has a bug in %s: %s", what, fmt.Sprint(cause)))
			s.log(message.Lines(message.Of(err), message.Verbatim(string(debug.Stack()))))
		}
	}()
	work()
	return nil
}

// log writes to the editor's log. A write fails only when the connection is
// gone, which Serve reports.
func (s *server) log(m message.Message) {
	_ = s.client.LogMessage(s.life, &protocol.LogMessageParams{Type: protocol.MessageTypeWarning, Message: m.String()})
}

// warn shows a message to the user.
func (s *server) warn(m message.Message) {
	shown := name + ": " + inert(m.String())
	_ = s.client.ShowMessage(s.life, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: shown})
}

// inert keeps a message as text. VS Code makes links of Markdown in one, even to commands.
func inert(msg string) string {
	return strings.ReplaceAll(text.PrintableLines(msg), "](", "] (")
}
