package opencodev1

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/engine"
	"skillsp/resolve/internal/frontmatter"
	"skillsp/resolve/internal/settings"
)

// shown says which version the project's files show. The older forms of settings
// show nothing, since version 2 reads them too.
func shown(s *engine.Setup, newerRules bool) engine.Shown {
	depends := func(folder, on string) bool {
		for _, dir := range s.ProjectChain() {
			manifest := settings.Peek(s, settings.JSON, engine.ProjectLayer, dir, folder, "package.json").Root
			if dir != s.Host.Home && (manifest.Get("dependencies", on) != nil || manifest.Get("devDependencies", on) != nil) {
				return true
			}
		}
		return false
	}
	older, newer := depends("", "opencode-ai"), depends("", "@opencode/cli") || depends(".opencode", "@opencode/plugin")
	if older || newer {
		return engine.Shown{Older: older, Newer: newer}
	}
	// Version 1 installs this package when it starts, and it outlasts an upgrade.
	return engine.Shown{Older: !newerRules && depends(".opencode", "@opencode-ai/plugin"), Newer: newerRules}
}

// differs goes by version 2's reading, and parses again only behind a byte-order mark.
func differs(r *engine.Reading) (engine.Note, bool) {
	if r.Fields.Get("description") == nil {
		return engine.Note{}, false // neither version shows it to the model
	}
	skips := engine.Note{Span: r.Doc.Anchor(), Effect: engine.SkipEffect}
	switch name := r.Fields.Get("name"); {
	case r.Flat:
		skips.Cause = message.New("it loads only files named SKILL.md")
	case name == nil:
		skips.Cause = message.New("it has no name")
	case strings.HasPrefix(r.Doc.Text, text.BOM) && needsRetry(r):
		skips.Cause = message.New("after a byte-order mark, it takes a value with a colon only in quotes")
	case name.Text != r.ID && r.Status == engine.Listed:
		return engine.Note{Span: r.Doc.ValueSpan("name"), Effect: message.New("call this skill %s, not %s", text.Quoted(name.Text), text.Quoted(r.ID)), Cause: message.New("it takes the ID from name")}, true
	default:
		return manualNote(r)
	}
	return skips, true
}

type retryKey struct{}

var parseOnly = &frontmatter.Reader{Parse: parse, Dialect: tree.JSYAML, Interpret: func(*frontmatter.File) {}}

func needsRetry(r *engine.Reading) bool {
	return memo.Of(&r.File.Derived, retryKey{}, func() bool {
		again := engine.Reading{Candidate: r.Candidate, Runtime: r.Runtime, File: r.File, Doc: r.Doc}
		parseOnly.Read(&again)
		return again.Misreading.Rejected
	})
}
