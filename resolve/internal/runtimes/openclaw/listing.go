package openclaw

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sort"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/listing"
)

// The room for a description, in characters. With a room of 0, the description is left out.
const (
	whole   = -1
	minRoom = 4
	maxRoom = 220
)

// bundledFolder is the assumed path of a global installation. Only its length matters.
const bundledFolder = "/usr/local/lib/node_modules/openclaw/skills/"

var escapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&apos;")

func entryOf(d *driver.Draft, room int) driver.EntryText {
	name, location, description := escapes.Replace(d.ID), escapes.Replace(locationOf(d)), d.Summary.ListedText
	if room == 0 {
		return listing.BareEntry(d, listing.XMLEntry(d, "  ", "name", name, "location", location).Text)
	}
	kept := 0
	if room != whole {
		description = text.Squeeze(description)
		if text.UTF16.Len(description) > room {
			description = strings.TrimSpace(text.UTF16.Cut(description, room-len("...")))
			kept = len(description)
			description += "..."
		}
	}
	entry := listing.XMLEntry(d, "  ", "name", name, "description", escapes.Replace(description), "location", location)
	if kept > 0 {
		entry.CutAt("description", kept, room)
	}
	if room != whole {
		entry.BuiltInLength = min(entry.BuiltInLength, room)
	}
	return entry
}

func locationOf(d *driver.Draft) string {
	s, path := d.Setup, d.Path
	switch {
	case path == "":
		return bundledFolder + d.ID + "/SKILL.md"
	case d.Source.Uninstalled != "":
		path = filepath.Join(s.Launch, "skills", d.Summary.Stem, "SKILL.md")
	case d.Source.Within == "":
		path = files.Child(s.View.Real(files.Parent(path)), "SKILL.md")
	}
	if rel, ok := files.Below(s.Host.Home, path); ok {
		return "~/" + rel
	}
	return path
}

func lengthOf(entry driver.EntryText) int {
	return text.UTF16.Len(entry.Text) + entry.BuiltInLength + len("\n")
}

// form is one way to write the listing.
type form struct {
	rows, total int // how many skills it has, and how many there are in all
	room        int
	silent      bool // it does not say what it leaves out
}

func (f form) notice() string {
	const audit = ". Run `openclaw skills check` to audit."
	how := "descriptions shortened"
	if f.room == 0 {
		how = "descriptions omitted"
	}
	switch {
	case f.silent || f.rows == f.total && f.room == whole:
		return ""
	case f.rows == f.total:
		return "⚠️ Skills catalog using compact format (" + how + ")" + audit
	case f.room == whole:
		return fmt.Sprintf("⚠️ Skills truncated: included %d of %d%s", f.rows, f.total, audit)
	default:
		return fmt.Sprintf("⚠️ Skills truncated: included %d of %d (compact format, %s)%s", f.rows, f.total, how, audit)
	}
}

func (f form) frame(entries []driver.EntryText) string {
	notice, matches := f.notice(), "name or description"
	if f.rows == 0 {
		return notice
	}
	switch f.room {
	case whole:
		matches = "description"
	case 0:
		matches = "name"
	}
	if notice != "" {
		notice += "\n"
	}
	return notice + "\n\nThe following skills provide specialized instructions for specific tasks.\n" +
		"Read a skill's file at its listed location when the task matches its " + matches + ".\n" +
		"When a skill file references a relative path, resolve it against the skill directory " +
		"(parent of SKILL.md / dirname of the path) and use that absolute path in tool commands.\n\n" +
		listing.AvailableSkills(entries)
}

func (f form) entry(d *driver.Draft) driver.EntryText {
	if f.room == whole {
		return d.WholeEntry()
	}
	return entryOf(d, f.room)
}

// shrink returns the first form that fits: whole entries, else shorter descriptions, else fewer skills.
func (f form) shrink(fits func(form) bool) form {
	if fits(f) {
		return f
	}
	namesOnly := func(f form) form {
		f.room = 0
		f.rows = sort.Search(f.rows, func(i int) bool { return !fits(form{i + 1, f.total, 0, f.silent}) })
		return f
	}
	bare := namesOnly(f)
	if bare.rows == 0 {
		f.silent = true
		if fits(f) {
			return f
		}
		bare = namesOnly(f)
	}
	bare.silent = false
	if !fits(bare) {
		bare.silent = true
	}
	rooms := sort.Search(maxRoom-minRoom+1, func(i int) bool { return !fits(form{bare.rows, bare.total, minRoom + i, bare.silent}) })
	if rooms > 0 && bare.rows > 0 {
		bare.room = minRoom + rooms - 1
	}
	return bare
}

func (c *config) fit(all driver.Rows) driver.Fit {
	limit := cmp.Or(c.Host.Budget, numberOr(c.agent.Get("skillsLimits", "maxSkillsPromptChars"), c.limit("maxSkillsPromptChars", 18_000)))
	maxRows := c.limit("maxSkillsInPrompt", 150)
	chosen := form{rows: min(all.Len(), maxRows), total: all.Len(), room: whole}.shrink(func(f form) bool {
		length := text.UTF16.Len(f.frame(nil))
		for i := 0; i < f.rows && length <= limit; i++ {
			length += lengthOf(f.entry(all.At(i)))
		}
		return length <= limit
	})
	uncut := form{rows: all.Len(), total: all.Len(), room: whole}
	budget := driver.Budget{Unit: driver.Characters, Limit: limit, Used: text.UTF16.Len(uncut.frame(nil)) + all.Total.Whole}
	if budget.Used <= limit && all.Len() > maxRows {
		budget = driver.Budget{Unit: driver.Skills, Limit: maxRows, Used: all.Len()}
	}
	return driver.Fit{
		Budget:  budget,
		Entry:   func(row int) driver.EntryText { return chosen.entry(all.At(row)) },
		Omitted: func(row int) bool { return row >= chosen.rows },
		Frame:   func(entries []driver.EntryText) string { return strings.TrimSpace(chosen.frame(entries)) },
	}
}
