package claudecode

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file checks the commands with which a README tells users to install a plugin.

var (
	// The groups are the source of a marketplace, or the names in PLUGIN or PLUGIN@MARKETPLACE.
	installLine = memo.Regexp(`(?:/|\bclaude )plugins? (?:marketplace add +(?:-\S+ +(?:user|project|local) +)?([\w.~/:@-]+)|` +
		`(?:install|i) +(?:-\S+ +(?:user|project|local) +)?(\w[\w.-]*)(?:@(\w(?:[\w./-]*\w)?))?(?:$|[^\w<{$./@:-]|\.(?:\s|$)))`)
)

// installCommand is one PLUGIN@MARKETPLACE, with the source of the marketplace that was added last before it.
type installCommand struct {
	plugin, market text.Span
	source         string
}

func installNotes(s *driver.Setup, path, src string) (notes []driver.Note) {
	var markets []*marketplace
	for _, dir := range markedFolders(s, files.Parent(path)) {
		if m := marketplaceAt(s, dir); m.Root.Get("name").Str() != "" {
			markets = append(markets, m)
		}
	}
	// While a marketplace is refused no command works, and its name may have to change.
	isRefused := slices.ContainsFunc(markets, func(m *marketplace) bool { return m.refusal != nil })
	if markets == nil || isRefused || !strings.Contains(src, "plugin") {
		return nil
	}
	source := ""
	for _, at := range installLine().FindAllStringSubmatchIndex(src, driver.MaxSameKind) {
		if at[2] >= 0 {
			source = src[at[2]:at[3]]
			continue
		}
		command := installCommand{text.Span{Start: at[4], End: at[5]}, text.Span{Start: max(0, at[6]), End: max(0, at[7])}, source}
		if note, refused := command.refusal(path, src, markets); refused {
			note.Rule, note.Path, note.Impact = rule.InstallCommand, path, driver.Alters
			note.Effect = message.New("refuse this command")
			note.Shared = note.Mistake
			notes = append(notes, note)
		}
	}
	return notes
}

func (c installCommand) refusal(path, src string, markets []*marketplace) (driver.Note, bool) {
	plugin, market := c.plugin.In(src), c.market.In(src)
	named := slices.DeleteFunc(slices.Clone(markets), func(m *marketplace) bool { return m.name() != market })
	lists := func(m *marketplace) bool { return m.entries[plugin] != nil || m.Root.Get("renames", plugin) != nil }
	if slices.ContainsFunc(named, lists) || skill.IsPlaceholderName(plugin) {
		return driver.Note{}, false
	}
	if market == "" {
		// Any marketplace may supply a bare name, so it has to be near one of those in the marketplace that was just added.
		m := markets[len(markets)-1]
		note := m.unknownEntry(path, c.plugin, plugin)
		isMeant := note.Fixes != nil || plugin == m.name() || slices.Contains(namesIn(c.source), plugin)
		return note, m.isSource(c.source) && isMeant && !slices.ContainsFunc(markets, lists)
	}
	if len(named) > 0 {
		// Some authors give all their marketplaces one name.
		m := named[len(named)-1]
		isElsewhere := c.source != "" && len(m.repositories()) > 0 && !m.isSource(c.source)
		return m.unknownEntry(path, c.plugin, plugin), !isElsewhere
	}
	// Another marketplace may list the plugin too, so the name has to be taken from this one or from its source.
	m := markets[len(markets)-1]
	fromSource := m.isSource(c.source) && slices.ContainsFunc(namesIn(c.source), func(name string) bool { return strings.EqualFold(name, market) })
	isMistaken := fromSource || strings.EqualFold(market, m.name()) || m.isSource(market) && strings.Contains(market, "/")
	return driver.Note{
		Span: c.market, Mistake: m.Path + " is not called " + market,
		Cause:   message.New("the marketplace is called %s in %s, not %s", m.name(), marketplaceName, market),
		Advice:  message.New("Write %s@%s.", plugin, m.name()),
		Related: []driver.Place{{Path: m.Path, Span: m.Root.Get("name").Span, Label: message.New("the name of the marketplace")}},
		Fixes:   replacement(path, c.market, m.name()),
	}, isMistaken && lists(m)
}

func (m *marketplace) name() string { return m.Root.Get("name").Str() }

func (m *marketplace) unknownEntry(path string, span text.Span, name string) driver.Note {
	const maxNamed = 3
	entries := slices.Sorted(maps.Keys(m.entries))
	note := driver.Note{
		Span: span, Mistake: m.Path + " has no entry",
		Cause:   message.New("the marketplace %s has no entry %s", m.name(), name),
		Related: []driver.Place{{Path: m.Path, Span: m.Root.Get("name").Span, Label: message.New("the marketplace")}},
	}
	meant := text.Nearest(name, entries)
	for _, p := range m.plugins {
		if p.name == name || filepath.Base(p.dir) == name {
			meant = p.entry.Get("name").Str()
		}
	}
	if meant != "" {
		note.Advice, note.Fixes = message.New("Did you mean %s?", meant), replacement(path, span, meant)
		note.Mistake += " " + name
	} else if len(entries) > 0 {
		note.Advice = message.New("Add the entry, or write %s.", message.OrMore(entries, maxNamed))
	}
	return note
}

func replacement(path string, span text.Span, name string) []change.Set {
	return []change.Set{change.Replacement(path, span, name)}
}

// namesIn returns the repository's name in a source, its owner's, and both together.
func namesIn(source string) []string {
	owner, name, _ := strings.Cut(git.OwnerAndName(source), "/")
	return []string{name, owner, owner + "-" + name}
}

// isSource reports whether the argument of "marketplace add" is known to be this marketplace.
func (m *marketplace) isSource(source string) bool {
	if isLocalPath(source) {
		return true // a local checkout
	}
	return slices.Contains(m.repositories(), git.OwnerAndName(source))
}

type repositoriesKey struct{ *marketplace }

// repositories returns where the marketplace is published: its remotes in git, else the repository that its plugins
// give. If they differ on that, some of them are copies from elsewhere.
func (m *marketplace) repositories() []string {
	return memo.Of(&m.Derived, repositoriesKey{m}, func() (found []string) {
		if found = git.Remotes(m.View, m.dir); found != nil {
			return found
		}
		for _, p := range m.plugins {
			declared := git.OwnerAndName(cmp.Or(p.manifest.Root.Get("repository").Str(), p.entry.Get("repository").Str()))
			if declared == "" || found != nil && found[0] != declared {
				return nil
			}
			found = []string{declared}
		}
		return found
	})
}
