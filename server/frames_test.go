package server

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"skillsp/resolve"
)

type replay struct {
	io.Reader
	io.WriteCloser
}

func TestALargeMessageIsSkippedWithoutMemory(t *testing.T) {
	small := frame(`{"jsonrpc":"2.0","method":"a"}`)
	large := fmt.Sprintf("content-length: %d\r\nContent-Type: x\r\n\r\n%s", maxMessage+1, strings.Repeat(" ", maxMessage+1))
	source, skips := strings.NewReader(small+large+small+"Content-Length: 1000000000\r\n\r\n"), 0
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	passed, err := io.ReadAll(newFrames(replay{Reader: source}, func(jsonrpc2.ID, error) { skips++ }))
	runtime.ReadMemStats(&after)
	if string(passed) != small+small || skips != 2 || err != nil || after.TotalAlloc-before.TotalAlloc > maxMessage/2 {
		t.Errorf("passed %q, skipped %d, allocated %d, ended with %v", passed, skips, after.TotalAlloc-before.TotalAlloc, err)
	}
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

type recording struct{ bytes.Buffer }

func (*recording) Close() error { return nil }

func TestAMalformedMessageIsAnsweredAndTheNextIsServed(t *testing.T) {
	const unreadable, invalid = `"id":null,"error":{"code":-32700`, `"id":null,"error":{"code":-32600`
	const call = `{"jsonrpc":"2.0","id":7,"method":"a"}`
	for bad, want := range map[string]string{
		frame(`{"jsonrpc":`):                    unreadable,
		frame("\xff\x00"):                       unreadable,
		frame(""):                               unreadable,
		"Content-Length: many\r\n\r\n" + call:   unreadable,
		"Content-Length: -1\r\n\r\n" + call:     unreadable,
		"Content-Length: 9\r\n\r\n" + call:      unreadable,
		"Content-Type: x\r\n\r\n{\n\n}":         unreadable,
		"a\r\n\r\n" + strings.Repeat("b", 4080): unreadable,
		frame("[]"):                             invalid,
		frame("{}"):                             invalid,
		frame("12"):                             invalid,
		frame(`{"id":7,"method":"a"}`):          `"id":7,"error":{"code":-32600`,
	} {
		var out recording
		in := bad + frame(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}`) + frame(`{"jsonrpc":"2.0","id":2,"method":"shutdown"}`)
		err := Serve(t.Context(), replay{strings.NewReader(in), &out}, resolve.Host{}, "test")
		if got := out.String(); err != nil || !strings.Contains(got, want) || strings.Count(got, `"error"`) != 1 || !strings.Contains(got, `"id":1,"result"`) {
			t.Errorf("%.40q: ended with %v after\n%.500s", bad, err, got)
		}
	}
}

func FuzzFrames(f *testing.F) {
	f.Add(frame(`{"jsonrpc":"2.0","method":"a"}`) + "Content-Length: 2\r\n\r\n{}Content-Length: -1\r\n\r\n")
	f.Fuzz(func(t *testing.T, stream string) {
		read := func(s string) string {
			passed, _ := io.ReadAll(newFrames(replay{Reader: strings.NewReader(s)}, func(jsonrpc2.ID, error) {}))
			return string(passed)
		}
		if once := read(stream); read(once) != once {
			t.Errorf("%q changes on a second pass", once)
		}
	})
}
