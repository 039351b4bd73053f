package git

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"skillsp/internal/base/files"
)

// The library's own reader of revisions takes main@{1} for main and ^3 for ^2, without an error.
var (
	revisionForm = regexp.MustCompile(`^([^~^:\s\\]+)((?:\^\{(?:commit)?\}|[~^]\d{0,9})*)$`)
	revisionStep = regexp.MustCompile(`\^\{\w*\}|([~^])(\d*)`)
	hashPrefix   = regexp.MustCompile(`^[0-9a-f]{4,40}$`)
)

// resolve returns the commit that a revision names. An error names the cure.
func (r *Repository) resolve(o *objects, revision string) (commit, error) {
	parts := revisionForm.FindStringSubmatch(revision)
	switch {
	case r.Dir == "":
		return commit{}, fmt.Errorf("%s is in no git repository, so it has no revision %q. Run this in a clone", r.Top, revision)
	case strings.EqualFold(r.config.values["extensions.objectformat"], "sha256"):
		return commit{}, errors.New("skillsp cannot read the history of a repository that uses SHA-256. Use a clone with SHA-1 names")
	case parts == nil || strings.Contains(revision, "..") || strings.Contains(revision, "@{"):
		return commit{}, fmt.Errorf("%q is not a revision that skillsp reads. Name a branch, a tag or a hash, with ~ or ^ if need be; git rev-parse and git merge-base give the hash for other forms", revision)
	}
	hashes := r.named(o, parts[1])
	if len(hashes) > 1 {
		return commit{}, fmt.Errorf("several commits start with %s. Give more of the hash", parts[1])
	} else if len(hashes) == 0 {
		return commit{}, r.unknown(o, revision)
	}
	c, err := o.commit(hashes[0])
	for _, step := range revisionStep.FindAllStringSubmatch(parts[2], -1) {
		number, _ := strconv.Atoi(cmp.Or(step[2], "1"))
		times, parent := 0, 0
		switch step[1] {
		case "~":
			times = number
		case "^":
			times, parent = min(number, 1), number-1
		}
		for ; times > 0 && err == nil; times-- {
			if parent >= len(c.parents) {
				return commit{}, fmt.Errorf("there is no revision %q: commit %.7s has no such parent. git log shows the history", revision, c.hash)
			}
			c, err = o.commit(c.parents[parent])
		}
	}
	switch {
	case errors.Is(err, plumbing.ErrObjectNotFound):
		return c, r.unknown(o, revision)
	case errors.Is(err, errNoCommit):
		return c, fmt.Errorf("%q is no commit. Name a branch, a tag or a commit's hash", revision)
	case err != nil:
		return c, fmt.Errorf("revision %q cannot be read: %w. git fsck tells more", revision, err)
	}
	return c, nil
}

// named returns what a name may stand for, by git's order of preference.
func (r *Repository) named(o *objects, name string) (hashes []plumbing.Hash) {
	if name == "@" {
		name = "HEAD"
	}
	if plumbing.IsHash(name) {
		return []plumbing.Hash{plumbing.NewHash(name)}
	}
	for _, rule := range plumbing.RefRevParseRules {
		if hash, ok := r.reference(o, fmt.Sprintf(rule, name)); ok {
			return []plumbing.Hash{hash}
		}
	}
	if name = strings.ToLower(name); !hashPrefix.MatchString(name) {
		return nil
	}
	prefix, _ := hex.DecodeString(name[:len(name)&^1])
	for _, store := range o.readers[0].stores {
		found, _ := store.HashesWithPrefix(prefix) // a store that cannot be read has none
		for _, hash := range found {
			if c, err := o.commit(hash); err == nil && strings.HasPrefix(hash.String(), name) && !slices.Contains(hashes, c.hash) {
				hashes = append(hashes, c.hash)
			}
		}
	}
	return hashes
}

func (r *Repository) reference(o *objects, name string) (plumbing.Hash, bool) {
	// HEAD and its like belong to one worktree. In FETCH_HEAD more follows the hash.
	if own := strings.Fields(r.view.Read(files.Child(r.Dir, strings.ReplaceAll(name, "/", "-"))).Text); strings.HasSuffix(name, "HEAD") && len(own) > 0 {
		if own[0] != "ref:" {
			return plumbing.NewHash(own[0]), plumbing.IsHash(own[0])
		}
		name = own[len(own)-1]
	}
	const maxSymbolic = 5 // as in git
	for range maxSymbolic {
		if !strings.HasPrefix(name, "refs/") {
			break
		}
		ref, err := o.readers[0].stores[0].Reference(plumbing.ReferenceName(name))
		if err != nil {
			break
		}
		if ref.Type() == plumbing.HashReference {
			return ref.Hash(), true
		}
		name = ref.Target().String()
	}
	return plumbing.ZeroHash, false
}

// unknown says why a revision was not found.
func (r *Repository) unknown(o *objects, revision string) error {
	_, born := r.reference(o, "HEAD")
	switch {
	case strings.EqualFold(r.config.values["extensions.refstorage"], "reftable"):
		return fmt.Errorf("skillsp cannot look up %q in a repository that keeps its branches in a reftable. Give the hash, from git rev-parse", revision)
	case r.view.Exists(files.Child(r.CommonDir, "shallow")):
		return fmt.Errorf("revision %q is not in this shallow clone. Fetch it with git fetch --unshallow, or set fetch-depth: 0 for actions/checkout", revision)
	case !born:
		return fmt.Errorf("there is no revision %q: nothing is committed here yet. Make a first commit", revision)
	}
	if _, ok := r.reference(o, "refs/remotes/origin/"+revision); ok {
		return fmt.Errorf("there is no revision %q in this repository. Did you mean origin/%s?", revision, revision)
	}
	return fmt.Errorf("there is no revision %q in this repository. Check its spelling, or get it with git fetch", revision)
}
