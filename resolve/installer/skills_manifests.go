package installer

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/tree"
)

// This file reads the JSON files that change the search of skills add.

const lockFile = "skills-lock.json"

// readJSON returns nil for a file that JSON.parse refuses, such as one with a comment or a byte-order mark.
func readJSON(v *files.View, path string) *tree.Node {
	if !v.IsFile(path) {
		return nil
	}
	src := v.Read(path).Text
	if !json.Valid([]byte(src)) {
		return nil
	}
	return tree.ParseLargeJSON(src).Root
}

// pluginFolders returns the folders of skills that the marketplace and the manifest in dir lead to.
func pluginFolders(v *files.View, dir string) (folders []string) {
	add := func(plugin string, listed *tree.Node) {
		if !files.Within(dir, plugin) {
			return
		}
		for _, path := range listed.Elements() {
			parent := files.Parent(filepath.Join(plugin, path.Str()))
			if isRelative(path) && files.Within(dir, parent) {
				folders = append(folders, parent)
			}
		}
		folders = append(folders, files.Child(plugin, "skills"))
	}
	marketplace := readJSON(v, filepath.Join(dir, ".claude-plugin", "marketplace.json"))
	if root := marketplace.Get("metadata", "pluginRoot"); root == nil || isRelative(root) {
		for _, entry := range marketplace.Get("plugins").Elements() {
			if source := entry.Get("source"); source == nil || isRelative(source) {
				add(filepath.Join(dir, root.Str(), source.Str()), entry.Get("skills"))
			}
		}
	}
	add(dir, readJSON(v, filepath.Join(dir, ".claude-plugin", "plugin.json")).Get("skills"))
	return folders
}

func isRelative(path *tree.Node) bool { return strings.HasPrefix(path.Str(), "./") }

// lockedNames returns the lockKey of each skill that the repository has installed for itself.
func lockedNames(v *files.View, root string) (names []string) {
	lock := readJSON(v, files.Child(root, lockFile))
	if !lock.Get("version").Is(tree.Number) {
		return nil
	}
	for _, pair := range lock.Get("skills").Entries() {
		names = append(names, lockKey(pair.Key.Text))
	}
	return names
}

var blanksAndUnderscores = memo.Regexp(`[\s_]+`)

func lockKey(name string) string {
	return blanksAndUnderscores().ReplaceAllString(strings.ToLower(name), "-")
}

func (s *skillsSearch) isLocked(dir, name string) bool {
	isListed := slices.Contains(s.locked, lockKey(name)) || slices.Contains(s.locked, lockKey(filepath.Base(dir)))
	return isListed && slices.ContainsFunc(agentFolders, func(folder string) bool { return files.Within(filepath.Join(s.Root, folder), dir) })
}
