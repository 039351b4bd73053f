package keys

import (
	"encoding/asn1"
	"strings"
)

// isBinaryKey reports whether a file is a private key in DER. PKCS #1, PKCS #8, SEC 1
// and PKCS #12 all start with a small version number, which no certificate or public key does.
func isBinaryKey(content string) bool {
	const maxSize = 16 << 10
	if !strings.HasPrefix(content, "\x30") || len(content) > maxSize {
		return false
	}
	var key struct {
		Version int
		Next    asn1.RawValue
	}
	rest, err := asn1.Unmarshal([]byte(content), &key)
	return err == nil && len(rest) == 0 && 0 <= key.Version && key.Version <= 3
}
