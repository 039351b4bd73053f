package paths

import (
	"iter"
	"path"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// This file finds the paths in a text that start in a home folder.

var (
	homePath = memo.Regexp(`(?:(?:/Users|/home|[A-Za-z]:[\\/]+Users)[\\/]+([\pL\pN_.-]+)|~|\$HOME|\$\{HOME\})[\\/][\pL\pM\pN_.@\\/-]*\w`)
	// These user names mean the reader, or are the same in every copy of a sandbox.
	anyUser = memo.Regexp(`(?i)^(?:you|your.*|me|my.*|user.?(?:name)?|name|example|foo|bar|someone|x+|\.+|claude|agent|sandbox|node|ubuntu|runner|vscode` +
		`|[你您我]的.*|用[户戶]名?|某.*)$`)
	// The rest of a quoted path with spaces.
	spacedRest = memo.Regexp(`^( [\pL\pM\pN_.@ -]*/[\pL\pM\pN_.@/ -]*[\pL\pN_])\\?["']`)
)

// pathInHome is a path that starts in a home folder.
type pathInHome struct {
	span    text.Span
	written string // with single forward slashes
	named   bool   // it has a user's name, and not ~
	anyUser bool   // that name may stand for the reader
	inLink  bool
}

// isInstalled reports whether the path is in a hidden folder, where the author's own copy is installed. Any other is a working copy.
func (p pathInHome) isInstalled() bool { return strings.Contains(p.written, "/.") }

// namesHome is a quick test that rules out most texts which homePath does not match.
func namesHome(src string) bool {
	return slices.ContainsFunc([]string{"Users/", `Users\`, "/home/", "~/", `~\`, "HOME"}, func(mark string) bool { return strings.Contains(src, mark) })
}

// pathsInHomeOf yields the paths in the hooks and the body of a document. In the body, a model replaces a
// name that stands for the reader.
func pathsInHomeOf(doc *skill.Document) iter.Seq[pathInHome] {
	var all []pathInHome
	if hooks := doc.Front.Root.Get("hooks"); hooks != nil {
		all = slices.Collect(pathsInHome(doc.Text, hooks.Span))
	}
	for p := range pathsInHome(doc.Text, doc.BodySpan) {
		if !p.anyUser {
			all = append(all, p)
		}
	}
	return slices.Values(all)
}

// pathsInHome yields the paths in a part of a text.
func pathsInHome(src string, within text.Span) iter.Seq[pathInHome] {
	return func(yield func(pathInHome) bool) {
		for lineSpan, line := range text.Lines(src, within) {
			if !namesHome(line) {
				continue
			}
			for _, at := range homePath().FindAllStringSubmatchIndex(line, -1) {
				before := line[:at[0]]
				if strings.HasSuffix(before, `path="`) || asciiName().MatchString(before[max(len(before)-1, 0):]) {
					continue
				}
				span := skill.BeforeProse(src, text.Span{Start: lineSpan.Start + at[0], End: lineSpan.Start + at[1]})
				if text.EndsInAny(before, `"'`) && path.Ext(line[at[0]:at[1]]) == "" {
					if rest := spacedRest().FindStringSubmatch(line[at[1]:]); rest != nil {
						span.End += len(rest[1])
					}
				}
				p := pathInHome{span: span, written: path.Clean(slashed(span.In(src))), named: at[2] >= 0, inLink: strings.HasSuffix(before, "](")}
				p.anyUser = p.named && anyUser().MatchString(line[at[2]:at[3]])
				if !yield(p) {
					return
				}
			}
		}
	}
}
