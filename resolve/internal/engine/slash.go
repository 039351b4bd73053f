package engine

import (
	"slices"

	"skillsp/internal/text"
)

// This file says what a user can type after a slash.

// HasCommand reports whether a slash command is built into the runtime.
func (r *Runtime) HasCommand(name string) bool {
	return slices.Contains(r.model.Prompting.Commands, name)
}

// WithoutCommand returns the key that leaves a skill without a slash command, if the model may still call it.
func (v *Verdict) WithoutCommand() (key string, at text.Span, ok bool) {
	if v.Path == "" || !v.draft.Loads() {
		return "", text.Span{}, false
	}
	r := v.reading()
	return r.ModelOnlyKey, r.KeySpan(r.ModelOnlyKey), r.ModelOnlyKey != ""
}
