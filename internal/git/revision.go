package git

import (
	"errors"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
)

var hashForm = memo.Regexp(`^[0-9a-fA-F]{4,64}$`)

// lookUp returns the hash of the object that a name refers to, or "". The error contains git's reason, if git
// gives one.
func (r *Repository) lookUp(name string) (string, error) {
	hash, err := r.output("-c", "core.disambiguate=committish", "rev-parse", "--verify", "--quiet", name)
	if errors.Is(err, errSilentFailure) || err == nil && !hashForm().MatchString(hash) {
		return "", nil
	}
	return hash, err
}

func (r *Repository) knows(name string) bool {
	hash, _ := r.lookUp(name)
	return hash != ""
}

// resolve returns the hash of the commit that a revision names. An error says what to do.
func (r *Repository) resolve(revision string) (string, error) {
	if r.Dir == "" {
		return "", message.Errorf("%s is not in a git repository, so it has no revision %q. Run this in a clone", r.Top, revision)
	}
	if strings.HasPrefix(revision, "-") { // git would read it as an option
		return "", message.Errorf("%q is not a revision. Name a branch, a tag or a commit's hash", revision)
	}
	hash, err := r.lookUp(revision)
	switch {
	case err != nil:
		return "", message.Errorf("revision %q cannot be read: %w", revision, err)
	case hash == "":
		return "", r.unknown(revision)
	}
	if commit, _ := r.lookUp(hash + "^{commit}"); commit != "" {
		return commit, nil
	}
	if r.knows(hash + "^{object}") {
		return "", message.Errorf("%q is not a commit. Name a branch, a tag or a commit's hash", revision)
	}
	return "", r.unknown(revision)
}

// unknown says why a revision was not found.
func (r *Repository) unknown(revision string) error {
	step := strings.IndexAny(revision, "~^")
	switch {
	case step == 0, strings.Contains(revision, ".."):
		return message.Errorf("%q is a range. Name one revision; git merge-base gives the commit where two branches diverge", revision)
	case r.isAmbiguous(revision):
		return message.Errorf("several commits start with %s. Give more of the hash", revision)
	case r.isShallow():
		return message.Errorf("revision %q is not in this shallow clone. Fetch it with git fetch --unshallow, or set fetch-depth: 0 for actions/checkout",
			revision)
	case !r.knows("HEAD"):
		return message.Errorf("there is no revision %q: nothing is committed here yet. Make a first commit", revision)
	case strings.Contains(revision, "@{"): // git knows best what is missing: an upstream, or an entry in the reflog
		if _, err := r.output("rev-parse", "--verify", revision); err != nil {
			return message.Errorf("there is no revision %q: %w", revision, err)
		}
	case step > 0 && r.knows(revision[:step]):
		return message.Errorf("there is no revision %q: %s has no such parent. git log shows the history", revision, revision[:step])
	case r.knows("refs/remotes/origin/" + revision):
		return message.Errorf("there is no revision %q in this repository. Did you mean origin/%s?", revision, revision)
	}
	return message.Errorf("there is no revision %q in this repository. Check its spelling, or get it with git fetch", revision)
}

func (r *Repository) isShallow() bool { return r.view.Exists(files.Child(r.CommonDir, "shallow")) }

func (r *Repository) isAmbiguous(prefix string) bool {
	if !hashForm().MatchString(prefix) {
		return false
	}
	hashes, _ := r.output("rev-parse", "--disambiguate="+prefix)
	return strings.Contains(hashes, "\n")
}
