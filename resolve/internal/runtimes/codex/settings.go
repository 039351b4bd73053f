package codex

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/settings"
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
		dir = files.Child(dir, ".codex")
		if dir != homeDir(s) {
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
		d.AddSettingEffect(at, message.New("is turned on in skills.config"), message.Message{})
		break
	}
	at, list := c.value("skills", "include_instructions")
	if list.IsBool(false) && d.Status == driver.Listed {
		d.HideBy(at, message.New("removes the list of skills"))
	}
	return true
}

func (c configFiles) steps(d *driver.Draft, _ *driver.Reading) []driver.Step {
	var steps []driver.Step
	if d.Status == driver.Listed && !c.describes() {
		steps = append(steps, driver.Step{
			Name: driver.TextStep, Text: message.New("the model's list has the name and the path, but no description"),
			Advice: message.New("To add descriptions, set features.omit_skill_descriptions = false in config.toml."),
		})
	}
	if d.Source.Layer == driver.ProjectLayer {
		steps = append(steps, driver.Step{Name: driver.TrustStep, Text: message.New("not needed for a project's skills, only for its config.toml")})
	}
	return steps
}
