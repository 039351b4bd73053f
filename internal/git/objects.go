package git

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"skillsp/internal/files"
	"skillsp/internal/message"
)

const maxObject = 64 << 20

var errMissing = message.Errorf("it is missing from the repository")

// blobs reads the content of files through one git, which starts when it is first needed.
type blobs struct {
	repository *Repository

	mutex  sync.Mutex
	git    *process
	closed bool
}

func (b *blobs) read(hash string) (content string, err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.closed {
		return "", fs.ErrClosed
	}
	if b.git == nil {
		if b.git, err = b.repository.start("cat-file", "--batch"); err != nil {
			return "", err
		}
	}
	b.git.deadline.Reset(maxWait)
	content, err = b.exchange(hash)
	switch {
	case err == nil, errors.Is(err, errMissing):
		b.git.deadline.Stop()
		return content, err
	case errors.Is(err, files.ErrTooLarge):
		b.git.kill() // rather than wait for all of it
	default: // git has ended
		if cause := b.git.wait(); cause != nil {
			err = cause
		}
	}
	b.git = nil
	return "", err
}

func (b *blobs) exchange(hash string) (string, error) {
	if _, err := io.WriteString(b.git.in, hash+"\n"); err != nil {
		return "", err
	}
	header, err := b.git.out.ReadString('\n')
	if err != nil {
		return "", err
	}
	// The last word is the size, or "missing".
	size, err := strconv.ParseInt(header[strings.LastIndexByte(header, ' ')+1:len(header)-1], 10, 64)
	switch {
	case err != nil:
		return "", errMissing
	case size > maxObject:
		return "", files.ErrTooLarge
	}
	data := make([]byte, size+1) // a line feed follows
	if _, err := io.ReadFull(b.git.out, data); err != nil {
		return "", err
	}
	return string(data[:size]), nil
}

func (b *blobs) close() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.git != nil {
		b.git.kill()
	}
	b.git, b.closed = nil, true
}

// blobHash returns the name that a text has in this repository.
func (r *Repository) blobHash(text string) string {
	hash := sha1.New() // git names objects by it
	if r.config["extensions.objectformat"] == "sha256" {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00%s", len(text), text)
	return hex.EncodeToString(hash.Sum(nil))
}
