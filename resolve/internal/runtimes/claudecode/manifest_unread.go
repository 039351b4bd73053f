package claudecode

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file recognizes a manifest that is written for Claude Code, but is not where Claude Code reads it.

// matchUnreadManifest accepts a plugin.json in the plugin's own folder, and near misses of the right path.
func matchUnreadManifest(s *driver.Setup, file string) (dir string, ok bool) {
	name, parent := filepath.Base(file), files.Parent(file)
	folder := filepath.Base(parent)
	switch {
	case folder == pluginFolder:
		dir, ok = files.Parent(parent), name == "manifest.json" || text.Nearest(name, []string{manifestName}) != ""
	case name != manifestName:
	case isMisspeltPluginFolder(s, parent):
		dir, ok = files.Parent(parent), true
	case folder[0] != '.':
		dir, ok = parent, mayBeForClaude(s, parent)
	}
	if !ok || manifestAt(s, dir).Path != "" {
		return "", false
	}
	root := settings.Manifest(s, file).Root
	return dir, root.Get("name").Str() != "" && root.Get("plugins") == nil
}

// isMisspeltPluginFolder reports whether a folder has almost the name of pluginFolder, and is not a plugin's own.
func isMisspeltPluginFolder(s *driver.Setup, dir string) bool {
	name := filepath.Base(dir)
	isNear := name == ".claude" || text.Nearest(name, []string{pluginFolder}) != ""
	return isNear && !plugins.HasUsualPart(s, dir) && plugins.HasUsualPart(s, files.Parent(dir))
}

// mayBeForClaude reports whether a folder with a plugin.json is a plugin, and nothing shows that another program reads that file.
func mayBeForClaude(s *driver.Setup, dir string) bool {
	declared := settings.Manifest(s, files.Child(dir, manifestName)).Root.Get("$schema").Str()
	if declared != "" && !strings.Contains(declared, "claude") || len(foreignManifests(s, dir)) > 0 {
		return false
	}
	has := func(name string) bool { return s.View.Exists(filepath.Join(dir, name)) }
	return entryOf(s, dir) != nil || !has(skill.FileName) && slices.ContainsFunc([]string{"skills", "commands", "agents", hooksPath}, has)
}

// entryOf returns the entry that offers a folder, or nil. An entry may name its own repository as a remote source.
func entryOf(s *driver.Setup, dir string) *tree.Node {
	for _, above := range markedFolders(s, dir) {
		m := marketplaceAt(s, above)
		if listed := m.byDir[dir]; listed != nil {
			return listed[0].entry
		}
		rel, _ := files.Below(above, dir)
		for _, entry := range m.Root.Get("plugins").Elements() {
			if written := entry.Get("source", "path").Str(); written != "" && path.Clean(written) == rel {
				return entry
			}
		}
	}
	return nil
}

func unreadManifestNotes(s *driver.Setup, part driver.Part) []driver.Note {
	file := settings.Manifest(s, part.Path)
	right := pluginFolder + "/" + manifestName
	move := change.Move{From: part.Path, To: filepath.Join(part.Plugin, right)}
	note := driver.Note{
		Rule: rule.ManifestIgnored, Span: plugins.OpeningBrace(file.Root), Impact: driver.Alters, Effect: message.New("not read this file"),
		Cause: message.New("a plugin's manifest has to be %s", right), Advice: message.New("Move it there."),
		Fixes: []change.Set{{Title: message.New("Move the file to %s", right), Moves: []change.Move{move}}},
	}
	entry := entryOf(s, part.Plugin)
	lost := lostKeys(s, part.Plugin, file, entry)
	if files.Parent(part.Path) != part.Plugin {
		if entry != nil && lost == nil {
			note.Impact = driver.Advice // its entry describes the plugin as well
		}
		return []driver.Note{note}
	}
	// Other runtimes do read a manifest here.
	note.Advice = message.New("Move it there, or copy it if another runtime reads this one.")
	note.Shared = files.Parent(part.Plugin)
	switch {
	case hasOtherFormat(file.Root):
		note.Impact, note.Fixes = driver.Advice, nil
		note.Advice = message.New("Its parts are not given as paths, so rewrite it before you move it there.")
		return []driver.Note{note}
	case entry == nil && !namesClaude(s, part.Plugin, file.Src):
		note.Impact = driver.Remark
	case entry == nil, entry.Get("strict").IsBool(false), lost == nil, hasForeignMarketplace(s, part.Plugin):
		note.Impact = driver.Advice
	default:
		note.Effect = message.New("not read this file, and so ignore its %s", message.And(lost))
	}
	if entry.Get("strict").IsBool(false) {
		note.Advice = message.New("Keep what matters in the marketplace's entry, or move the file there and set strict to true.")
		note.Fixes = nil
	}
	return []driver.Note{note}
}

// hasOtherFormat reports whether a manifest describes its parts in a way that Claude Code would refuse.
func hasOtherFormat(root *tree.Node) bool {
	return slices.ContainsFunc([]string{"skills", "commands", "agents"}, func(key string) bool {
		return slices.ContainsFunc(root.Get(key).Elements(), func(n *tree.Node) bool { return n.Is(tree.Map) })
	})
}

// lostKeys returns the keys of an unread manifest that would change the plugin, and that its entry does not repeat.
func lostKeys(s *driver.Setup, dir string, manifest settings.File, entry *tree.Node) (lost []string) {
	for _, field := range manifestFields {
		value, repeated := manifest.Root.Get(field.Name), entry.Get(field.Name)
		isEmpty := value.Str() == "" && len(value.Entries())+len(value.Elements()) == 0
		if !field.Strict || isEmpty || repeated != nil && repeated.Str() == value.Str() {
			continue
		}
		paths := settings.PathsIn(dir, value)
		isElsewhere := func(path string) bool { return !isFoundByDefault(s, dir, field.Name, path) }
		if field.Refers == 0 || paths == nil || slices.ContainsFunc(paths, isElsewhere) {
			lost = append(lost, field.Name)
		}
	}
	return lost
}

// isFoundByDefault reports whether a path under a key of a manifest loads without that key.
func isFoundByDefault(s *driver.Setup, dir, key, path string) bool {
	usual := files.Child(dir, key)
	switch key {
	case "skills":
		path = strings.TrimSuffix(path, string(filepath.Separator)+skill.FileName)
		return path == usual || files.Parent(path) == usual && !holdsSkills(s, path)
	case "hooks":
		return path == filepath.Join(dir, hooksPath)
	case "mcpServers":
		return path == files.Child(dir, ".mcp.json")
	default:
		return files.Within(usual, path)
	}
}

// namesClaude reports whether a plugin's manifest, hooks, README or instructions show that Claude Code is meant to load it.
func namesClaude(s *driver.Setup, dir, manifest string) bool {
	texts := []string{manifest, settings.Manifest(s, filepath.Join(dir, hooksPath)).Src}
	for _, readme := range s.View.Readmes(dir) {
		texts = append(texts, readme.Text)
	}
	texts = append(texts, s.NamesIn(dir)...)
	return slices.ContainsFunc(texts, func(written string) bool { return strings.Contains(strings.ToLower(written), "claude") })
}

// hasForeignMarketplace reports whether a plugin is also offered to a runtime that reads a manifest in the plugin's own folder.
func hasForeignMarketplace(s *driver.Setup, dir string) bool {
	return slices.ContainsFunc(markedFolders(s, dir), func(above string) bool {
		has := func(folder string) bool { return s.View.Exists(filepath.Join(above, folder, marketplaceName)) }
		return has(".github/plugin") || has(".plugin") || has(".")
	})
}
