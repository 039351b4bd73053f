package codex

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

var tomlFormat = &settings.Format{Parse: tree.ParseTOML}

// configFiles is Codex's config.toml files, from the lowest priority to the highest. A project's
// files count only once the user trusts the project, and skillsp assumes that the user does.
type configFiles struct {
	*driver.Setup
	layers []settings.File
	user   settings.File
	chain  []string // from the project root down to the launch folder
}

// readConfig reads the files without noting anything, so it may be called at any time.
func readConfig(s *driver.Setup) configFiles {
	c := configFiles{Setup: s, user: settings.Peek(s, tomlFormat, driver.UserLayer, homeDir(s), "config.toml")}
	c.layers = []settings.File{settings.Peek(s, tomlFormat, driver.ManagedLayer, systemDir(s), "config.toml"), c.user}
	root := s.Project
	if _, markers := c.value("project_root_markers"); markers.Is(tree.List) {
		root = s.Launch
		for _, dir := range folders.ChainFrom(s.Machine, "") {
			if slices.ContainsFunc(markers.Items, func(m *tree.Node) bool { return s.View.Exists(filepath.Join(dir, m.Text)) }) {
				root = dir
			}
		}
	}
	c.chain = folders.ChainFrom(s.Machine, root)
	for _, dir := range c.chain {
		if dir = files.Child(dir, ".codex"); dir != homeDir(s) {
			c.layers = append(c.layers, settings.Peek(s, tomlFormat, driver.ProjectLayer, dir, "config.toml"))
		}
	}
	return c
}

// value returns a setting, with its place, from the highest file that has it.
func (c configFiles) value(keys ...string) (driver.Place, *tree.Node) {
	for _, f := range slices.Backward(c.layers) {
		if n := f.Root.Get(keys...); n != nil {
			return f.Setting(f.Root.Get(keys[:len(keys)-1]...), keys[len(keys)-1]), n
		}
	}
	return driver.Place{}, nil
}

func (c configFiles) number(keys ...string) int {
	_, n := c.value(keys...)
	return positive(n)
}

// positive returns a whole number above 0, or 0.
func positive(n *tree.Node) int {
	if !n.Is(tree.Number) {
		return 0
	}
	number, _ := strconv.ParseInt(n.Text, 0, 0)
	return max(int(number), 0)
}

func (c configFiles) describes() bool {
	_, omit := c.value("features", "omit_skill_descriptions")
	return omit.IsBool(false)
}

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
		f.AddNote(n.Span, driver.Note{Rule: rule.SettingsShape, Impact: driver.Drops, Cause: message.New("max_context_tokens is not a whole number above 0")})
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
			f.AddNote(entry.Span, driver.Note{Rule: rule.SettingsShape, Impact: driver.Drops, Cause: message.New("this rule has no enabled"), Advice: message.New("Add enabled = false.")})
		case f.Layer != driver.UserLayer:
			ignored.Cause, ignored.Advice = message.New("skills are turned on and off only in the user's own config.toml"), message.New("Move it to ~/.codex/config.toml.")
			f.AddNote(entry.Span, ignored)
		case (name == nil) == (path == nil):
			ignored.Cause = message.New("a rule takes exactly one of name and path")
			f.AddNote(entry.Span, ignored)
		case path.Str() != "" && f.View.IsFolder(rulePath(f, path)):
			file := strings.TrimRight(path.Text, `/\`) + "/" + skill.FileName
			ignored.Cause, ignored.Advice = message.New("path names a folder"), message.New("Name the SKILL.md in it.")
			ignored.Fixes = []change.Set{change.Guess(message.New("Name the SKILL.md"), f.Path, text.Edit{Span: path.Span, New: strconv.Quote(file)})}
			f.AddNote(path.Span, ignored)
		}
	}
}

func rulePath(f settings.File, path *tree.Node) string {
	if rest, ok := strings.CutPrefix(path.Text, "~/"); ok {
		return f.Home(rest)
	}
	if filepath.IsAbs(path.Text) {
		return filepath.Clean(path.Text)
	}
	return filepath.Join(filepath.Dir(f.Path), path.Text)
}

// apply applies the settings to a skill, and reports whether it stays enabled.
func (c configFiles) apply(d *driver.Draft) bool {
	for _, entry := range slices.Backward(c.user.Root.Get("skills", "config").Elements()) {
		name, path := entry.Get("name"), entry.Get("path")
		byName := path == nil && strings.TrimSpace(name.Str()) == d.ID
		if !byName && (name != nil || path == nil || c.View.Real(rulePath(c.user, path)) != realFile(d)) {
			continue
		}
		at := c.user.At(cmp.Or(name, path).Span)
		if entry.Get("enabled").IsBool(false) {
			d.HideBy(at, message.New("is turned off in skills.config"))
			return false
		}
		d.AddRuling(at, message.New("is turned on in skills.config"), message.Message{})
		break
	}
	at, list := c.value("skills", "include_instructions")
	if list.IsBool(false) && d.Status == driver.Listed {
		d.HideBy(at, message.New("removes the list of skills"))
	}
	return true
}

func (c configFiles) steps(d *driver.Draft) []driver.Step {
	var steps []driver.Step
	if d.Status == driver.Listed && !c.describes() {
		steps = append(steps, driver.Step{
			Name: "text", Text: message.New("the model's list has the name and the path, but no description"),
			Advice: message.New("To add descriptions, set features.omit_skill_descriptions = false in config.toml."),
		})
	}
	if d.Source.Layer == driver.ProjectLayer {
		steps = append(steps, driver.Step{Name: "trust", Text: message.New("not needed for a project's skills, only for its config.toml")})
	}
	return steps
}
