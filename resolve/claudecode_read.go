package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

const claudeCodeLargestFile = 1_000_000

func readClaudeCode(r *reading) {
	if len(r.doc.Text) > claudeCodeLargestFile {
		r.drop("", Note{
			Kind: "field-length", Span: r.doc.Anchor(), Cause: "the file has more than " + text.Count(claudeCodeLargestFile, "byte"),
			Advice: "Move most of it into other files.",
		})
		return
	}
	manual, _ := r.fields.Get(manualKey).Switch()
	if manual {
		r.set(Hidden, manualOnly)
	}
	readClaudeCodeDescription(r, manual)
	if !r.command {
		readClaudeCodeName(r)
		readClaudeCodePluginID(r)
		readClaudeCodePaths(r)
	}
	invocable, set := r.fields.Get("user-invocable").Switch()
	r.checkReachable(manual, set && !invocable)
	for i, note := range r.notes {
		if note.Effect == "ignore user-invocable" {
			r.notes[i].Effect = "remove the slash command"
		}
	}
	if r.text("context") != "fork" && !r.harm.hit("context") {
		for _, name := range []string{"agent", "background"} {
			r.ignored(name, "it counts only in a fork, and this skill runs inline", "Remove it, or set context: fork.")
		}
	}
	checkClaudeCodeTools(r, "allowed-tools")
	checkClaudeCodeTools(r, "disallowed-tools")
	checkClaudeCodeEvents(r)
	if r.approval = len(r.items("allowed-tools", true)) > 0; r.approval {
		r.sensitive = []string{"allowed-tools"}
	}
}

// claudeCodeString writes a value as JavaScript's String does, and null as "".
func claudeCodeString(n *tree.Node) string {
	switch {
	case n == nil || n.Kind == tree.Null:
		return ""
	case n.Kind == tree.Map:
		return "[object Object]"
	case n.Kind == tree.List:
		items := make([]string, len(n.Items))
		for i, item := range n.Items {
			items[i] = claudeCodeString(item)
		}
		return strings.Join(items, ",")
	case n.Kind == tree.Bool:
		return strings.ToLower(n.Text)
	}
	if number, err := strconv.ParseFloat(n.Text, 64); err == nil && n.Kind == tree.Number {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return n.Text
}

func readClaudeCodeName(r *reading) {
	r.name = claudeCodeString(r.fields.Get("name"))
	if name := r.text("name"); name != "" {
		if r.top {
			r.id = name // a plugin names this folder as one skill
		}
		r.checkPortableName(name)
	} else if strings.Contains(r.stem, " ") && r.layer != pluginLayer {
		r.noteOn("name", Note{
			Kind: "name-invalid", Impact: Alters, Effect: "give this skill no slash command",
			Cause: "its folder " + text.Quote(r.stem) + " has a space", Advice: "Rename the folder.",
		})
	}
}

func readClaudeCodeDescription(r *reading, manual bool) {
	description, kind := "", r.kind("description")
	if kind < tree.List {
		description = strings.TrimSpace(claudeCodeString(r.fields.Get("description")))
	}
	when := claudeCodeString(r.fields.Get("when_to_use"))
	if description == "" {
		description = claudeCodeFirstLine(r)
		note := r.missing("description")
		note.Impact, note.Effect = Alters, "describe this skill as "+text.Quote(description)
		if manual {
			note.Impact = Advice
		} else if r.layer == pluginLayer && when == "" {
			note.Impact, note.Effect = Drops, "keep this plugin skill from the model"
			r.set(Hidden, "a plugin's skill needs a description")
		}
		// A wrong type, a misspelt key and YAML that fails have notes of their own.
		if kind < tree.List && note.Kind != "key-near-miss" && (r.fields != nil || !r.harm.any()) {
			r.noteOn("description", note)
		}
	}
	if r.describe(description); when != "" {
		r.summary += " - " + when
	}
}

var headingMarks = regexp.MustCompile(`^#+\s+`)

func claudeCodeFirstLine(r *reading) string {
	const most = 100
	_, body := splitForClaudeCode(r.doc.Text)
	line, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
	line = headingMarks.ReplaceAllString(strings.ToValidUTF8(strings.TrimSpace(line), "\ufffd"), "")
	switch {
	case text.UTF16.Len(line) > most:
		return text.UTF16.Cut(line, most-len("...")) + "..."
	case r.command:
		return cmp.Or(line, "Custom command")
	default:
		return cmp.Or(line, "Skill")
	}
}

// readClaudeCodePaths reads patterns that match as those in .gitignore do. A
// comma between braces separates nothing.
func readClaudeCodePaths(r *reading) {
	var patterns []item
	for _, it := range r.items("paths", false) {
		if last := len(patterns) - 1; last >= 0 && strings.Count(patterns[last].text, "{") > strings.Count(patterns[last].text, "}") {
			patterns[last].text += "," + it.text
			patterns[last].span.End = it.span.End
		} else {
			patterns = append(patterns, it)
		}
	}
	if r.layer == pluginLayer || !slices.ContainsFunc(patterns, func(p item) bool { return p.text != "**" }) {
		return
	}
	for i, p := range patterns {
		if !strings.Contains(p.text, "/") {
			patterns[i].text = "**/" + p.text
		}
	}
	r.readGates(patterns)
}

// checkClaudeCodeTools notes near misses only: any other name may be a newer tool's.
func checkClaudeCodeTools(r *reading, key string) {
	field, _ := schema.Lookup(r.runtime.Name, key)
	for _, tool := range r.items(key, true) {
		name, _, _ := strings.Cut(tool.text, "(")
		span := tool.span
		span.End = min(span.End, span.Start+len(name))
		r.noteNearName(key, "tool", item{name, span}, field.Values, "match no tool with this entry")
	}
}

func checkClaudeCodeEvents(r *reading) {
	hooks := r.doc.Front.Root.Get("hooks").Entries()
	if len(hooks) == 0 {
		return
	}
	field, _ := schema.Lookup(r.runtime.Name, "hooks")
	var events []string
	for _, event := range field.Nested {
		events = append(events, event.Name)
	}
	for _, pair := range hooks {
		r.noteNearName("hooks", "event", item{pair.Key.Text, pair.Key.Span}, events, "never run these hooks")
	}
}

// noteNearName notes a name within a field that is one slip away from a known one.
func (r *reading) noteNearName(key, what string, name item, known []string, effect string) {
	if slices.Contains(known, name.text) {
		return
	}
	near := text.Nearest(name.text, known)
	if i := slices.IndexFunc(known, func(k string) bool { return letters(k) == letters(name.text) }); i >= 0 {
		near = known[i]
	}
	if near == "" {
		return
	}
	note := Note{
		Kind: "field-value", Span: name.span, Impact: Alters, Effect: effect,
		Cause: "there is no " + what + " " + text.Quote(name.text), Advice: "Did you mean " + near + "?",
	}
	if name.span.In(r.doc.Text) == name.text {
		note.Fixes = []change.Set{change.Guess("Change to "+near, r.path, text.Edit{Span: name.span, New: near})}
	}
	r.noteOn(key, note)
}
