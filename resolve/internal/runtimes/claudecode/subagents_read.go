package claudecode

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

var undescribedEffect = message.New("tell the model only which plugin this subagent is from")

func readSubagent(r *frontmatter.File) {
	if r.Layer == driver.PluginLayer {
		readPluginSubagent(r)
	} else {
		readOwnSubagent(r)
	}
	if r.Status == driver.Skipped && !r.Doc.Front.Found {
		return
	}
	readSubagentTools(r)
	r.Preloads = r.Words("skills")
	skillsKey(r, "allowed-tools", "tools", message.New("give this subagent every tool"))
	skillsKey(r, "disallowed-tools", "disallowedTools", message.New("remove no tool from this subagent"))
	r.NoteUnread(driver.ManualKey, driver.Note{
		Impact: driver.Alters, Cause: message.New("it is a skill's field, and the model may call any subagent"),
		Advice: message.New("Remove it."),
	})
	switch {
	case r.Status != driver.Skipped && r.IsTemplate():
		r.NoteReadme(message.New("a subagent"))
	case r.Layer == driver.PluginLayer && r.IsDocument():
		r.NoteReadme(message.New("a subagent with every tool"))
	}
}

// readOwnSubagent reads a subagent outside a plugin, which must have a name and a description.
func readOwnSubagent(r *frontmatter.File) {
	r.Name = r.Text("name")
	r.ID = cmp.Or(r.Name, r.ID)
	r.Describe(strings.ReplaceAll(r.Text("description"), `\n`, "\n"))
	front := r.Doc.Front
	bothMissing := front.Root.Get("name") == nil && front.Root.Get("description") == nil
	if !front.Found || bothMissing && !r.Misreading.Any() {
		// People keep their own notes in the folder of subagents, and such files do no harm.
		note := r.Missing("name")
		note.Impact, note.Effect = driver.Advice, message.New("not treat this file as a subagent")
		if r.IsDocument() {
			note.Impact, note.Advice, note.Fixes = driver.Remark, message.Message{}, nil
		}
		r.LowerStatus(driver.Skipped, note.Cause)
		r.NoteOn("name", note)
		return
	}
	for _, key := range []string{"name", "description"} {
		if r.Text(key) != "" {
			continue
		}
		note := r.Missing(key)
		if kind := r.Kind(key); kind != tree.Null && kind != tree.String {
			note = driver.Note{
				Rule: rule.FieldType, Cause: message.New("%s is %s, not a string", key, kind.Message()),
				Advice: message.New("Put the value in quotes."),
			}
		}
		at := cmp.Or(note.Span, r.Doc.ValueSpan(key))
		r.Notes = slices.DeleteFunc(r.Notes, func(old driver.Note) bool { return old.Rule == note.Rule && old.Span == at })
		r.Drop(key, note)
	}
	if strings.Contains(r.Name, ":") || strings.HasPrefix(r.Name, "-") {
		r.Drop("name", driver.Note{
			Rule: rule.NameInvalid, Cause: message.New("outside a plugin, a name cannot contain a colon or start with a hyphen"),
			Advice: message.New("Rename it."),
		})
	}
	r.NoteUnread(r.Key("when_to_use"), driver.Note{
		Impact: driver.Advice, Cause: message.New("the model gets only a subagent's description"),
		Advice: message.New("Move the text there."),
	})
}

// readPluginSubagent reads a plugin's subagent, which loads whatever its frontmatter is.
func readPluginSubagent(r *frontmatter.File) {
	r.Name = jsString(r.Fields.Get("name"))
	if r.Name != "" {
		r.ID = r.Stem[:strings.LastIndexByte(r.Stem, ':')+1] + r.Name
	}
	scalar := func(name string) string {
		if r.Kind(name) >= tree.List {
			return ""
		}
		return strings.TrimSpace(jsString(r.Fields.Get(r.Key(name))))
	}
	r.Describe(cmp.Or(scalar("description"), scalar("when_to_use")))
	isTypo := r.HasMisspelledKey("description", "when_to_use", "when-to-use")
	if r.Description == "" && r.Kind("description") < tree.List && !isTypo && !r.Misreading.Any() {
		note := r.Missing("description")
		note.Impact, note.Effect = driver.Alters, undescribedEffect
		r.NoteOn("description", note)
	}
	for _, key := range []string{"permissionMode", "hooks", "mcpServers"} {
		impact := driver.Alters
		if r.Text(key) == "default" {
			impact = driver.Remark
		} else if key == "mcpServers" && onlyNames(r.Fields.Get(key)) {
			impact = driver.Advice // it has the session's servers anyway
		}
		r.NoteUnread(key, driver.Note{
			Impact: impact, Cause: message.New("a plugin's subagent may not set it"),
			Advice: message.New("Remove it, or move the subagent to .claude/agents."),
		})
	}
	if slices.Contains(r.Misreading.Lost, "tools") || slices.Contains(r.Misreading.Lost, "disallowedTools") && r.Fields.Get("tools") == nil {
		r.Consequence = message.New("give this subagent every tool")
	}
}

// onlyNames reports whether a value of mcpServers defines no server.
func onlyNames(servers *tree.Node) bool {
	return !slices.ContainsFunc(oneOrMore(servers), func(server *tree.Node) bool { return len(server.Entries()) > 0 })
}

// skillsKey notes a skill's key for which a subagent has another name. The effect is what follows from ignoring it.
func skillsKey(r *frontmatter.File, key, own string, effect message.Message) {
	if r.Fields.Get(key) == nil {
		return
	}
	note := driver.Note{
		Impact: driver.Alters, Cause: message.New("it is a skill's field, and a subagent's is %s", own),
		Advice: message.New("Remove it."),
	}
	var oneByOne []change.Set // only the author knows which tools are meant
	for _, removal := range r.Removal(key) {
		oneByOne = append(oneByOne, removal.Individually())
	}
	switch isSet := r.Fields.Get(own) != nil; {
	case isSet && r.Doc.ValueSpan(key).In(r.Doc.Text) != r.Doc.ValueSpan(own).In(r.Doc.Text):
		note.Fixes = oneByOne
	case isSet:
	case own == "tools" && namesOnlyUnknownTools(r, r.Fields.Get(key)):
		note.Effect, note.Fixes = effect, oneByOne
		note.Advice = message.New("Rename it, and write the names as Read, Grep or Bash: none of these tools exists.")
	default:
		note.Effect, note.Advice = effect, message.New("Rename it.")
		note.Fixes = []change.Set{change.Replacement(r.Path, r.KeySpan(key), own)}
	}
	r.NoteUnread(key, note)
}
