package keys

import (
	"encoding/base64"
	"strings"

	"skillsp/internal/message"
)

var privateKey = message.New("private key")

// privateKeys returns the bodies of the private keys that are written as text.
func privateKeys(s string) (found []Key) {
	// PEM, OpenSSH, OpenPGP and SSH2; then PuTTY.
	for _, header := range []string{"PRIVATE KEY", "Private-Lines:"} {
		for at := 0; ; {
			i := strings.Index(s[at:], header)
			if i < 0 {
				break
			}
			opening := s[max(0, at+i-len("BEGIN SSH2 ENCRYPTED ")) : at+i]
			at += i + len(header)
			if header == "PRIVATE KEY" && !strings.Contains(opening, "BEGIN ") {
				continue
			}
			if key, ok := bodyAfter(s, at); ok {
				found = append(found, key)
				at = key.End
			}
		}
	}
	return append(found, encodedKeys(s)...)
}

// bodyAfter returns the lines of base 64 that follow a header, however they are
// indented, quoted or escaped. Lines such as Proc-Type and Comment may come first.
func bodyAfter(s string, header int) (Key, bool) {
	const (
		maxStartDistance, maxGap = 300, 100
		firstLine, laterLine     = 40, 16 // minimum lengths, in bytes
	)
	key, length, isCut := Key{What: privateKey}, 0, false
	for at, limit := header, header+maxStartDistance; at < min(limit, len(s)); {
		if strings.HasPrefix(s[at:], "END ") && strings.Contains(s[at-2:at], "-") {
			key.End = len(strings.TrimRight(s[:at], "- \t\r\n"))
			break
		}
		if strings.HasPrefix(s[at:], `":`) {
			break // the next field of a JSON object
		}
		isCut = strings.HasPrefix(s[at:], "...") || strings.HasPrefix(s[at:], "…")
		if isCut {
			break
		}
		n := lineLength(s[at:])
		if length == 0 && n >= firstLine {
			key.Start = at
		}
		if key.Start > 0 && n >= laterLine {
			key.End = at + n
			limit = key.End + maxGap
			length += n
		}
		if s[at] == '\\' && n == 0 {
			at++ // also skip the n of \n
		}
		at += max(n, 1)
	}
	if length == 0 {
		return Key{}, false
	}
	if isWhole(s[key.Start:key.End], length, isCut) {
		key.Evidence = Shaped
	}
	return key, true
}

// isWhole reports whether a body with length bytes of base 64 is a whole key, and not just the first lines that a
// manual shows.
func isWhole(body string, length int, isCut bool) bool {
	const minKeyLength, minRSALength = 64, 400
	if length >= minRSALength {
		return true
	}
	isLarge := strings.HasPrefix(body, "MII") // the key states its length there
	return length >= minKeyLength && !isCut && !isLarge &&
		!containsAny(strings.ToLower(body), "example", "xxxxxx", "placeholder", "abcdefgh")
}

// lineLength returns the length of the base 64 that s starts with. JSON may write / as \/.
func lineLength(s string) int {
	n := base64Bytes.span(s)
	for strings.HasPrefix(s[n:], `\/`) {
		n += 1 + base64Bytes.span(s[n+1:])
	}
	return n
}

// encodedKeys returns the PEM files that are encoded in base 64 once more, as in a kubeconfig.
func encodedKeys(s string) (found []Key) {
	const begin = "LS0tLS1CRUdJTi" // "-----BEGIN"
	for at := 0; ; {
		i := strings.Index(s[at:], begin)
		if i < 0 {
			return found
		}
		start := at + i
		at = start + base64Bytes.span(s[start:])
		decoded, _ := base64.RawStdEncoding.DecodeString(s[start:at]) // the part before an error is enough
		for _, inner := range privateKeys(string(decoded)) {
			found = append(found, Key{Start: start, End: at, What: privateKey, Evidence: inner.Evidence})
		}
	}
}
