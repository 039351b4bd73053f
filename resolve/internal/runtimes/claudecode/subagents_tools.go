package claudecode

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema"
	"skillsp/schema/rule"
)

func readSubagentTools(r *frontmatter.File) {
	texts := func(items []driver.Item) (all []string) {
		for _, item := range items {
			all = append(all, item.Text)
		}
		return all
	}
	allowed, denied := r.Words("tools"), r.Words("disallowedTools")
	if slices.Contains(texts(allowed), "*") {
		allowed = nil
	} else if r.Fields.Get("tools") != nil && len(allowed) == 0 {
		note := driver.Note{
			Rule: rule.FieldType, Span: r.Doc.ValueSpan("tools"), Impact: driver.Alters,
			Effect: message.New("give this subagent no tools, and tell the model that it has all tools"),
			Cause:  message.New("tools is empty"), Advice: message.New("Name its tools, or remove the field to give it all tools."),
		}
		if r.Kind("tools") == tree.List {
			note.Impact = driver.Advice // [] is how one asks for none
		}
		r.ReplaceNote("tools", note)
	}
	left := slices.DeleteFunc(texts(allowed), func(tool string) bool { return slices.Contains(texts(denied), tool) })
	switch {
	case len(allowed) > 0:
		r.Tools = cmp.Or(strings.Join(left, ", "), "None")
	case len(denied) > 0:
		r.Tools = "All tools except " + strings.Join(texts(denied), ", ")
	default:
		r.Tools = "All tools"
	}
	checkSubagentTools(r, "tools", driver.Capped(allowed), message.New("give this subagent all of Bash"))
	checkSubagentTools(r, "disallowedTools", driver.Capped(denied), message.New("remove all of Bash from this subagent"))
}

func isSubagentTool(field schema.Field, name string) bool {
	return name == "*" || slices.Contains(field.Values, name) || slices.Contains(renamedTools, name) || strings.HasPrefix(name, "mcp__")
}

// namesOnlyUnknownTools reports whether a subagent would not start with a value as its tools.
func namesOnlyUnknownTools(r *frontmatter.File, value *tree.Node) bool {
	field, _ := r.Catalogue().Fields.Lookup("tools")
	var names []string
	for _, item := range oneOrMore(value) {
		names = append(names, strings.FieldsFunc(item.Text, func(c rune) bool { return strings.ContainsRune(" \t\n,()", c) })...)
	}
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return isSubagentTool(field, name) })
}

// checkSubagentTools notes the names that match no tool, and a rule for Bash, which has the given effect.
func checkSubagentTools(r *frontmatter.File, key string, tools []driver.Item, ruleEffect message.Message) {
	field, _ := r.Catalogue().Fields.Lookup(key)
	var unknown []driver.Item
	for _, tool := range tools {
		name := toolName(tool)
		if !isSubagentTool(field, name) {
			tool.Text = name
			tool.Span.End = min(tool.Span.End, tool.Span.Start+len(name))
			unknown = append(unknown, tool)
		}
	}
	isRule := func(tool driver.Item) bool { return strings.HasPrefix(tool.Text, "Bash(") && tool.Text != "Bash(*)" }
	i := slices.IndexFunc(tools, isRule)
	if i >= 0 && !slices.ContainsFunc(tools, func(tool driver.Item) bool { return tool.Text == "Bash" }) {
		r.NoteOn(key, driver.Note{
			Rule: rule.FieldValue, Span: tools[i].Span, Impact: driver.Alters, Effect: ruleEffect,
			Cause:  message.New("%s accepts only whole tools, and the part in parentheses is ignored", key),
			Advice: message.New("Write Bash, and limit it by permission rules or a hook."),
		})
	}
	before := len(r.Notes)
	var others []message.Message
	var first text.Span
	for _, tool := range unknown {
		if isFormerTool(tool.Text) {
			continue
		}
		noted := len(r.Notes)
		r.NoteMisspelledTool(key, tool, field.Values)
		if len(r.Notes) == noted {
			others = append(others, text.Quote(tool.Text))
			first = cmp.Or(first, tool.Span)
		}
	}
	switch {
	case key == "tools" && len(tools) > 0 && len(unknown) == len(tools):
		note := driver.Note{
			Rule: rule.FieldValue, Impact: driver.Drops, Effect: message.New("refuse to start this subagent"),
			Cause: message.New("none of its tools exists"),
		}
		note.Advice = message.New("Write the names as Read, Grep or Bash, or remove the field to give it all tools.")
		fix := change.Set{Title: message.New("Correct the names")}
		for _, near := range r.Notes[before:] {
			for _, one := range near.Fixes {
				fix.Edits = append(fix.Edits, one.Edits...)
			}
		}
		if len(fix.Edits) > 0 {
			note.Fixes = []change.Set{fix}
		}
		r.Notes = r.Notes[:before]
		r.NoteOn(key, note)
		return
	case len(others) > 0:
		// A later version may have such a tool.
		r.NoteOn(key, driver.Note{
			Rule: rule.FieldValue, Span: first, Impact: driver.Advice,
			Effect: message.New("match no tool with %s", message.OrMore(others, 4)),
			Cause:  message.New("it has no tool of that name"), Advice: message.New("An MCP server's tool is written mcp__server__tool."),
		})
	}
	noteRetiredTools(r, key, tools)
}
