// Package naming finds the way of writing names that a whole collection of
// skills shares. It knows no runtime and reads no file.
package naming

import (
	"strings"
	"unicode"

	"skillsp/internal/memo"
)

// Style is a way of writing a name that differs from the open format. It is zero for any other name.
type Style struct {
	Form   Form
	Prefix string // only for Prefixed
}

// Form is the kind of a style.
type Form int

// The forms.
const (
	NoForm     Form = iota
	Title           // "Mail Sorter"
	Namespaced      // "acme:mail" in the folder "mail"
	Prefixed        // "acme-mail" in the folder "mail"
)

var (
	namespace = memo.Regexp(`^[\pL\pN][\pL\pN_.-]*::?$`)
	prefix    = memo.Regexp(`^[a-z0-9]+(-[a-z0-9]+)*-$`)
	// Copilot is the strictest of the runtimes that load a name which the open format refuses.
	tolerated = memo.Regexp(`^[A-Za-z0-9][A-Za-z0-9_.: -]{0,63}$`)
)

// StyleOf returns the style of a skill's name, given the name of its folder.
func StyleOf(name, folder string) Style {
	before, endsInFolder := strings.CutSuffix(name, folder)
	capital := strings.IndexFunc(name, unicode.IsUpper)
	switch {
	case endsInFolder && namespace().MatchString(before), hasNamespaces(name, folder):
		return Style{Form: Namespaced}
	case endsInFolder && prefix().MatchString(before):
		return Style{Form: Prefixed, Prefix: before}
	case capital == 0, capital > 0 && strings.Contains(name, " "):
		return Style{Form: Title}
	default:
		return Style{}
	}
}

// hasNamespaces reports whether a name is "acme:pr:fix" for the folder "pr-fix".
func hasNamespaces(name, folder string) bool {
	_, rest, _ := strings.Cut(name, ":")
	return strings.Contains(rest, ":") && strings.ReplaceAll(rest, ":", "-") == folder
}

// Tolerated reports whether all runtimes that ignore the open format's syntax load a name.
func Tolerated(name string) bool { return tolerated().MatchString(name) }
