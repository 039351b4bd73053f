package openclaw

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
)

// gates are what a skill requires of the machine before it is offered.
type gates struct {
	os, bins, anyBins, env, config []string

	always     bool   // only os counts
	key        string // its entry in the settings, if not its ID
	primaryEnv string // the variable that the apiKey of that entry supplies
}

func manifestIn(metadata *tree.Node) *tree.Node {
	for _, key := range []string{"openclaw", "clawdbot"} {
		if manifest := metadata.Get(key); manifest.Is(tree.Map) {
			return manifest
		}
	}
	return nil
}

// manifestOf returns metadata.openclaw as OpenClaw reads it, or nil. It refers to no part of the file's text.
func manifestOf(r *driver.Reading) *tree.Node {
	metadata := r.Fields.Get("metadata")
	if metadata == nil {
		return nil
	}
	return manifestIn(parseJSON5(strings.Clone(metadata.Text)).Root)
}

func gatesOf(s *driver.Summary) gates {
	if s.Path == "" {
		return bundled[s.ID].gates
	}
	own, _ := s.Own.(gates)
	return own
}

func gatesIn(manifest *tree.Node) gates {
	requires := func(key string) []string { return words(manifest.Get("requires", key)) }
	return gates{
		os: words(manifest.Get("os")), bins: requires("bins"), anyBins: requires("anyBins"), env: requires("env"), config: requires("config"),
		always: manifest.Get("always").IsBool(true), key: manifest.Get("skillKey").Str(), primaryEnv: manifest.Get("primaryEnv").Str(),
	}
}

// words returns the items of a list, or of a string with commas.
func words(n *tree.Node) []string {
	all := strings.Split(n.Str(), ",")
	for _, item := range n.Elements() {
		all = append(all, item.Text)
	}
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return slices.DeleteFunc(all, func(word string) bool { return word == "" })
}

// need is one gate, and whether this machine passes it.
type need struct {
	kind  needKind
	names []string // any one of them is enough
	met   bool
}

type needKind int

const (
	needsSystem needKind = iota
	needsProgram
	needsVariable
	needsSetting
)

// maxNamed is the number of gates, or of one gate's alternatives, that a message names.
const maxNamed = 6

// describe names what the gate asks for: "the program gh".
func (n need) describe() message.Message {
	var shown []string
	for _, name := range n.names[:min(len(n.names), maxNamed)] {
		shown = append(shown, text.Excerpt(name))
	}
	names := message.Or(shown)
	if more := len(n.names) - len(shown); more > 0 {
		names = message.New("%s or %s more", message.Series(shown), message.Number(more))
	}
	switch n.kind {
	case needsSystem:
		return message.New("the system %s", names)
	case needsProgram:
		return message.New("the program %s", names)
	case needsVariable:
		return message.New("the variable %s", names)
	default:
		return message.New("the setting %s", names)
	}
}

func describeAll(needs []need) message.Message {
	var all []message.Message
	for _, n := range needs {
		all = append(all, n.describe())
	}
	return message.AndMore(all, maxNamed)
}

// needs checks each gate. If the home and system folders are left out, only the
// operating system is checked, and the other gates are assumed to be met.
func (c *config) needs(id string, g gates) []need {
	var all []need
	if len(g.os) > 0 {
		all = append(all, need{needsSystem, g.os, slices.Contains(g.os, strings.Replace(c.Host.OS, "windows", "win32", 1))})
	}
	if g.always {
		return all
	}
	assumed := c.Host.NoHome
	entry := c.Root.Get("skills", "entries", cmp.Or(g.key, id))
	for _, bin := range g.bins {
		all = append(all, need{needsProgram, []string{bin}, assumed || c.hasProgram(bin)})
	}
	if len(g.anyBins) > 0 {
		all = append(all, need{needsProgram, g.anyBins, assumed || slices.ContainsFunc(g.anyBins, c.hasProgram)})
	}
	for _, name := range g.env {
		inEntry := isTruthy(entry.Get("env", name)) || name == g.primaryEnv && isTruthy(entry.Get("apiKey"))
		isSet := strings.TrimSpace(c.Getenv(name)) != "" || inEntry || isTruthy(c.Root.Get("env", "vars", name))
		all = append(all, need{needsVariable, []string{name}, assumed || isSet})
	}
	for _, path := range g.config {
		value := c.Root.Get(strings.FieldsFunc(path, func(r rune) bool { return r == '.' })...)
		onByDefault := value == nil && (path == "browser.enabled" || path == "browser.evaluateEnabled")
		all = append(all, need{needsSetting, []string{path}, assumed || onByDefault || isTruthy(value)})
	}
	return all
}

// unmet returns the gates that this machine does not pass.
func (c *config) unmet(id string, g gates) (missing []need) {
	for _, n := range c.needs(id, g) {
		if !n.met {
			missing = append(missing, n)
		}
	}
	return missing
}

func isTruthy(n *tree.Node) bool {
	switch {
	case n == nil || n.Kind == tree.Null || n.IsBool(false):
		return false
	case n.Kind == tree.Number:
		return settings.NumberOf(n) != 0
	default:
		return n.Kind != tree.String || strings.TrimSpace(n.Text) != ""
	}
}

func (c *config) hasProgram(name string) bool {
	return slices.ContainsFunc(filepath.SplitList(cmp.Or(c.Getenv("PATH"), c.Getenv("Path"))), func(dir string) bool {
		path := filepath.Join(c.Absolute(dir), name)
		if c.Host.OS != "windows" {
			return dir != "" && c.View.IsExecutable(path)
		}
		endings := strings.Split(";"+strings.ToLower(cmp.Or(c.Getenv("PATHEXT"), ".EXE;.CMD;.BAT;.COM")), ";")
		return slices.ContainsFunc(endings, func(ending string) bool { return c.View.IsFile(path + ending) })
	})
}

func (c *config) steps(d *driver.Draft, _ *driver.Reading) []driver.Step {
	var lines []message.Message
	for _, n := range c.needs(d.ID, gatesOf(d.Summary)) {
		switch {
		case !n.met:
			lines = append(lines, message.New("%s: no", n.describe()))
		case c.Host.NoHome:
			lines = append(lines, message.New("%s: assumed", n.describe()))
		default:
			lines = append(lines, message.New("%s: yes", n.describe()))
		}
	}
	if lines == nil {
		return nil
	}
	return []driver.Step{{Name: driver.GatesStep, Text: message.Lines(lines...)}}
}
