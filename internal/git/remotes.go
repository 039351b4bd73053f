package git

import (
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
)

var remoteURL = memo.Regexp(`(?m)^\s*\[remote "[^\n]*\n(?:[^\[\n]*\n)*?\s*url\s*=\s*(\S+)`)

type remotesKey struct{}

// Remotes returns the OwnerAndName of each remote of the repository whose top folder is given. It does not run git.
func Remotes(view *files.View, top string) []string {
	r := locate(view, top, top, User{})
	if r.CommonDir == "" {
		return nil
	}
	file := view.Read(files.Child(r.CommonDir, "config"))
	return memo.Of(&file.Derived, remotesKey{}, func() (found []string) {
		for _, match := range remoteURL().FindAllStringSubmatch(file.Text, -1) {
			found = append(found, OwnerAndName(match[1]))
		}
		return found
	})
}

// OwnerAndName returns the last two parts of a repository's address, in lower case.
func OwnerAndName(address string) string {
	address = strings.TrimSuffix(strings.TrimRight(strings.ToLower(address), "/."), ".git")
	parts := strings.FieldsFunc(address, func(r rune) bool { return r == '/' || r == ':' })
	return strings.Join(parts[max(0, len(parts)-2):], "/")
}
