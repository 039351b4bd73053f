package openclaw

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
)

const configName = "openclaw.json"

// config is OpenClaw's one settings file, and the folders that its variables name.
type config struct {
	settings.File
	home, state string
	agent       *tree.Node // the entry of the agent that works here
	linkTargets []string   // real folders into which a link may lead
	halted      *driver.Exclusion
}

var json5Format = &settings.Format{Parse: parseJSON5}

func readConfig(s *driver.Setup) *config {
	c := &config{home: cmp.Or(s.HomeFromEnv("OPENCLAW_HOME"), s.Home())}
	c.state = cmp.Or(s.HomeFromEnv("OPENCLAW_STATE_DIR"), driver.Under(c.home, stateFolder))
	c.File = settings.Read(s, json5Format, driver.UserLayer, cmp.Or(s.HomeFromEnv("OPENCLAW_CONFIG_PATH"), driver.Under(c.state, configName)))
	for i, n := range s.Notes {
		if n.Impact == driver.Drops {
			s.Notes[i].Effect = message.New("fail to start")
			c.halted = &driver.Exclusion{
				Verb: message.New("stops it from starting"),
				By:   driver.Place{Path: n.Path, Span: n.Span, Label: message.New("an error in the settings")}, Reported: true,
			}
		}
	}
	for _, target := range words(c.Root.Get("skills", "load", "allowSymlinkTargets")) {
		c.linkTargets = append(c.linkTargets, s.View.Real(c.expand(target)))
	}
	c.agent = c.agentHere()
	return c
}

// expand returns the folder that a setting names, or "".
func (c *config) expand(path string) string {
	path = strings.TrimSpace(path)
	switch {
	case path == "":
		return ""
	case path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/"):
		return driver.Under(c.home, path[1:])
	default:
		return c.Absolute(path)
	}
}

// agentHere returns the agent whose workspace is the launch folder, else the default one.
func (c *config) agentHere() *tree.Node {
	agents := c.Root.Get("agents", "entries")
	found := agents.Get("main")
	for _, pair := range agents.Entries() {
		if c.expand(pair.Value.Get("workspace").Str()) == c.Launch {
			return pair.Value
		}
		if pair.Value.Get("default").IsBool(true) || len(agents.Pairs) == 1 {
			found = pair.Value
		}
	}
	return found
}

func (c *config) limit(key string, otherwise int) int {
	return numberOr(c.Root.Get("skills", "limits", key), otherwise)
}

func numberOr(n *tree.Node, otherwise int) int {
	if !n.Is(tree.Number) {
		return otherwise
	}
	return int(min(max(settings.NumberOf(n), 0), math.MaxInt32))
}

// place names a setting without quoting it, because a secret key may be next to it.
func (c *config) place(n *tree.Node, label message.Message) driver.Place {
	return driver.Place{Path: c.Path, Span: n.Span, Label: label}
}

func (c *config) apply(d *driver.Draft) {
	g := gatesOf(d.Summary)
	key := cmp.Or(g.key, d.ID)
	enabled := c.Root.Get("skills", "entries", key, "enabled")
	allowedBundled := c.Root.Get("skills", "allowBundled")
	allowed := c.agent.Get("skills")
	label := message.New("the agent's list of skills")
	if allowed == nil {
		allowed = c.Root.Get("agents", "defaults", "skills")
		label = message.Verbatim("agents.defaults.skills")
	}
	omits := func(list *tree.Node) bool {
		return !slices.ContainsFunc(list.Elements(), func(item *tree.Node) bool { return strings.TrimSpace(item.Text) == d.ID })
	}
	missing := c.unmet(d.ID, g)
	switch {
	case enabled.IsBool(false):
		d.HideBy(c.place(enabled, message.Verbatim("skills.entries."+key+".enabled")), message.New("is false"))
	case allowed.Is(tree.List) && omits(allowed):
		d.HideBy(c.place(allowed, label), message.New("does not name it"))
	case d.Path == "" && bundled[d.ID].plugin == "" && len(allowedBundled.Elements()) > 0 && omits(allowedBundled):
		d.HideBy(c.place(allowedBundled, message.Verbatim("skills.allowBundled")), message.New("does not name it"))
	case missing != nil:
		d.Hide(message.New("it needs %s", describeAll(missing)))
	}
}
