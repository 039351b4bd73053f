package codex

import (
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// check notes the problems of the files, and the IDs that they mention.
func (c configFiles) check() {
	for _, f := range c.layers {
		if f.Path != "" {
			checkSettings(settings.Read(c.Setup, tomlFormat, f.Layer, f.Path))
		}
	}
	for i, note := range c.Notes {
		if note.Impact == driver.Drops {
			c.Notes[i].Effect = message.New("refuse to start")
		}
	}
}

func checkSettings(f settings.File) {
	want := func(kind tree.Kind, parent *tree.Node, key string) *tree.Node {
		n := parent.Get(key)
		if n != nil && n.Kind != kind {
			f.NoteWrongKind(n, message.Verbatim(key), kind)
		}
		return n
	}
	skills := want(tree.Map, f.Root, "skills")
	want(tree.Bool, skills, "include_instructions")
	want(tree.Bool, want(tree.Map, skills, "bundled"), "enabled")
	want(tree.Bool, f.Root.Get("features"), "omit_skill_descriptions")
	if n := skills.Get("max_context_tokens"); n != nil && positive(n) == 0 {
		f.AddNote(n.Span, driver.Note{
			Rule: rule.SettingsShape, Impact: driver.Drops, Cause: message.New("max_context_tokens is not a whole number greater than 0"),
		})
	}
	f.Strings(f.Root.Get("project_root_markers"), "project_root_markers")
	for _, entry := range f.List(skills.Get("config"), "config") {
		name, path := want(tree.String, entry, "name"), want(tree.String, entry, "path")
		ignored := driver.Note{Rule: rule.SettingIgnored, Impact: driver.Alters, Effect: message.New("ignore this rule")}
		if name != nil && f.Layer == driver.UserLayer {
			f.Mention(name, strings.TrimSpace(name.Str()), false)
		}
		switch {
		case entry.Kind != tree.Map:
			f.NoteWrongKind(entry, message.New("an entry of config"), tree.Map)
		case want(tree.Bool, entry, "enabled") == nil:
			f.AddNote(entry.Span, driver.Note{
				Rule: rule.SettingsShape, Impact: driver.Drops, Cause: message.New("this rule has no key enabled"),
				Advice: message.New("Add enabled = false."),
			})
		case f.Layer != driver.UserLayer:
			ignored.Cause = message.New("skills are turned on and off only in the user's own config.toml")
			ignored.Advice = message.New("Move it to ~/.codex/config.toml.")
			f.AddNote(entry.Span, ignored)
		case (name == nil) == (path == nil):
			ignored.Cause = message.New("a rule takes exactly one of name and path")
			f.AddNote(entry.Span, ignored)
		case path.Str() != "" && f.View.IsFolder(rulePath(f, path)):
			file := strings.TrimRight(path.Text, `/\`) + "/" + skill.FileName
			ignored.Cause, ignored.Advice = message.New("path names a folder"), message.New("Name the SKILL.md in it.")
			ignored.Fixes = []change.Set{
				change.Guess(message.New("Name the SKILL.md"), f.Path, text.Edit{Span: path.Span, New: strconv.Quote(file)}),
			}
			f.AddNote(path.Span, ignored)
		}
	}
}
