// Package rule declares each rule once: its name, severity, scope and page. It
// does not know how a rule is checked.
package rule

import (
	"slices"
	"strings"
)

// Rule is one kind of finding.
type Rule struct {
	Name     string   // as users write it
	Severity Severity // the highest that its findings have, unless the user sets another
	Scope    Scope
}

// String returns the rule's name.
func (r *Rule) String() string { return r.Name }

// IsPolicy reports whether the rule comes from a project's own policies, and not from what a runtime does.
func (r *Rule) IsPolicy() bool { return strings.HasPrefix(r.Name, "policy-") }

// Scope says what has to be read to decide a rule.
type Scope int

// The scopes.
const (
	Local      Scope = iota // one skill or one other file, with its bundled files and the settings
	Collection              // other skills can add, change or take back a finding, as when this one is shadowed
)

// declared is filled in by the declarations in rules.go, and never changes after that.
var declared []*Rule

func declare(name string, severity Severity, scope Scope) *Rule {
	r := &Rule{name, severity, scope}
	declared = append(declared, r)
	return r
}

// All returns every rule, sorted by name.
func All() []*Rule {
	return slices.SortedFunc(slices.Values(declared), func(a, b *Rule) int { return strings.Compare(a.Name, b.Name) })
}

// Names returns the names of all rules, sorted.
func Names() []string {
	names := make([]string, len(declared))
	for i, r := range All() {
		names[i] = r.Name
	}
	return names
}

// Exists reports whether a rule has this name.
func Exists(name string) bool {
	return slices.ContainsFunc(declared, func(r *Rule) bool { return r.Name == name })
}
