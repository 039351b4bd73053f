package server

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// maxMessage is well above a message that holds the largest file that is read.
const maxMessage = 16 << 20

// frames passes on the messages of a stream, but for those that are too large:
// the protocol library would allocate whatever length a header states.
type frames struct {
	io.WriteCloser
	source  *bufio.Reader
	current io.Reader
	skipped func(length int64)
}

func newFrames(stream io.ReadWriteCloser, skipped func(length int64)) *frames {
	return &frames{stream, bufio.NewReader(stream), strings.NewReader(""), skipped}
}

func (f *frames) Read(p []byte) (int, error) {
	for {
		if n, err := f.current.Read(p); !errors.Is(err, io.EOF) {
			return n, err
		} else if n > 0 {
			return n, nil
		}
		length, err := f.header()
		if err != nil {
			return 0, err
		}
		if length <= maxMessage {
			f.current = io.MultiReader(strings.NewReader(fmt.Sprintf("Content-Length: %d\r\n\r\n", length)), io.LimitReader(f.source, length))
			continue
		}
		if _, err := io.CopyN(io.Discard, f.source, length); err != nil {
			return 0, fmt.Errorf("a message states a length of %d bytes, and the limit is %d MiB", length, maxMessage>>20)
		}
		f.skipped(length)
	}
}

func (f *frames) header() (length int64, err error) {
	for {
		line, err := f.source.ReadSlice('\n')
		if err != nil {
			return 0, err
		}
		switch key, value, _ := strings.Cut(strings.TrimSpace(string(line)), ":"); {
		case key == "" && length > 0:
			return length, nil
		case key == "":
			return 0, errors.New("a message has no usable Content-Length")
		case strings.EqualFold(key, "Content-Length"):
			length, _ = strconv.ParseInt(strings.TrimSpace(value), 10, 64) // 0 if it is no number
		}
	}
}
