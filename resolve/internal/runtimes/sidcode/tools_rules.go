package sidcode

import (
	"cmp"
	"path/filepath"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

var (
	toolRule = memo.Regexp(`^[\w*-]+(\([^)]+\))?$`)
	// Such a name is a wildcard, or belongs to a server or a skill.
	openName = memo.Regexp(`(?i)\*|^(mcp|skill)__`)

	approvesNothing = message.New("approve nothing with this entry")
)

// checkToolRules notes the entries of allowed-tools that approve nothing, and returns the others.
func checkToolRules(r *frontmatter.File) (working []driver.Item) {
	c := ruleChecker{File: r, key: r.Key("allowed-tools"), borrowed: isBorrowed(r.Path)}
	entries := joinWidePatterns(driver.Capped(r.SplitItems("allowed-tools")))
	var unknown []driver.Item
	for i := 0; i < len(entries); i++ {
		entry := entries[i]
		name, _, _ := strings.Cut(entry.Text, "(")
		switch {
		case i+1 < len(entries) && isToolInRule(entry.Text) && strings.HasPrefix(entries[i+1].Text, "("):
			i++
			c.noteDetachedPattern(entry, entries[i])
		case !isToolInRule(name) && c.noteMisspelled(name, entry.Span):
		case !toolRule().MatchString(entry.Text) && !likelyStrippedTool().MatchString(entry.Text):
			c.noteMalformed(entry)
		case isToolInRule(name) || openName().MatchString(name):
			working = append(working, entry)
		default:
			unknown = append(unknown, driver.Item{Text: name, Span: entry.Span})
		}
	}
	c.noteUnknown(unknown)
	return working
}

// joinWidePatterns puts a rule with full-width parentheses together again, which its spaces have split.
func joinWidePatterns(entries []driver.Item) (joined []driver.Item) {
	open := false
	for _, entry := range entries {
		if open {
			last := &joined[len(joined)-1]
			last.Text += " " + entry.Text
			last.Span.End = entry.Span.End
		} else {
			joined = append(joined, entry)
		}
		open = (open || strings.Contains(entry.Text, "（")) && !strings.ContainsAny(entry.Text, "）)")
	}
	return joined
}

type ruleChecker struct {
	*frontmatter.File
	key      string
	borrowed bool // Claude Code may accept what sid-code does not
}

func (c ruleChecker) note(n driver.Note) {
	n.Rule = rule.FieldValue
	if c.borrowed {
		n.Impact = driver.Remark
	}
	c.NoteOn(c.key, n)
}

// noteMisspelled reports whether the name at the start of a span is close to a tool's.
func (c ruleChecker) noteMisspelled(name string, span text.Span) bool {
	before := len(c.Notes)
	span.End = min(span.End, span.Start+len(name))
	mayBeShared := !strings.Contains(filepath.ToSlash(c.Path), "/.sid-code/")
	c.NoteMisspelledTool(c.key, driver.Item{Text: name, Span: span}, toolSpellings(mayBeShared))
	return len(c.Notes) > before
}

func (c ruleChecker) noteDetachedPattern(name, pattern driver.Item) {
	note := driver.Note{
		Span: text.Span{Start: name.Span.Start, End: pattern.Span.End}, Impact: driver.Alters, Mistake: "detached pattern",
		Effect: message.New("read this as all of %s", name.Text), Cause: message.New("a space separates the name from its pattern"),
		Advice: message.New("Write %s.", text.Excerpt(name.Text+pattern.Text)),
	}
	gap := text.Span{Start: name.Span.End, End: pattern.Span.Start}
	if gap.Start < gap.End && strings.TrimSpace(gap.In(c.Doc.Text)) == "" {
		note.Fixes = []change.Set{change.Guess(message.New("Remove the space"), c.Path, text.Edit{Span: gap})}
	}
	c.note(note)
}

func (c ruleChecker) noteMalformed(entry driver.Item) {
	note := driver.Note{Span: entry.Span, Impact: driver.Alters, Effect: approvesNothing, Mistake: "malformed rule"}
	_, pattern, hasPattern := strings.Cut(entry.Text, "(")
	switch {
	case hasPattern && strings.Count(entry.Text, "(") > strings.Count(pattern, ")"):
		note.Cause, note.Advice = message.New("its parenthesis is not closed"), message.New("Add the missing ).")
	case hasPattern && strings.Count(pattern, ")") > 1 && strings.HasSuffix(pattern, ")"):
		note.Cause = message.New("a pattern cannot contain a closing parenthesis")
		note.Advice = message.New("Write * for that part, and put a comma between two rules.")
	default:
		note.Cause = message.New("%s is not a tool rule", text.Quote(entry.Text))
		note.Advice = message.New("Write a name such as Read, or a name with a pattern such as Bash(git diff*).")
	}
	c.note(note)
}

// noteUnknown gives one note for the names that are close to no tool. A later version may have them.
func (c ruleChecker) noteUnknown(tools []driver.Item) {
	if len(tools) == 0 || c.borrowed {
		return
	}
	var names []message.Message
	var first text.Span
	for _, tool := range tools {
		names = append(names, text.Quote(tool.Text))
		first = cmp.Or(first, tool.Span)
	}
	c.note(driver.Note{
		Span: first, Impact: driver.Advice, Effect: message.New("match no tool with %s", message.OrMore(names, 4)),
		Cause: message.New("it has no tool of that name"), Advice: message.New("An MCP server's tool is written mcp__server__tool."),
	})
}
