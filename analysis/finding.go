// Package analysis turns skills, and the notes in their verdicts, into
// findings with fixes. It never tests a runtime's name, and it knows neither
// the editor protocol nor how findings are printed.
package analysis

import (
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// Finding is one diagnostic.
type Finding struct {
	Path     string
	Span     text.Span
	Severity rule.Severity
	Rule     *rule.Rule
	Message  message.Message
	Runtimes []string // those that it affects
	Related  []resolve.Place
	Fixes    []change.Set // the likeliest first

	// Secret is a digest of the key that the finding is about, or "". Its line is not to be shown.
	Secret string

	// SpeaksFor is the folder of the plugin or project that the finding is about, if Path is only one of its skills.
	SpeaksFor string

	SuppressedBy config.Silencer // zero, unless the configuration keeps suppressed findings

	cause   string   // that of its notes, a dead path as it is written, or ""
	mistake string   // that of its notes, or ""
	link    Link     // through which alone it holds; zero if none
	unnamed []string // the titles of affected runtimes that its message does not speak of

	places []Finding // those that were joined into it, itself among them
}

// SafeFix returns the fix that has one right answer, if there is one.
func (f Finding) SafeFix() (change.Set, bool) {
	if i := slices.IndexFunc(f.Fixes, func(fix change.Set) bool { return fix.Safe }); i >= 0 {
		return f.Fixes[i], true
	}
	return change.Set{}, false
}
