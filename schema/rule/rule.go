// Package rule declares each rule once: its name, severity, scope and page. It
// does not know how a rule is checked.
package rule

// Rule is one kind of finding.
type Rule struct {
	Name     string   // as users write it
	Severity Severity // the highest that its findings have, unless the user sets another
	Scope    Scope
}

// String returns the rule's name.
func (r *Rule) String() string { return r.Name }

// Scope says what has to be read to decide a rule.
type Scope int

// The scopes.
const (
	Local      Scope = iota // one skill or one other file, with what it refers to
	Collection              // other skills too
)

func declare(name string, severity Severity, scope Scope) *Rule {
	return &Rule{name, severity, scope}
}
