package tree

import (
	"fmt"

	"skillsp/internal/text"
)

// Limits on one text.
const (
	maxSize     = 256 << 10
	maxNodes    = 100_000 // with aliases expanded
	maxDepth    = 100
	maxTOMLKeys = 10_000 // the decoder compares each key with all before it
)

func tooLarge(format string) string {
	return fmt.Sprintf("the %s is larger than %d KiB, the most that skillsp reads", format, maxSize>>10)
}

// pastLimit is the document of a text that starts at an offset of src, and is not read.
func pastLimit(src string, start int, cause string) Document {
	return Document{Problems: []Problem{{Span: text.LineAt(src, start), Cause: cause, Limit: true}}}
}
