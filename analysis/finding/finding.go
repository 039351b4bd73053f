// Package finding has the Finding type, and joins, sorts and limits findings.
// It does not know how a rule is checked or how a finding is printed.
package finding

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
	Fixes    []change.Set // the most likely one first

	// Secret is a digest of the key that the finding is about, or "". If it is set, the line must not be shown.
	Secret string

	// AboutFolder is the folder of the plugin or project that the finding is about, if Path is only one of its skills.
	AboutFolder string

	SuppressedBy config.Silencer // zero, unless the configuration keeps suppressed findings

	Cause   message.Message // the cause in its notes, or a dead path as it is written; it may be zero
	Mistake string          // the Mistake of its notes, or ""

	// Shared is a digest of a cause that findings on other skills and parts may have too, or 0.
	Shared uint64

	link    message.Path // the link through which alone it applies; zero if there is none
	unnamed []string     // the titles of the affected runtimes that its message does not name

	places []Finding // the findings that were joined into it, including itself
}

// SafeFix returns the fix that has one right answer, if there is one.
func (f Finding) SafeFix() (change.Set, bool) {
	if i := slices.IndexFunc(f.Fixes, func(fix change.Set) bool { return fix.Safe }); i >= 0 {
		return f.Fixes[i], true
	}
	return change.Set{}, false
}

// BestGuess returns the most likely fix of a finding that has no safe one, if it only edits text and may be
// applied in bulk.
func (f Finding) BestGuess() (change.Set, bool) {
	if _, safe := f.SafeFix(); safe || !editsText(f) {
		return change.Set{}, false
	}
	guess := f.Fixes[0]
	if guess.OneByOne || len(guess.Creates)+len(guess.Moves) > 0 {
		return change.Set{}, false
	}
	return guess, true
}

// Places returns a separate finding for each place that was joined into this one.
func (f Finding) Places() []Finding {
	if len(f.places) == 0 {
		return []Finding{f}
	}
	_, proven := f.SafeFix()
	places := slices.Clone(f.places)
	for i := range places {
		p := &places[i]
		p.Severity = max(p.Severity, f.Severity)
		p.SuppressedBy = f.SuppressedBy
		p.Runtimes = AppendNew(slices.Clone(p.Runtimes), f.Runtimes...)
		p.KeepSafeFix(proven)
		if f.Fixes == nil {
			p.Fixes = nil
		}
	}
	return places
}

// Moved returns a copy of the finding in which move has changed the path of each file that it marks or edits.
func (f Finding) Moved(move func(path string) string) Finding {
	f.Path = move(f.Path)
	f.Related = slices.Clone(f.Related)
	f.Fixes = slices.Clone(f.Fixes)
	f.places = slices.Clone(f.places)
	for i, place := range f.places {
		f.places[i] = place.Moved(move)
	}
	for i, place := range f.Related {
		f.Related[i].Path = move(place.Path)
	}
	for i, fix := range f.Fixes {
		f.Fixes[i].Edits = slices.Clone(fix.Edits)
		for j, edit := range fix.Edits {
			f.Fixes[i].Edits[j].Path = move(edit.Path)
		}
	}
	return f
}

// KeepSafeFix leaves the first safe fix safe if it is proven, and marks all others as unsafe.
func (f *Finding) KeepSafeFix(proven bool) {
	f.Fixes = slices.Clone(f.Fixes) // notes are shared between snapshots
	for i := range f.Fixes {
		if f.Fixes[i].Safe {
			f.Fixes[i].Safe = proven
			proven = false
		}
	}
}

// EachPlace calls change for the finding, and for each finding that was joined into it.
func (f *Finding) EachPlace(change func(*Finding)) {
	change(f)
	f.places = slices.Clone(f.places) // a kept finding is finished many times
	for i := range f.places {
		f.places[i].EachPlace(change)
	}
}
