package git

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
)

// content returns a file of the revision as a checkout would write it. It returns the file from the working tree
// if git would see no change in that file.
func (p *Past) content(s *source, f folder, path, hash string) (string, error) {
	conversion := s.conversion(slices.Concat(f.attributes, s.overrides), path)
	current := p.now.Read(p.counterpart(path))
	if current.Err == nil && (s.blobHash(current.Text) == hash || s.blobHash(conversion.checkIn(current.Text)) == hash) {
		return current.Text, nil
	}
	blob, err := p.blob(s, path, hash)
	if conversion.opaque && !p.committed && (p.isPointerTo(blob, path) || s.isUntouched(path, hash)) {
		return p.whole(path)
	}
	return conversion.checkOut(blob, hash), err
}

// isPointerTo reports whether a blob is the Git LFS pointer to a file of the working tree.
func (p *Past) isPointerTo(blob, path string) bool {
	if !strings.HasPrefix(blob, "version https://git-lfs.github.com/spec/") {
		return false
	}
	digest, err := p.now.Digest(path)
	return err == nil && strings.Contains(blob, fmt.Sprintf("\noid sha256:%x\n", digest))
}

// isUntouched reports whether a file is as it was when git last found it equal to a blob.
func (s *source) isUntouched(path, hash string) bool {
	name, _ := files.Below(s.Top, path)
	return s.tracked.objects[name].hash == hash && s.stamps()[name].matches(path)
}

// whole returns a file of the working tree, which may be larger than a view keeps.
func (p *Past) whole(path string) (string, error) {
	stream, err := p.now.Open(path)
	if err != nil {
		return "", err
	}
	defer stream.Close()
	if stream.Size() > maxObject {
		return "", files.ErrTooLarge
	}
	data, err := io.ReadAll(stream)
	return string(data), err
}

func (p *Past) blob(s *source, path, hash string) (string, error) {
	blob, err := s.blobs.read(hash)
	if err != nil && !errors.Is(err, files.ErrTooLarge) {
		p.failure.CompareAndSwap(nil, new(p.unreadable(s.Repository, path, err)))
	}
	return blob, err
}

// unreadable returns an error, with advice, for a file or folder that could not be read from a repository.
func (p *Past) unreadable(r *Repository, path string, err error) error {
	switch {
	case errors.Is(err, errTooManyPaths):
		return message.Errorf("revision %q has more than %d paths that are not in the working tree. Name a later revision", p.revision, maxUntracked)
	case errors.Is(err, errTooDeep):
		return message.Errorf("revision %q has folders more than %d deep. Name a later revision", p.revision, maxDepth)
	case r.config.isPartial():
		return message.Errorf("this partial clone does not have %q as it was at revision %q, and skillsp fetches nothing. git diff --stat %s fetches it",
			files.Show(p.top, path), p.revision, p.revision)
	}
	return message.Errorf("%q cannot be read at revision %q: %w. Run git fsck for details", files.Show(p.top, path), p.revision, err)
}
