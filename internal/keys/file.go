package keys

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"skillsp/internal/message"
)

// Found describes a key in a file. It does not contain the key itself.
type Found struct {
	What       message.Message
	Evidence   Evidence // never Doubtful
	Line       int      // from 1; 0 if the whole file is the key
	Start, End int      // in the bytes of the file; both are 0 unless InText found it in plain text
	Digest     [sha256.Size]byte
}

// maxKeys is the number of keys after which the rest of a file is not searched.
const maxKeys = 2000

// InText returns the keys in a file whose content is in memory. The name is a slash-separated path.
func InText(name, content string) []Found {
	if strings.Contains(content, "\x00") || isBinaryKey(content) {
		found, _ := InStream(name, strings.NewReader(content)) // a string cannot fail
		return found
	}
	return distinct(inWindow(name, content, 0, len(content), 1))
}

// InStream returns the keys in a file of any size, in UTF-16 or in any encoding that includes ASCII.
func InStream(name string, content io.Reader) (found []Found, err error) {
	// A key is judged with this much text on both sides of its start.
	const step, margin = 1 << 20, 16 << 10
	buffered := bufio.NewReaderSize(content, margin)
	if head, _ := buffered.Peek(margin); isBinaryKey(string(head)) {
		return []Found{{What: privateKey, Evidence: Shaped, Digest: sha256.Sum256(head)}}, nil
	}
	decoded := transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	window, from, line := "", 0, 1
	var more bytes.Buffer
	for len(found) < maxKeys {
		more.Reset()
		_, err := io.CopyN(&more, decoded, step)
		isLast := errors.Is(err, io.EOF)
		if err != nil && !isLast {
			return found, err
		}
		window += withoutPadding(more.String())
		to := len(window)
		if !isLast {
			to = max(from, to-margin)
		}
		for _, key := range inWindow(name, window, from, to, line) {
			key.Start, key.End = 0, 0
			found = append(found, key)
		}
		if isLast {
			break
		}
		line += lineEnds(window, from, to)
		window, from = window[max(0, to-margin):], min(to, margin)
	}
	return distinct(found), nil
}

// lineEnds counts the line ends between two offsets: LF, CRLF and CR.
func lineEnds(s string, from, to int) int {
	return strings.Count(s[from:to], "\n") + strings.Count(s[from:to], "\r") - strings.Count(s[from:min(to+1, len(s))], "\r\n")
}

// distinct keeps the first occurrence of each key.
func distinct(found []Found) []Found {
	seen := map[[sha256.Size]byte]bool{}
	return slices.DeleteFunc(found, func(f Found) bool {
		isRepeat := seen[f.Digest]
		seen[f.Digest] = true
		return isRepeat
	})
}

// withoutPadding removes the zero bytes between the letters of UTF-16 text that has no byte-order mark, such as
// the text that PowerShell appends to a file. It keeps a zero byte that ends a string.
func withoutPadding(s string) string {
	if !strings.Contains(s, "\x00") {
		return s
	}
	isZero := func(i int) bool { return 0 <= i && i < len(s) && s[i] == 0 }
	kept := make([]byte, 0, len(s))
	for i := range len(s) {
		isPadding := s[i] == 0 && !isZero(i-1) && !isZero(i+1) && (isZero(i-2) || isZero(i+2))
		if !isPadding {
			kept = append(kept, s[i])
		}
	}
	return string(kept)
}

// inWindow returns the keys that start between two offsets. line is the line number of the first offset.
func inWindow(name, window string, from, to, line int) (found []Found) {
	for _, key := range InNamed(name, window) {
		if key.Evidence == Doubtful || key.Start < from || key.Start >= to || len(found) == maxKeys {
			continue
		}
		line += lineEnds(window, from, key.Start)
		from = key.Start
		// A key stays the same when its lines are wrapped or ended in another way.
		digest := sha256.Sum256([]byte(strings.Join(strings.Fields(window[key.Start:key.End]), "")))
		found = append(found, Found{key.What, key.Evidence, line, key.Start, key.End, digest})
	}
	return found
}

// Likeness returns a clause that says why something is treated as a key. subject is the subject of that clause.
func (f Found) Likeness(subject message.Message) message.Message {
	if f.Evidence == Shaped {
		return message.New("%s has the format of a real %s", subject, f.What)
	}
	return message.New("%s looks like a real %s", subject, f.What)
}
