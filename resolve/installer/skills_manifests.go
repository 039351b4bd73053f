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

const (
	lockFile     = "skills-lock.json"
	pluginFolder = ".claude-plugin"
)

// readJSON returns nil for a file that JSON.parse refuses, such as one with a comment or a byte-order mark.
func (s *search) readJSON(path ...string) *tree.Node {
	file := filepath.Join(path...)
	if !s.has(file) {
		return nil
	}
	src := s.view.Read(file).Text
	if !json.Valid([]byte(src)) {
		return nil
	}
	return tree.ParseLargeJSON(src).Root
}

// pluginFolders returns the folders of skills that the marketplace and the manifest lead to.
// The program stops reading a file at a value of the wrong type.
func (s *search) pluginFolders() (folders []string) {
	add := func(plugin string, listed *tree.Node) (ok bool) {
		if !files.Within(s.Dir, plugin) {
			return true
		}
		for _, path := range listed.Elements() {
			if !path.Is(tree.String) {
				return false
			}
			if parent := files.Parent(filepath.Join(plugin, path.Text)); isRelative(path) && files.Within(s.Dir, parent) {
				folders = append(folders, parent)
			}
		}
		folders = append(folders, files.Child(plugin, "skills"))
		return true
	}
	marketplace := s.readJSON(s.Dir, pluginFolder, "marketplace.json")
	root := marketplace.Get("metadata", "pluginRoot")
	for _, entry := range marketplace.Get("plugins").Elements() {
		source := entry.Get("source")
		if root != nil && !isRelative(root) || source != nil && !isRelative(source) {
			continue
		}
		if entry.Is(tree.Null) || !add(filepath.Join(s.Dir, root.Str(), source.Str()), entry.Get("skills")) {
			break
		}
	}
	add(s.Dir, s.readJSON(s.Dir, pluginFolder, "plugin.json").Get("skills"))
	return folders
}

func isRelative(path *tree.Node) bool { return strings.HasPrefix(path.Str(), "./") }

// lockedNames returns the lockKey of each skill that the repository has installed for itself.
func (s *search) lockedNames() (names []string) {
	lock := s.readJSON(s.Root, lockFile)
	if version := lock.Get("version"); !version.Is(tree.Number) || version.Text == "0" {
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
