package cli_test

import (
	"io"
	"strconv"
	"strings"
	"testing"
	"time"

	"skillsp/cli"
	"skillsp/dev/fixture"
)

func TestServeEndsWithTheClientsProcess(t *testing.T) {
	t.Parallel()
	id, end := fixture.Process(t)
	input, editor := io.Pipe()
	defer func() { _ = editor.Close() }()
	var stderr strings.Builder
	status := make(chan int)
	go func() {
		args := []string{"serve", "--stdio", "--clientProcessId=" + strconv.Itoa(id)}
		status <- cli.Run(args, cli.Process{Dir: t.TempDir(), Stdin: input, Stdout: io.Discard, Stderr: &stderr})
	}()
	if _, err := io.WriteString(editor, "\r\n"); err != nil { // returns when the server reads
		t.Fatal(err)
	}
	end()
	select {
	case got := <-status:
		if got != 1 || !strings.Contains(stderr.String(), "process has ended") {
			t.Errorf("status %d, %q", got, stderr.String())
		}
	case <-time.After(10 * time.Second):
		t.Fatal("the server goes on")
	}
}
