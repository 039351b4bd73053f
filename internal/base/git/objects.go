package git

import (
	"crypto/sha1" //nolint:gosec // git names objects by it
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/storage/filesystem"

	"skillsp/internal/base/files"
)

const (
	maxObject = 64 << 20
	maxStores = 32 // ends a long chain of alternates
)

var errTooLarge = fmt.Errorf("it is larger than %d MiB", maxObject>>20)

// objects reads commits, trees and blobs. It takes them apart itself, since
// go-git's package for that would link OpenPGP into every start of the program.
type objects struct {
	// The library's stores are not safe for concurrent use, so there are two sets.
	// More would each load the packs' indexes again.
	readers [2]reader
}

type reader struct {
	sync.Mutex
	stores []*filesystem.Storage // the repository's own, then those that it borrows from
}

// acquire returns a locked reader.
func (o *objects) acquire() *reader {
	if o.readers[0].TryLock() {
		return &o.readers[0]
	}
	o.readers[1].Lock()
	return &o.readers[1]
}

// openObjects follows the alternates itself: the library finds none outside the repository.
func (r *Repository) openObjects() *objects {
	o, dirs := new(objects), []string{files.Child(r.CommonDir, "objects")}
	options := filesystem.Options{KeepDescriptors: true, LargeObjectThreshold: maxObject}
	for i := 0; i < len(dirs) && i < maxStores; i++ { // dirs grows
		for n := range o.readers {
			o.readers[n].stores = append(o.readers[n].stores, filesystem.NewStorageWithOptions(osfs.New(files.Parent(dirs[i])), cache.NewObjectLRU(8*cache.MiByte), options))
		}
		alternates, _ := r.read(filepath.Join(dirs[i], "info", "alternates")) // what it would lend is reported as missing
		for line := range strings.SplitSeq(alternates, "\n") {
			if dir := r.view.Real(r.absolute(dirs[i], line)); line != "" && line[0] != '#' && !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return o
}

func (o *objects) read(hash plumbing.Hash) (kind plumbing.ObjectType, content string, err error) {
	r := o.acquire()
	defer r.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it is damaged: %v", cause)
		}
	}()
	for _, store := range r.stores {
		object, err := store.EncodedObject(plumbing.AnyObject, hash)
		if errors.Is(err, plumbing.ErrObjectNotFound) {
			continue
		} else if err != nil {
			return kind, "", err
		}
		content, err := contentOf(object)
		return object.Type(), content, err
	}
	return kind, "", plumbing.ErrObjectNotFound
}

func contentOf(object plumbing.EncodedObject) (string, error) {
	if object.Size() > maxObject {
		return "", errTooLarge
	}
	reader, err := object.Reader()
	if err != nil {
		return "", err
	}
	defer func() { _ = reader.Close() }() // it was only read
	data := make([]byte, object.Size())
	_, err = io.ReadFull(reader, data)
	return string(data), err
}

func (o *objects) close() {
	for n := range o.readers {
		r := &o.readers[n]
		r.Lock()
		for _, store := range r.stores {
			_ = store.Close() // it was only read
		}
		r.Unlock()
	}
}

func (o *objects) has(hash plumbing.Hash) bool {
	r := o.acquire()
	defer r.Unlock()
	return slices.ContainsFunc(r.stores, func(store *filesystem.Storage) bool { return store.HasEncodedObject(hash) == nil })
}

// commit is what is needed of one.
type commit struct {
	hash, tree plumbing.Hash
	parents    []plumbing.Hash
}

var errNoCommit = errors.New("it is no commit")

// commit follows tags.
func (o *objects) commit(hash plumbing.Hash) (commit, error) {
	const maxTags = 16
	for range maxTags {
		kind, content, err := o.read(hash)
		if err != nil {
			return commit{}, err
		}
		if kind != plumbing.CommitObject && kind != plumbing.TagObject {
			break
		}
		c, tagged := parseCommit(hash, content)
		if kind == plumbing.CommitObject {
			return c, nil
		}
		hash = tagged
	}
	return commit{}, errNoCommit
}

// parseCommit reads the header of a commit, or of a tag.
func parseCommit(hash plumbing.Hash, content string) (c commit, tagged plumbing.Hash) {
	c.hash = hash
	header, _, _ := strings.Cut(content, "\n\n")
	for line := range strings.SplitSeq(header, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			c.tree = plumbing.NewHash(value)
		case "parent":
			c.parents = append(c.parents, plumbing.NewHash(value))
		case "object":
			tagged = plumbing.NewHash(value)
		}
	}
	return c, tagged
}

type treeEntry struct {
	name string
	mode filemode.FileMode
	hash plumbing.Hash
}

func (o *objects) tree(hash plumbing.Hash) ([]treeEntry, error) {
	_, content, err := o.read(hash)
	if err != nil {
		return nil, err
	}
	return parseTree(content)
}

func parseTree(rest string) (entries []treeEntry, err error) {
	for rest != "" {
		var e treeEntry
		head, tail, _ := strings.Cut(rest, "\x00")
		mode, name, _ := strings.Cut(head, " ")
		if e.mode, err = filemode.New(mode); err != nil || len(tail) < len(e.hash) {
			return nil, errors.New("it is damaged")
		}
		e.name, rest = name, tail[copy(e.hash[:], tail):]
		// Git checks out no other name either.
		if filepath.IsLocal(name) && filepath.Base(name) == name && name != "." && !strings.EqualFold(name, ".git") {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// blobHash is the library's ComputeHash without its costly search for crafted collisions.
func blobHash(text string) plumbing.Hash {
	return sha1.Sum(fmt.Appendf(make([]byte, 0, len(text)+32), "blob %d\x00%s", len(text), text)) //nolint:gosec // git's name for a text
}
