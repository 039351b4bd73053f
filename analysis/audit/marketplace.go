package audit

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
)

// entry is what a marketplace says of a plugin that is in its own folder.
type entry struct {
	node     *tree.Node
	path     string
	file     *files.File
	listedIn resolve.Location
}

// market is the entries of the marketplaces in one folder.
type market struct {
	byFolder map[string][]entry // by real path
	names    map[string]bool
	local    map[place]bool // where those entries are written
}

type place struct {
	path   string // real
	offset int
}

// marketsAt returns the marketplaces in a folder and above it.
func (a *Auditor) marketsAt(dir string) []market {
	return inherited(a, &a.markets, dir, func(dir string) []market {
		m := market{map[string][]entry{}, map[string]bool{}, map[place]bool{}}
		for _, at := range present(a.view, dir, loads().Project) {
			if isMarketplaceOf(dir, at) && within(a.bounds, a.view.Real(below(dir, at.Path))) {
				a.addEntries(m, dir, at)
			}
		}
		if len(m.byFolder) == 0 {
			return nil
		}
		return []market{m}
	})
}

// isMarketplaceOf reports whether a location in a folder is that folder's marketplace.
// The marketplace.json in .claude-plugin belongs to the folder above.
func isMarketplaceOf(dir string, at resolve.Location) bool {
	ofFolderAbove := !strings.Contains(at.Path, "/") && isLocation(below(dir, at.Path))
	return at.Role == schema.Marketplace && !ofFolderAbove
}

// marketplaceFolder returns the folder whose marketplace a file is.
func marketplaceFolder(path string) (string, bool) {
	for dir := range files.Upward(files.Parent(path)) {
		for _, at := range loads().Project {
			if below(dir, at.Path) == path && isMarketplaceOf(dir, at) {
				return dir, true
			}
		}
	}
	return "", false
}

func (a *Auditor) addEntries(m market, dir string, at resolve.Location) {
	path := below(dir, at.Path)
	file, _ := a.content(path) // its reader reports the error
	root := documentOf(path, file).Root
	for _, node := range root.Get("plugins").Elements() {
		name := node.Get("name").Str()
		for _, folder := range a.foldersOf(dir, root, node) {
			m.byFolder[folder] = append(m.byFolder[folder], entry{node, path, file, at})
			m.names[name], m.names[name+"@"+root.Get("name").Str()] = true, true
			m.local[place{a.view.Real(path), node.Span.Start}] = true
		}
	}
}

// foldersOf returns the real folders below a marketplace's own that an entry may mean. Runtimes differ on pluginRoot.
func (a *Auditor) foldersOf(dir string, root, entry *tree.Node) (folders []string) {
	source := localSource(entry.Get("source"))
	if source == "" {
		return nil
	}
	written := []string{below(dir, source)}
	if !strings.HasPrefix(source, "./") && source != "." {
		written = append(written, below(below(dir, root.Get("metadata", "pluginRoot").Str()), source))
	}
	for _, path := range written {
		folder := a.view.Real(path)
		rel, inside := files.Below(a.view.Real(dir), folder)
		if inside && a.view.IsFolder(path) && !slices.Contains(strings.Split(rel, "/"), ".git") {
			folders = append(folders, folder)
		}
	}
	return slices.Compact(folders)
}

func localSource(source *tree.Node) string {
	if source.Get("source").Str() == "local" {
		return source.Get("path").Str()
	}
	return source.Str()
}

// entriesFor returns the entries that name a folder as their plugin.
func (a *Auditor) entriesFor(dir string) (entries []entry) {
	folder := a.view.Real(dir)
	for _, from := range []string{dir, folder} {
		for _, m := range a.marketsAt(from) {
			entries = append(entries, m.byFolder[folder]...)
		}
		if entries != nil || dir == folder {
			break
		}
	}
	return entries
}

// entries reads the plugins of a marketplace, except those whose folders are audited as plugins.
func (s *source) entries(list *tree.Node) {
	markets := s.marketsAt(s.origin.base)
	for _, node := range list.Elements() {
		at := place{s.view.Real(s.path), node.Span.Start}
		if slices.ContainsFunc(markets, func(m market) bool { return m.local[at] }) {
			continue
		}
		source := localSource(node.Get("source"))
		if source != "" && !remote().MatchString(source) {
			name := node.Get("name").Str()
			s.addListed(Ability{
				Text:   message.New("the plugin %s: its folder %s is not among the marketplace's files", name, source),
				series: series{kind: missingPlugins},
				item:   name,
			}, node.Span.Start)
		}
		s.keys(node, loads().ManifestKeys)
	}
}

var remote = memo.Regexp(`^(?:[a-z][a-z0-9+.-]+:|[\w.-]+@)`)

// pluginSource reads where an entry's plugin is fetched from. The text has all the details,
// so that a plugin with another source counts as a new ability.
func (s *source) pluginSource(source, entry *tree.Node) {
	if local := localSource(source); local != "" && !remote().MatchString(local) {
		return
	}
	name := entry.Get("name").Str()
	s.fetched(source, message.New("the plugin %s", name))
	if command := source.Get("command"); command != nil {
		s.command(Hook, message.New("to fetch the plugin %s", name), command, source)
	}
}

// fetched adds something that a runtime downloads from the place that a value describes.
func (s *source) fetched(from *tree.Node, what message.Message) {
	if !s.affords(sizeOf(from)) {
		return
	}
	at := from.Span.Start
	if inner := from.Get("source"); inner.Is(tree.Map) {
		from = inner
	}
	address := cmp.Or(from.Get("url"), from.Get("repo"), from.Get("package"), from.Get("command"), from.Get("path"), from)
	said := []string{address.Text}
	for _, pair := range from.Entries() {
		if pair.Value != address && pair.Key.Text != "source" {
			said = append(said, pair.Key.Text+" "+textOf(pair.Value))
		}
	}
	slices.Sort(said[1:])
	if address.Text == "" {
		said = said[1:]
	}
	s.add(Unread, at, message.New("%s: it is fetched from %s", what, message.Series(said)))
}

// dependencies adds the plugins that come with this one, unless they are audited together with it.
func (s *source) dependencies(value *tree.Node) {
	names := slices.Clone(value.Elements())
	for _, pair := range value.Entries() {
		if !pair.Value.IsBool(false) {
			names = append(names, pair.Key)
		}
	}
	for _, n := range names {
		name := cmp.Or(n.Get("name").Str(), n.Text)
		if market := n.Get("marketplace").Str(); market != "" {
			name += "@" + market
		}
		if !slices.ContainsFunc(s.marketsAt(s.origin.base), func(m market) bool { return m.names[name] }) {
			s.addListed(Ability{
				Text:   message.New("the plugin %s: it is turned on too", name),
				series: series{kind: dependentPlugins},
				item:   name,
			}, n.Span.Start)
		}
	}
}

// isBundle reports whether a path names an MCP server that is packed with its code.
func isBundle(path string) bool { return filepath.Ext(path) == ".mcpb" || filepath.Ext(path) == ".dxt" }
