package git

import (
	"cmp"
	"errors"
	"strings"

	"skillsp/internal/message"
)

// Range is two states of a repository to compare.
type Range struct {
	Base          string
	Head          string // "" for the working tree
	FromMergeBase bool   // the first state is not Base, but the commit at which Base and Head diverge
}

// String writes a range as git diff takes it.
func (r Range) String() string {
	switch {
	case r.Head == "":
		return r.Base
	case r.FromMergeBase:
		return r.Base + "..." + r.Head
	default:
		return r.Base + ".." + r.Head
	}
}

// ParseRange reads BASE, BASE..HEAD or BASE...HEAD. As in git diff, a side that is left out is HEAD.
func (r *Repository) ParseRange(argument string) Range {
	base, head, found := strings.Cut(argument, "..")
	if !found || r.namesCommitByMessage(argument) {
		return Range{Base: argument}
	}
	head, fromMergeBase := strings.CutPrefix(head, ".")
	return Range{cmp.Or(base, "HEAD"), cmp.Or(head, "HEAD"), fromMergeBase}
}

// namesCommitByMessage reports whether an argument is one revision such as "main^{/Wait...}", whose dots are a pattern's.
func (r *Repository) namesCommitByMessage(argument string) bool {
	hasPattern := strings.HasPrefix(argument, ":/") || strings.Contains(argument, "^{/")
	return hasPattern && r.Dir != "" && !strings.HasPrefix(argument, "-") && r.knows(argument)
}

// Between reads both ends of a range that has a Head. It reads no file of the working tree.
func (r *Repository) Between(revisions Range) (base, head *Past, err error) {
	from, err := r.resolve(revisions.Base)
	if err != nil {
		return nil, nil, err
	}
	to, err := r.resolve(revisions.Head)
	if err != nil {
		return nil, nil, err
	}
	baseName := revisions.Base
	if revisions.FromMergeBase {
		if from, err = r.mergeBase(revisions, from, to); err != nil {
			return nil, nil, err
		}
		baseName = from
	}
	head = &Past{Commit: to, revision: revisions.Head, now: r.view.Mount(r.Top, nil), committed: true}
	if err := head.read(r); err != nil {
		return nil, nil, err
	}
	head.View = r.view.Mount(r.Top, head.tree)
	head.recordSubmodules()
	base = &Past{Commit: from, revision: baseName, now: head.View, committed: true}
	if err := base.mount(r); err != nil {
		head.Close()
		return nil, nil, err
	}
	return base, head, nil
}

// mergeBase returns the commit at which the two commits of a range diverge. An error says what to do.
func (r *Repository) mergeBase(revisions Range, base, head string) (string, error) {
	commit, err := r.output("merge-base", base, head)
	switch {
	case err == nil:
		return commit, nil
	case !errors.Is(err, errSilentFailure):
		return "", message.Errorf("the merge base of %q and %q cannot be found: %w", revisions.Base, revisions.Head, err)
	case r.isShallow():
		return "", message.Errorf("%q and %q have no common commit in this shallow clone. "+
			"Fetch the history with git fetch --unshallow, or set fetch-depth: 0 for actions/checkout", revisions.Base, revisions.Head)
	}
	revisions.FromMergeBase = false
	return "", message.Errorf("%q and %q have no common commit, so they have no merge base. To compare them directly, write %s",
		revisions.Base, revisions.Head, revisions.String())
}
