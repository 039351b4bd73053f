// Package publish prepares the files that an author publishes: an archive, or a
// catalog's index. It returns bytes and messages. It writes no file and prints nothing.
package publish

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// bundle is the files of a skill that are published.
type bundle struct {
	dir    string // the skill's folder
	prefix string // the path to dir from the folder that the user named: "" or "NAME/"

	members  []archive.Member  // sorted by name
	leftOut  []string          // a folder ends in "/"
	archives []string          // earlier archives of this skill, which are left out too
	refusals []message.Message // sentences
	cautions []message.Message // sentences
}

// pathOf returns a file or folder of the skill as an argument of a message.
func (b *bundle) pathOf(name string) message.Path {
	return message.Path{Full: filepath.Join(b.dir, filepath.FromSlash(name)), Shown: b.prefix + name}
}

func (b *bundle) refuse(reason message.Message) { b.refusals = append(b.refusals, reason) }

func (b *bundle) caution(note message.Message) { b.cautions = append(b.cautions, note) }

// refuseUnreadable unwraps the error, because an error from the operating system repeats the path.
func (b *bundle) refuseUnreadable(name string, err error) {
	b.refuse(message.New("%s cannot be read: %s.", b.pathOf(name), cmp.Or(errors.Unwrap(err), err)))
}

func (b *bundle) refuseUnknownIgnores(name string, err error) {
	b.refuse(message.New("%s is not published, because skillsp cannot tell what git ignores there: %s.", b.pathOf(name), err))
}

func (b *bundle) omits(name string) bool {
	return slices.Contains(b.archives, name) || slices.ContainsFunc(b.leftOut, func(out string) bool {
		return name == out || strings.HasSuffix(out, "/") && strings.HasPrefix(name+"/", out)
	})
}

// lostReferences returns, as sentences, the references to files that are left
// out, and the links to files outside the skill.
func (b *bundle) lostReferences(s *resolve.Skill) (leftOut, outside []message.Message) {
	view := s.View
	seen := map[string]bool{s.Path: true}
	for queue := []string{s.Path}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, ref := range resolve.Document(view.Read(from)).Body().References {
			target, ok := paths.Follow(s, from, ref)
			if !ok || ref.Label {
				continue
			}
			isLink := ref.Form == skill.InLink
			// Other than a link, a reference counts only if it is in the skill's main file and names a file.
			counts := isLink || from == s.Path && view.IsFile(target.Path)
			callsOutside := ref.Form.IsCall() && !files.Within(s.Dir, target.Path)
			if !counts || callsOutside {
				continue
			}
			name, inside := files.Below(s.Dir, target.Path)
			switch {
			case inside && b.omits(name):
				leftOut = append(leftOut, message.New("%s refers to %s, which is left out. Remove the reference, or change whatever leaves the file out.",
					s.Site.Where(from, ref.Span), message.Path{Full: target.Path, Shown: name}))
			case !inside && isLink:
				outside = append(outside, message.New("%s links to %s, which is outside the skill. Copy it into the skill, or link to its URL.",
					s.Site.Where(from, ref.Span), ref.Path))
			case inside && !seen[target.Path] && skill.IsMarkdown(name):
				seen[target.Path] = true
				queue = append(queue, target.Path)
			}
		}
	}
	return leftOut, outside
}
