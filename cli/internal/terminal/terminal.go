// Package terminal writes a command's output: messages, styles, tables and JSON.
// It is the one place where a message becomes text for a person, and it keeps
// text from a skill from controlling the terminal. It knows nothing about
// commands, flags or skills.
package terminal

import (
	"bufio"
	"fmt"
	"io"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Options say where a Writer writes, and how.
type Options struct {
	Stdout, Stderr io.Writer
	Colour         bool
	Paths
}

// Writer writes a report to standard output, and warnings to standard error.
// The report is buffered, so only Flush returns the error of a failed write.
type Writer struct {
	Paths
	stdout *bufio.Writer
	stderr io.Writer
	colour bool
}

// New returns a Writer.
func New(o Options) *Writer {
	const bufferSize = 64 << 10 // the capacity of a pipe
	return &Writer{Paths: o.Paths, stdout: bufio.NewWriterSize(o.Stdout, bufferSize), stderr: o.Stderr, colour: o.Colour}
}

// Render returns the text of a message for a person to read. All the other
// methods that take a message call it. The text is not yet made printable.
func (*Writer) Render(m message.Message) string { return m.String() }

// Write adds bytes to the report as they are.
func (w *Writer) Write(data []byte) (int, error) { return w.stdout.Write(data) }

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.stdout.Flush() }

// Printf adds text to the report as it is. The format is only for layout: words belong in a message.
func (w *Writer) Printf(format string, args ...any) { _, _ = fmt.Fprintf(w.stdout, format, args...) }

// Say adds a message to the report, as one printable line.
func (w *Writer) Say(m message.Message) { w.Printf("%s\n", w.Styled(Plain, m)) }

// Warn writes a message to standard error. It keeps the message's line breaks.
func (w *Writer) Warn(m message.Message) {
	_, _ = fmt.Fprintln(w.stderr, "skillsp: "+text.PrintableLines(w.Render(m)))
}

// WarnLine is like Warn, but it escapes line breaks, such as those in a file's name.
func (w *Writer) WarnLine(m message.Message) {
	_, _ = fmt.Fprintln(w.stderr, "skillsp: "+w.Styled(Plain, m))
}

// Progress overwrites the current line of standard error, which must be a terminal.
func (w *Writer) Progress(m message.Message) { _, _ = fmt.Fprint(w.stderr, "\r"+w.Render(m)) }

// EraseProgress removes the line that Progress wrote.
func (w *Writer) EraseProgress() { _, _ = fmt.Fprint(w.stderr, "\r\x1b[K") }
