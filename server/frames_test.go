package server

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
)

type replay struct {
	io.Reader
	io.WriteCloser
}

func TestALargeMessageIsSkippedWithoutMemory(t *testing.T) {
	const small = "Content-Length: 2\r\n\r\n{}"
	large := fmt.Sprintf("content-length: %d\r\nContent-Type: x\r\n\r\n%s", maxMessage+1, strings.Repeat(" ", maxMessage+1))
	source, skips := strings.NewReader(small+large+small+"Content-Length: 1000000000\r\n\r\n"), 0
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	passed, err := io.ReadAll(newFrames(replay{Reader: source}, func(int64) { skips++ }))
	runtime.ReadMemStats(&after)
	if string(passed) != small+small || skips != 1 || err == nil || after.TotalAlloc-before.TotalAlloc > maxMessage/2 {
		t.Errorf("passed %q, skipped %d, allocated %d, ended with %v", passed, skips, after.TotalAlloc-before.TotalAlloc, err)
	}
}

func FuzzFrames(f *testing.F) {
	f.Add("Content-Length: 2\r\n\r\n{}Content-Length: -1\r\n\r\n")
	f.Fuzz(func(t *testing.T, stream string) {
		read := func(s string) string {
			passed, _ := io.ReadAll(newFrames(replay{Reader: strings.NewReader(s)}, func(int64) {}))
			return string(passed)
		}
		if once := read(stream); read(once) != once {
			t.Errorf("%q changes on a second pass", once)
		}
	})
}
