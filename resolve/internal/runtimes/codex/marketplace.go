package codex

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
)

var installPolicies = []string{"NOT_AVAILABLE", "AVAILABLE", "INSTALLED_BY_DEFAULT"}

func readEntries(m *plugins.Marketplace) {
	name := m.Root.Get("name")
	complete := m.Require(m.Root, message.New("the marketplace"), "name", "plugins")
	if complete && !isWord(name.Str(), "_-") {
		m.Refuse(name.Span, driver.Note{
			Cause: message.New("its name may contain only English letters, digits, _ and -"), Advice: message.New("Rename it."),
		})
	}
	for _, entry := range m.Listed() {
		policy := entry.Get("policy", "installation")
		if policy != nil && !slices.Contains(installPolicies, policy.Text) {
			m.Refuse(policy.Span, driver.Note{Cause: message.New("%s is not %s", text.Quote(policy.Text), message.Or(installPolicies))})
		}
		source := entry.Get("source")
		if source.Get("source").Str() == "local" {
			source = source.Get("path")
		}
		if source.Is(tree.String) {
			addEntry(m, entry, source)
		}
	}
}

func addEntry(m *plugins.Marketplace, entry, source *tree.Node) {
	dir := filepath.Join(m.Dir, source.Text)
	// An entry with further keys serves as the manifest of a plugin that has no manifest.
	actsAsManifest := slices.ContainsFunc(entry.Pairs, func(p tree.Pair) bool {
		return !slices.Contains([]string{"name", "source", "policy"}, p.Key.Text)
	})
	e := m.Add(entry, source, dir)
	switch {
	case e == nil:
	case slices.Contains(strings.Split(source.Text, "/"), ".."):
		e.Refuse(source, driver.Note{
			Cause: message.New("a source may not contain .."), Advice: message.New("Write the path relative to the marketplace's root."),
		})
	case source.Text != "." && !strings.HasPrefix(source.Text, "./"):
		e.Refuse(source, driver.Note{Cause: message.New("a local source has to start with ./"), Fixes: m.DotSlashFix(source)})
	case !actsAsManifest && !slices.ContainsFunc(manifests, func(at plugins.Location) bool { return at.In(m.Setup, dir) }):
		e.Refuse(source, driver.Note{
			Cause: message.New("the plugin has no manifest"), Advice: message.New("Add .codex-plugin/plugin.json to it."),
		})
	}
}
