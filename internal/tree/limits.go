package tree

import (
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// MaxSize is the length in bytes of the longest text that is read.
const MaxSize = 256 << 10

// Further limits on one text.
const (
	maxNodes    = 100_000 // with aliases expanded
	maxDepth    = 100
	maxTOMLKeys = 10_000 // the decoder compares each key with all before it
)

func tooLarge(format string) message.Message {
	return message.New("the %s is larger than %d KiB, which is skillsp's limit", format, MaxSize>>10)
}

// pastLimit returns the document for a text that exceeds a limit and is not read. The text begins at start in src.
func pastLimit(src string, start int, cause message.Message) Document {
	return Document{Problems: []Problem{{Span: text.LineAt(src, start), Cause: cause, Limit: true}}}
}
