package server

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"

	"go.lsp.dev/jsonrpc2"

	"skillsp/internal/message"
)

const (
	maxMessage = 16 << 20 // well above a message that contains the largest file that is read
	maxHeader  = 256      // of a longer line, only the end counts
	lengthKey  = "content-length:"
)

var (
	errTooLarge = message.Errorf("a message is ignored, because the limit is %d MiB. A file of that size is not checked.", maxMessage>>20)
	errNoLength = message.Errorf("a message is ignored, because it has no usable Content-Length.")
	errNoJSON   = message.Errorf("a message is ignored, because it is not JSON.")
	errNoRPC    = message.Errorf("a message is ignored, because it is not a JSON-RPC 2.0 request, notification or response.")
)

// frames passes on the valid messages of a stream. The protocol library would
// end the connection at any other, and allocate whatever length a header states.
type frames struct {
	io.WriteCloser
	source  *bufio.Reader
	current net.Buffers
	line    []byte
	lost    bool // in the remains of a message that was refused
	refused func(jsonrpc2.ID, error)
}

func newFrames(stream io.ReadWriteCloser, refused func(jsonrpc2.ID, error)) *frames {
	return &frames{WriteCloser: stream, source: bufio.NewReader(stream), refused: refused}
}

func (f *frames) Read(p []byte) (int, error) {
	for len(f.current) == 0 {
		length, err := f.header()
		if err != nil {
			return 0, err
		}
		body := make([]byte, length)
		if _, err := io.ReadFull(f.source, body); err != nil {
			return 0, err
		}
		if _, err := jsonrpc2.DecodeMessage(body); err != nil {
			f.refuse(problemOf(body))
		} else {
			f.current = net.Buffers{fmt.Appendf(nil, "Content-Length: %d\r\n\r\n", length), body}
		}
	}
	n, _ := f.current.Read(p) // its only error is the end of this message
	return n, nil
}

func (f *frames) refuse(id jsonrpc2.ID, why error) {
	f.lost = true
	f.refused(id, why)
}

// problemOf says what is wrong with a body, and which request waits for that answer, if any.
func problemOf(body []byte) (id jsonrpc2.ID, why error) {
	if !json.Valid(body) {
		return id, errNoJSON
	}
	var msg map[string]any
	if json.Unmarshal(body, &msg) == nil && msg["method"] != nil {
		switch given := msg["id"].(type) {
		case string:
			id = jsonrpc2.NewStringID(given)
		case float64:
			id = jsonrpc2.NewNumberID(int64(given))
		}
	}
	return id, errNoRPC
}

// header reads up to the next body that has a usable length. It skips the
// body of any other message, in which no line of JSON can end as a header does.
func (f *frames) header() (length int64, err error) {
	for begun := false; ; {
		line, err := f.readLine()
		if err != nil {
			return 0, err
		}
		at := strings.LastIndex(line, lengthKey)
		switch {
		case at >= 0:
			length, err = strconv.ParseInt(strings.TrimSpace(line[at+len(lengthKey):]), 10, 64)
			begun = true
			f.lost = f.lost && err != nil
		case line != "":
			begun = true
		case length > maxMessage:
			f.refuse(jsonrpc2.ID{}, errTooLarge)
			length = 0
		case length > 0:
			return length, nil
		case begun && !f.lost:
			f.refuse(jsonrpc2.ID{}, errNoLength)
		}
	}
}

// readLine returns the end of the next line, trimmed and in lower case.
func (f *frames) readLine() (string, error) {
	for f.line = f.line[:0]; ; {
		part, err := f.source.ReadSlice('\n')
		f.line = append(f.line, part...)
		f.line = append(f.line[:0], f.line[max(0, len(f.line)-maxHeader):]...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return string(bytes.ToLower(bytes.TrimSpace(f.line))), err
		}
	}
}

// refuse answers a message that cannot be read, and says so where the user can see it.
func (s *server) refuse(id jsonrpc2.ID, why error) {
	code := jsonrpc2.ParseError
	switch {
	case errors.Is(why, errTooLarge):
		s.warn(message.Of(why))
		return
	case errors.Is(why, errNoRPC):
		code = jsonrpc2.InvalidRequest
	}
	_, _ = s.wire.Write(s.life, jsonrpc2.NewResponse(id, nil, rpcError(code, message.Of(why)))) // Serve reports a connection that is gone
	s.log(message.Of(why))
}
