package files

import (
	"crypto/sha256"
	"io"
)

// Digest returns the SHA-256 of a file of any size, or nil with an error.
func (v *View) Digest(path string) ([]byte, error) {
	stream, err := v.Open(path)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, stream); err != nil {
		return nil, err
	}
	return hash.Sum(nil), nil
}
