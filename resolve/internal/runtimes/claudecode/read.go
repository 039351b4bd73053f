package claudecode

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

const maxFileSize = 1_000_000

func read(r *frontmatter.File) {
	r.ReadArguments()
	if len(r.Doc.Text) > maxFileSize {
		r.Drop("", driver.Note{
			Rule: rule.FieldLength, Span: r.Doc.Anchor(), Cause: message.New("the file has more than %s", message.Count(maxFileSize, "byte")),
			Advice: message.New("Move most of it into other files."),
		})
		return
	}
	manual, _ := r.Fields.Get(driver.ManualKey).Switch()
	if manual {
		r.LowerStatus(driver.Hidden, driver.ManualOnly)
	}
	readDescription(r, manual)
	if !r.Command {
		readName(r)
		readPluginID(r)
		readPaths(r)
	}
	invocable, set := r.Fields.Get("user-invocable").Switch()
	r.CheckReachable(manual, set && !invocable)
	for i, note := range r.Notes {
		isBadValue := note.Rule == rule.FieldType || note.Rule == rule.FieldValue
		if isBadValue && r.Fields.Get("user-invocable") != nil && note.Span == r.Doc.ValueSpan("user-invocable") {
			r.Notes[i].Effect = message.New("remove the slash command")
		}
	}
	if r.Text("context") == "fork" {
		r.NoteNeededHistory()
	} else if !r.Misreading.Affects("context") {
		r.IgnoredInline("agent", "background")
	}
	checkTools(r, "allowed-tools")
	checkTools(r, "disallowed-tools")
	for _, tool := range r.Items("allowed-tools", true) {
		r.AllowedTools = append(r.AllowedTools, tool.Text)
	}
	r.Approval = len(r.Items("allowed-tools", true)) > 0
	if r.Approval {
		r.ApprovalKeys = []string{"allowed-tools"}
	}
	if r.Command {
		readCommand(r)
	}
}

// jsString writes a value as JavaScript's String does, and null as "".
func jsString(n *tree.Node) string {
	switch {
	case n == nil || n.Kind == tree.Null:
		return ""
	case n.Kind == tree.Map:
		return "[object Object]"
	case n.Kind == tree.List:
		items := make([]string, len(n.Items))
		for i, item := range n.Items {
			items[i] = jsString(item)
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

func readName(r *frontmatter.File) {
	r.Name = jsString(r.Fields.Get("name"))
	if name := r.Text("name"); name != "" {
		if r.Top {
			r.ID = name // a plugin names this folder as one skill
		}
		r.CheckPortableName(name)
	} else if strings.Contains(r.Stem, " ") && r.Layer != driver.PluginLayer {
		r.NoteOn("name", driver.Note{
			Rule: rule.NameInvalid, Impact: driver.Alters, Effect: message.New("give this skill no slash command"),
			Cause: message.New("its folder %s has a space", text.Quote(r.Stem)), Advice: message.New("Rename the folder."),
		})
	}
}

func readDescription(r *frontmatter.File, manual bool) {
	description := ""
	kind := r.Kind("description")
	if kind < tree.List {
		description = strings.TrimSpace(jsString(r.Fields.Get("description")))
	}
	when := jsString(r.Fields.Get("when_to_use"))
	if description == "" {
		description = firstLine(r)
		note := r.Missing("description")
		note.Impact = driver.Alters
		note.Effect = message.New("describe this %s as %s", driver.Noun, text.Quote(description))
		if manual {
			note.Impact = driver.Advice
		} else if r.Layer == driver.PluginLayer && when == "" {
			note.Impact, note.Effect = driver.Drops, message.New("hide this plugin %s from the model", driver.Noun)
			r.LowerStatus(driver.Hidden, message.New("in a plugin, a description is required"))
		}
		if r.Command && r.Layer == driver.PluginLayer && !manual {
			note.Impact = driver.Advice // a command is for the user first
		}
		// A wrong type, a misspelled key and invalid YAML have notes of their own.
		optional := r.Command && (manual || r.Layer != driver.PluginLayer)
		if kind < tree.List && note.Rule != rule.KeyNearMiss && !optional && (r.Fields != nil || !r.Misreading.Any()) {
			r.NoteOn("description", note)
		}
	}
	r.Describe(description)
	if when != "" {
		r.ListedText += " - " + when
	}
}

var headingMarks = memo.Regexp(`^#+\s+`)

func firstLine(r *frontmatter.File) string {
	const limit = 100
	_, body := split(r.Doc.Text)
	line, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
	line = headingMarks().ReplaceAllString(strings.ToValidUTF8(strings.TrimSpace(line), "\ufffd"), "")
	switch {
	case text.UTF16.Len(line) > limit:
		return text.UTF16.Cut(line, limit-len("...")) + "..."
	case r.Command:
		return cmp.Or(line, "Custom command")
	default:
		return cmp.Or(line, "Skill")
	}
}

// readPaths reads patterns that match as those in .gitignore do. A
// comma between braces does not separate patterns.
func readPaths(r *frontmatter.File) {
	var patterns []driver.Item
	for _, it := range r.Items("paths", false) {
		last := len(patterns) - 1
		if last >= 0 && strings.Count(patterns[last].Text, "{") > strings.Count(patterns[last].Text, "}") {
			patterns[last].Text += "," + it.Text
			patterns[last].Span.End = it.Span.End
		} else {
			patterns = append(patterns, it)
		}
	}
	if r.Layer == driver.PluginLayer || !slices.ContainsFunc(patterns, func(p driver.Item) bool { return p.Text != "**" }) {
		return
	}
	for i, p := range patterns {
		if !strings.Contains(p.Text, "/") {
			patterns[i].Text = "**/" + p.Text
		}
	}
	r.ReadPaths(patterns)
}

// readPluginID puts a hyphen for each UTF-16 unit that is not allowed in the
// ID of a plugin's skill. The ID of a command may have any character.
func readPluginID(r *frontmatter.File) {
	const allowed = "-_" + frontmatter.Digits
	if r.Layer != driver.PluginLayer || frontmatter.IsKey(r.ID, allowed) {
		return
	}
	var id strings.Builder
	for letter := range strings.SplitSeq(r.ID, "") {
		if !frontmatter.IsKey(letter, allowed) {
			letter = strings.Repeat("-", text.UTF16.Len(letter))
		}
		id.WriteString(letter)
	}
	r.AddNote(driver.Note{
		Rule: rule.NameInvalid, Span: r.IDSpan(), Impact: driver.Alters,
		Effect: message.New("turn %s into %s in this skill's ID", text.Quote(r.ID), text.Quote(id.String())),
		Cause:  message.New("in a plugin, an ID keeps only English letters, digits, _ and -"),
		Advice: message.New("Rename the skill's folder, and its name with it."),
	})
	r.ID = id.String()
}
