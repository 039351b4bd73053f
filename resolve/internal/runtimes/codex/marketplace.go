package codex

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/engine"
	"skillsp/resolve/internal/plugins"
)

var installPolicies = []string{"NOT_AVAILABLE", "AVAILABLE", "INSTALLED_BY_DEFAULT"}

func readEntries(m *plugins.Marketplace) {
	if name := m.Root.Get("name"); m.Require(m.Root, "the marketplace", "name", "plugins") && !isWord(name.Str(), "_-") {
		m.Refuse(name.Span, engine.Note{Cause: "its name has to consist of English letters, digits, _ and -", Advice: "Rename it."})
	}
	for _, entry := range m.Listed() {
		if policy := entry.Get("policy", "installation"); policy != nil && !slices.Contains(installPolicies, policy.Text) {
			m.Refuse(policy.Span, engine.Note{Cause: text.Quote(policy.Text) + " is not " + text.Join(installPolicies, "or")})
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
	standsIn := slices.ContainsFunc(entry.Pairs, func(p tree.Pair) bool { return !slices.Contains([]string{"name", "source", "policy"}, p.Key.Text) })
	switch e := m.Add(entry, source, dir); {
	case e == nil:
	case slices.Contains(strings.Split(source.Text, "/"), ".."):
		e.Refuse(source, engine.Note{Cause: "a source may not hold ..", Advice: "Write the path from the marketplace's root."})
	case source.Text != "." && !strings.HasPrefix(source.Text, "./"):
		e.Refuse(source, engine.Note{Cause: "a local source has to start with ./", Fixes: m.Prefixing(source)})
	case !standsIn && !slices.ContainsFunc(manifests, func(at plugins.Location) bool { return at.In(m.Setup, dir) }):
		e.Refuse(source, engine.Note{Cause: "the plugin has no manifest", Advice: "Add .codex-plugin/plugin.json to it."})
	}
}
