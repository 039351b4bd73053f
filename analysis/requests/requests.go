// Package requests decides which skill each request in an evals file is for. It takes only a file's place and the
// names in it as evidence, and says why it leaves a file out. It knows nothing about listings or ranks.
package requests

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema/evals"
	"skillsp/schema/skill"
)

// Request is a request for one skill.
type Request struct {
	Path string // the skill's
	File string // the evals file
	evals.Request
}

// Unread is an evals file of which some requests, or all, are left out.
type Unread struct {
	Path    string
	Problem tree.Problem // the first
	Foreign bool         // the file is in no known format, and may have no requests at all
}

// Mention is a place in an evals file that names a skill.
type Mention struct {
	Path string // the skill's
	File string
	Span text.Span
}

// Of returns the requests for a skill, from its own folder and from the folders above it, and its files that are left out.
func Of(snapshot *workspace.Snapshot, path string) (found []Request, unread []Unread) {
	for _, dir := range holders(snapshot, path) {
		h := read(snapshot, dir)
		found, unread = append(found, h.requests[path]...), append(unread, h.unread[path]...)
	}
	return found, unread
}

// Unassigned returns the files above some skills that are left out, and that belong to no skill.
func Unassigned(snapshot *workspace.Snapshot, paths []string) (unread []Unread) {
	seen := map[string]bool{}
	for _, path := range paths {
		for _, dir := range holders(snapshot, path) {
			if !seen[dir] {
				seen[dir] = true
				unread = append(unread, read(snapshot, dir).unread[""]...)
			}
		}
	}
	return unread
}

// MentionsOf returns the places in evals files that name a skill.
func MentionsOf(snapshot *workspace.Snapshot, path string) (found []Mention) {
	for _, dir := range holders(snapshot, path) {
		found = append(found, those(read(snapshot, dir).mentions, func(m Mention) bool { return m.Path == path })...)
	}
	return found
}

// InFile returns the requests in one file.
func InFile(snapshot *workspace.Snapshot, file string) []Request {
	return those(holderOf(snapshot, file).all, func(r Request) bool { return r.File == file })
}

// MentionsIn returns the places in one file that name a skill.
func MentionsIn(snapshot *workspace.Snapshot, file string) []Mention {
	return those(holderOf(snapshot, file).mentions, func(m Mention) bool { return m.File == file })
}

func those[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(item) })
}

func holderOf(snapshot *workspace.Snapshot, file string) *holder {
	if dir, ok := evals.Holder(snapshot.View, file); ok {
		return read(snapshot, dir)
	}
	return &holder{}
}

// holders returns a skill's folder and those above it, as far as its repository, the launch folder or its plugin goes.
func holders(snapshot *workspace.Snapshot, path string) (dirs []string) {
	if isFlat(path) {
		return nil
	}
	own, site := files.Parent(path), snapshot.Site(path)
	top := snapshot.View.GitRoot(own)
	if top == "" && files.Within(site.Launch, own) {
		top = site.Launch
	}
	if top == "" {
		for _, plugin := range site.PluginsAt(path) {
			top = plugin.Dir
		}
	}
	for dir := range files.Upward(own) {
		if !files.Within(cmp.Or(top, own), dir) {
			break
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

// isFlat reports whether a skill has no folder of its own.
func isFlat(path string) bool {
	name := filepath.Base(path)
	return !strings.EqualFold(name, skill.FileName) && name != filepath.Base(files.Parent(path))+".md"
}

type holderKey struct{ dir string }

func read(snapshot *workspace.Snapshot, dir string) *holder {
	return memo.Of(&snapshot.Derived, holderKey{dir}, func() *holder { return newHolder(snapshot, dir) })
}
