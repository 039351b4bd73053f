package claudecode

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/schema/skill"
)

// pluginIndex has the plugins of one folder by the paths that they load. An index
// is needed because thousands of a marketplace's entries may share its root.
type pluginIndex struct {
	dir     string
	plugins []*plugin
	skills  map[string]*plugin   // the first that loads, else the first
	parts   map[string][]*plugin // all, by a path of any kind

	namedFiles map[string]*driver.Exclusion
}

// folderCache has what is known about the folders of one setup. It does not grow with the folders that have no plugin.
type folderCache struct {
	indexes memo.Table[string, *pluginIndex]
	marked  memo.Recent[[]string]
	above   memo.Recent[[]*pluginIndex]
}

type folderCacheKey struct{}

func folderCacheOf(s *driver.Setup) *folderCache {
	return memo.Of(&s.Derived, folderCacheKey{}, func() *folderCache { return new(folderCache) })
}

// pluginsIn returns the plugins whose folder this is. They need not be installed.
func pluginsIn(s *driver.Setup, dir string) []*plugin {
	if index := indexAt(s, dir); index != nil {
		return index.plugins
	}
	return nil
}

// indexAt returns the index of the plugins whose folder this is, or nil if there are none.
func indexAt(s *driver.Setup, dir string) *pluginIndex {
	marked := markedFolders(s, dir)
	mayDescribe := func(above string) bool { return above == dir || marketplaceAt(s, above).byDir[dir] != nil }
	if !slices.ContainsFunc(marked, mayDescribe) {
		return nil
	}
	return folderCacheOf(s).indexes.Get(dir, func(string) *pluginIndex {
		index := &pluginIndex{dir: dir}
		for _, above := range marked {
			index.plugins = append(index.plugins, marketplaceAt(s, above).byDir[dir]...)
		}
		if len(index.plugins) == 0 {
			p := standalonePlugin(s, dir)
			if p == nil {
				return nil
			}
			index.plugins = []*plugin{inUnreadMarketplace(s, p, marked)}
		}
		index.excludeUnusedCopy(s)
		index.fill()
		return index
	})
}

func (index *pluginIndex) fill() {
	index.skills, index.parts = map[string]*plugin{}, map[string][]*plugin{}
	index.namedFiles = map[string]*driver.Exclusion{}
	manifest := index.plugins[0].manifest
	index.addNamedFiles(manifest.Path, manifest.Root.Get("skills"))
	for _, p := range index.plugins {
		index.addNamedFiles(p.market.Path, p.entry.Get("skills"))
		for _, path := range p.skills {
			first := index.skills[path]
			if first == nil || first.exclusion != nil && p.exclusion == nil {
				index.skills[path] = p
			}
		}
		for _, path := range slices.Concat(p.skills, p.commands, p.agents, p.hooks) {
			index.parts[path] = append(index.parts[path], p)
		}
	}
}

// markedFolders returns the folders at and above dir that contain a pluginFolder, the innermost first.
func markedFolders(s *driver.Setup, dir string) []string {
	if dir == "" || dir == s.Host.Home {
		return nil
	}
	return folderCacheOf(s).marked.Get(dir, func(string) []string {
		outer := markedFolders(s, folders.Outer(s.Machine, dir))
		if s.View.IsFolder(files.Child(dir, pluginFolder)) {
			return append([]string{dir}, outer...)
		}
		return outer
	})
}

// indexesAbove returns the indexes of the plugin folders that contain a file, the innermost first.
func indexesAbove(s *driver.Setup, path string) []*pluginIndex {
	dir := files.Parent(path)
	return folderCacheOf(s).above.Get(dir, func(string) (indexes []*pluginIndex) {
		if markedFolders(s, dir) == nil {
			return nil
		}
		if folders.Outer(s.Machine, dir) != "" {
			indexes = indexesAbove(s, dir)
		}
		if index := indexAt(s, dir); index != nil {
			return append([]*pluginIndex{index}, indexes...)
		}
		return indexes
	})
}

// offeredFrom returns the folder of the outermost marketplace that lists the innermost plugin around a file, or "".
func offeredFrom(s *driver.Setup, path string) (dir string) {
	indexes := indexesAbove(s, path)
	if len(indexes) == 0 {
		return ""
	}
	for _, p := range indexes[0].plugins {
		if p.entry != nil {
			dir, _ = describedBy(p.market.Path, marketplaceName)
		}
	}
	return dir
}

// pluginsContaining returns the plugins that load a path or a folder above it, the innermost
// first. For any other file, such as a README, it returns all plugins whose folders contain it.
func pluginsContaining(s *driver.Setup, path string) []*plugin {
	plugins := slices.Collect(pluginsNaming(s, path))
	if len(plugins) == 0 {
		for _, index := range indexesAbove(s, path) {
			plugins = append(plugins, index.plugins...)
		}
	}
	return plugins
}

// pluginsNaming yields the plugins that load a path or a folder above it, each once.
func pluginsNaming(s *driver.Setup, path string) iter.Seq[*plugin] {
	return func(yield func(*plugin) bool) {
		seen := map[*plugin]bool{}
		for _, index := range indexesAbove(s, path) {
			for at := range files.Upward(path) {
				for _, p := range index.parts[at] {
					if !seen[p] && !yield(p) {
						return
					}
					seen[p] = true
				}
			}
		}
	}
}

// pluginOf returns the innermost source that contains a skill, in a plugin that need not be installed.
func pluginOf(s *driver.Setup, path string) *driver.Source {
	indexes := indexesAbove(s, path)
	if len(indexes) == 0 {
		return nil
	}
	var hiding *driver.Source // its own SKILL.md ends the scan, one folder above the skill
	for dir := range folders.Above(s.Machine, path) {
		for _, index := range indexes {
			p := index.skills[dir]
			if p == nil {
				continue
			}
			src := p.skillSource(s, dir)
			if src.Shape != oneSkill || dir == files.Parent(path) {
				return &src
			}
			isOneSkillPlugin := dir == p.dir && namesNoSkills(dir, p.manifest.Root, p.entry)
			if dir != files.Parent(files.Parent(path)) || isOneSkillPlugin {
				continue
			}
			// A folder with another name may well be meant as one skill, with an example in it.
			if dir != p.dir && strings.HasSuffix(dir, "skills") {
				src.Shape = oneOrManySkills
				return &src
			}
			hiding = &src
		}
	}
	return cmp.Or(indexes[0].leftOut(s, path), hiding)
}

// leftOut returns the source of a skill that clearly belongs to the plugin, but that a list of skills misses.
func (index *pluginIndex) leftOut(s *driver.Setup, path string) *driver.Source {
	p := index.plugins[0]
	dir := files.Parent(path)
	exclusion := index.namedFiles[path]
	list, ok := p.entry.Pair("skills")
	if exclusion == nil && ok && files.Parent(dir) == files.Child(index.dir, "skills") {
		by := driver.Place{Path: p.market.Path, Span: list.Key.Span, Label: message.Verbatim(marketplaceName)}
		exclusion = &driver.Exclusion{Verb: message.New("leaves it out: no entry lists it"), By: by, Reported: true}
	}
	if p.manifest.Path != "" && files.Parent(dir) == filepath.Join(index.dir, pluginFolder, "skills") {
		by := driver.Place{Path: p.manifest.Path, Label: message.Verbatim(manifestName)}
		exclusion = &driver.Exclusion{Verb: message.New("has no skills inside %s", pluginFolder), By: by, Reported: true}
	}
	if exclusion == nil || !s.View.IsFile(files.Child(dir, skill.FileName)) {
		return nil
	}
	return &driver.Source{Dir: dir, Layer: driver.PluginLayer, Shape: oneSkill, Exclusion: exclusion, Plugin: index.dir}
}

// addNamedFiles records each SKILL.md that a list of skills names instead of its folder.
func (index *pluginIndex) addNamedFiles(file string, list *tree.Node) {
	for _, n := range oneOrMore(list) {
		if path := filepath.Join(index.dir, n.Str()); filepath.Base(path) == skill.FileName {
			by := driver.Place{Path: file, Span: n.Span, Label: message.Verbatim(filepath.Base(file))}
			index.namedFiles[path] = &driver.Exclusion{Verb: message.New("names this file, not its folder"), By: by, Reported: true}
		}
	}
}
