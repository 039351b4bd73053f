package finding

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

// hookRules find mistakes that an author tends to repeat in every hook of a file.
var hookRules = []*rule.Rule{rule.HookShape, rule.HookMatcher, rule.HookVariable}

// manifestRules find mistakes that an author tends to repeat in every entry of a manifest or a marketplace.
var manifestRules = []*rule.Rule{rule.ManifestInvalid, rule.ManifestIgnored, rule.ManifestPath}

// repeatKey is equal for the findings that report the same mistake in one file.
type repeatKey struct {
	path    string
	rule    *rule.Rule
	mistake string
	text    message.Message
}

// repeatKeyOf returns false for a finding that is never joined with its repeats.
func repeatKeyOf(f Finding) (repeatKey, bool) {
	key := repeatKey{path: f.Path, rule: f.Rule}
	switch {
	case f.Mistake != "":
		key.mistake = f.Mistake
	case slices.Contains(hookRules, f.Rule):
		key.text = f.Cause
	case slices.Contains(manifestRules, f.Rule):
		key.text = f.Message // the same cause can drop one entry in one place, and the whole file in another
	}
	return key, key.mistake != "" || !key.text.IsZero()
}

// JoinRepeats gives one finding for the places in a file that have the same mistake.
func JoinRepeats(view *files.View, findings []Finding) []Finding {
	mayRepeat := func(f Finding) bool {
		_, ok := repeatKeyOf(f)
		return ok
	}
	if !slices.ContainsFunc(findings, mayRepeat) {
		return findings
	}
	all := make([]Occurrence, len(findings))
	lineOf := LineFinder(view)
	for i, f := range findings {
		key, ok := repeatKeyOf(f)
		if !ok {
			all[i] = Occurrence{Finding: f}
			continue
		}
		line := lineOf(f.Path, f.Span)
		all[i] = Occurrence{Finding: f, Key: key, Target: Target{Line: line}, TargetName: message.New("line %d", line)}
	}
	return JoinCauses(view, all)
}

// LineFinder returns a function that gives the line, from 1, on which a span starts. It indexes each file once.
func LineFinder(view *files.View) func(path string, span text.Span) int {
	mappers := map[string]*text.Mapper{}
	return func(path string, span text.Span) int {
		if mappers[path] == nil {
			mappers[path] = text.NewMapper(view.Read(path).Text, text.Bytes)
		}
		return mappers[path].Position(span.Start).Line + 1
	}
}
