package opencodev1

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/settings"
)

// shown says which version the project's files show. The older forms of settings
// show nothing, since version 2 reads them too.
func shown(s *driver.Setup, newerRules bool) driver.VersionsInUse {
	depends := func(folder, on string) bool {
		for _, dir := range folders.ProjectChain(s.Machine) {
			manifest := settings.Peek(s, settings.JSON, driver.ProjectLayer, dir, folder, "package.json").Root
			if dir != s.Host.Home && (manifest.Get("dependencies", on) != nil || manifest.Get("devDependencies", on) != nil) {
				return true
			}
		}
		return false
	}
	older, newer := depends("", "opencode-ai"), depends("", "@opencode/cli") || depends(".opencode", "@opencode/plugin")
	if older || newer {
		return driver.VersionsInUse{Older: older, Newer: newer}
	}
	// Version 1 installs this package when it starts, and the package stays after an upgrade.
	return driver.VersionsInUse{Older: !newerRules && depends(".opencode", "@opencode-ai/plugin"), Newer: newerRules}
}

// differs returns a note if version 1 treats a skill differently. It uses version 2's
// reading, and parses the file again only if it starts with a byte-order mark.
func differs(r *driver.Reading) (driver.Note, bool) {
	if r.Fields.Get("description") == nil {
		return driver.Note{}, false // neither version shows it to the model
	}
	skips := driver.Note{Span: r.Doc.Anchor(), Effect: driver.SkipEffect}
	name := r.Fields.Get("name")
	switch {
	case r.Flat:
		skips.Cause = message.New("it loads only files named SKILL.md")
	case name == nil:
		skips.Cause = message.New("it has no name")
	case strings.HasPrefix(r.Doc.Text, text.BOM) && needsRetry(r):
		skips.Cause = message.New("after a byte-order mark, it accepts a value with a colon only in quotes")
	case name.Text != r.ID && r.Status == driver.Listed:
		return driver.Note{
			Span: r.Doc.ValueSpan("name"), Effect: message.New("call this skill %s, not %s", text.Quote(name.Text), text.Quote(r.ID)),
			Cause: message.New("it takes the ID from name"),
		}, true
	default:
		return manualNote(r)
	}
	return skips, true
}

type retryKey struct{}

var parseOnly = &frontmatter.Reader{Parse: parse, Dialect: tree.JSYAML, Interpret: func(*frontmatter.File) {}}

func needsRetry(r *driver.Reading) bool {
	return memo.Of(&r.File.Derived, retryKey{}, func() bool {
		again := driver.NewReading(r.Runtime, r.Candidate, r.Layer, r.File)
		again.Doc = r.Doc
		parseOnly.Read(again)
		return again.Misreading.Rejected
	})
}
