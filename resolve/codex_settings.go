package resolve

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

var tomlFormat = &format{tree.ParseTOML}

// codexConfig is Codex's config.toml files, by rising rank. A project's count
// only once it is trusted, which is assumed.
type codexConfig struct {
	*setup
	layers []settings
	user   settings
	chain  []string // from the project root down to the launch folder
}

// codexConfigOf reads the files without noting anything, so it may be called at any time.
func codexConfigOf(s *setup) codexConfig {
	c := codexConfig{setup: s, user: s.peekSettings(tomlFormat, userLayer, codexHome(s), "config.toml")}
	c.layers = []settings{s.peekSettings(tomlFormat, managedLayer, codexSystem(s), "config.toml"), c.user}
	root := s.Project
	if _, markers := c.value("project_root_markers"); markers.Is(tree.List) {
		root = s.Launch
		for _, dir := range s.chainFrom("") {
			if slices.ContainsFunc(markers.Items, func(m *tree.Node) bool { return s.View.Exists(filepath.Join(dir, m.Text)) }) {
				root = dir
			}
		}
	}
	c.chain = s.chainFrom(root)
	for _, dir := range c.chain {
		if dir = files.Child(dir, ".codex"); dir != codexHome(s) {
			c.layers = append(c.layers, s.peekSettings(tomlFormat, projectLayer, dir, "config.toml"))
		}
	}
	return c
}

// value returns a setting, with its place, from the highest file that has it.
func (c codexConfig) value(keys ...string) (Place, *tree.Node) {
	for _, f := range slices.Backward(c.layers) {
		if n := f.root.Get(keys...); n != nil {
			return f.setting(f.root.Get(keys[:len(keys)-1]...), keys[len(keys)-1]), n
		}
	}
	return Place{}, nil
}

func (c codexConfig) number(keys ...string) int {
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

func (c codexConfig) describes() bool {
	_, omit := c.value("features", "omit_skill_descriptions")
	return omit.IsBool(false)
}

// check notes the faults of the files, and the IDs that they mention.
func (c codexConfig) check() {
	for _, f := range c.layers {
		if f.path != "" {
			checkCodexSettings(c.readSettings(tomlFormat, f.layer, f.path))
		}
	}
	for i, note := range c.notes {
		if note.Impact == Drops {
			c.notes[i].Effect = "refuse to start"
		}
	}
}

func checkCodexSettings(f settings) {
	want := func(kind tree.Kind, parent *tree.Node, key string) *tree.Node {
		n := parent.Get(key)
		if n != nil && n.Kind != kind {
			f.misshapen(n, key, kind.String())
		}
		return n
	}
	skills := want(tree.Map, f.root, "skills")
	want(tree.Bool, skills, "include_instructions")
	want(tree.Bool, want(tree.Map, skills, "bundled"), "enabled")
	want(tree.Bool, f.root.Get("features"), "omit_skill_descriptions")
	if n := skills.Get("max_context_tokens"); n != nil && positive(n) == 0 {
		f.note(n.Span, Note{Kind: "settings-shape", Impact: Drops, Cause: "max_context_tokens is not a whole number above 0"})
	}
	f.strings(f.root.Get("project_root_markers"), "project_root_markers")
	for _, rule := range f.list(skills.Get("config"), "config") {
		name, path := want(tree.String, rule, "name"), want(tree.String, rule, "path")
		ignored := Note{Kind: "setting-ignored", Impact: Alters, Effect: "ignore this rule"}
		if name != nil && f.layer == userLayer {
			f.mention(name, strings.TrimSpace(name.Str()), false)
		}
		switch {
		case rule.Kind != tree.Map:
			f.misshapen(rule, "an entry of config", "a map")
		case want(tree.Bool, rule, "enabled") == nil:
			f.note(rule.Span, Note{Kind: "settings-shape", Impact: Drops, Cause: "this rule has no enabled", Advice: "Add enabled = false."})
		case f.layer != userLayer:
			ignored.Cause, ignored.Advice = "skills are turned on and off only in the user's own config.toml", "Move it to ~/.codex/config.toml."
			f.note(rule.Span, ignored)
		case (name == nil) == (path == nil):
			ignored.Cause = "a rule takes exactly one of name and path"
			f.note(rule.Span, ignored)
		case path.Str() != "" && f.View.IsFolder(codexRulePath(f, path)):
			file := strings.TrimRight(path.Text, `/\`) + "/" + skill.FileName
			ignored.Cause, ignored.Advice = "path names a folder", "Name the SKILL.md in it."
			ignored.Fixes = []change.Set{change.Guess("Name the SKILL.md", f.path, text.Edit{Span: path.Span, New: strconv.Quote(file)})}
			f.note(path.Span, ignored)
		}
	}
}

func codexRulePath(f settings, path *tree.Node) string {
	if rest, ok := strings.CutPrefix(path.Text, "~/"); ok {
		return f.home(rest)
	}
	if filepath.IsAbs(path.Text) {
		return filepath.Clean(path.Text)
	}
	return filepath.Join(filepath.Dir(f.path), path.Text)
}

// govern applies the settings to a skill, and reports whether it stays enabled.
func (c codexConfig) govern(v *Verdict) bool {
	for _, rule := range slices.Backward(c.user.root.Get("skills", "config").Elements()) {
		name, path := rule.Get("name"), rule.Get("path")
		byName := path == nil && strings.TrimSpace(name.Str()) == v.ID
		if !byName && (name != nil || path == nil || c.View.Real(codexRulePath(c.user, path)) != codexFile(v)) {
			continue
		}
		at := c.user.at(cmp.Or(name, path).Span)
		if rule.Get("enabled").IsBool(false) {
			v.hideBy(at, "is turned off in skills.config")
			return false
		}
		v.ruled(at, "is turned on in skills.config", "")
		break
	}
	if at, list := c.value("skills", "include_instructions"); list.IsBool(false) && v.Status == Listed {
		v.hideBy(at, "removes the list of skills")
	}
	return true
}

func (c codexConfig) steps(v *Verdict) []Step {
	var steps []Step
	if v.Status == Listed && !c.describes() {
		steps = append(steps, Step{
			"text", "the model's list has the name and the path, but no description",
			"To add descriptions, set features.omit_skill_descriptions = false in config.toml.",
		})
	}
	if v.source.layer == projectLayer {
		steps = append(steps, Step{Name: "trust", Text: "not needed for a project's skills, only for its config.toml"})
	}
	return steps
}
