package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

var parts = []driver.PartReader{
	{
		Kind: driver.Manifest, Fields: manifestFields, Match: matchManifest, Notes: manifestNotes, Releases: releases,
		Paths: []string{pluginFolder + "/" + manifestName},
	},
	{
		Kind: driver.Manifest, Unread: true, Match: matchUnreadManifest, Notes: unreadManifestNotes,
	},
	{
		Kind: driver.Marketplace, Fields: marketplaceFields, Match: matchMarketplace, Notes: marketplaceNotes, Releases: releases,
		Paths: []string{pluginFolder + "/" + marketplaceName},
	},
	{
		Kind: driver.Hooks, Fields: hooksFileFields, Match: matchHooks, Notes: hooksFileNotes,
	},
	{
		Kind: driver.Subagent, Fields: subagentFields, Variables: subagentVariables, Match: matchSubagent, Amend: amendSubagentNote,
	},
	{
		Kind: driver.Command, Fields: commandFields, Variables: commandVariables, Match: matchCommand,
	},
}

// describedBy returns the folder that a file with the given name in .claude-plugin describes.
func describedBy(path, name string) (dir string, ok bool) {
	if filepath.Base(path) != name || filepath.Base(files.Parent(path)) != pluginFolder {
		return "", false
	}
	return files.Parent(files.Parent(path)), true
}

func matchManifest(_ *driver.Setup, path string) (string, bool) {
	return describedBy(path, manifestName)
}

func matchMarketplace(_ *driver.Setup, path string) (string, bool) {
	_, ok := describedBy(path, marketplaceName)
	return "", ok
}

func matchHooks(s *driver.Setup, path string) (string, bool) {
	if !strings.HasSuffix(path, ".json") {
		return "", false
	}
	return firstNaming(s, path, func(p *plugin) []string { return p.hooks })
}

func matchSubagent(s *driver.Setup, path string) (string, bool) {
	return matchMarkdown(s, path, "agents", func(p *plugin) []string { return p.agents })
}

func matchCommand(s *driver.Setup, path string) (string, bool) {
	return matchMarkdown(s, path, "commands", func(p *plugin) []string {
		return slices.DeleteFunc(slices.Clone(p.commands), func(dir string) bool { return isBundled(s, dir, path) })
	})
}

// isBundled reports whether the scan of a folder of commands stops at another file, a SKILL.md, on its way to a path.
func isBundled(s *driver.Setup, commands, path string) bool {
	for dir := range files.Upward(files.Parent(path)) {
		if !files.Within(commands, dir) {
			break
		}
		if main := files.Child(dir, skill.FileName); main != path && s.View.IsFile(main) {
			return true
		}
	}
	return false
}

// matchMarkdown looks in a folder of .claude, and at the paths of plugins.
func matchMarkdown(s *driver.Setup, path, folder string, paths func(*plugin) []string) (string, bool) {
	if !strings.HasSuffix(path, ".md") {
		return "", false
	}
	if dir, ok := firstNaming(s, path, paths); ok {
		return dir, true
	}
	if !strings.Contains(path, folder) {
		return "", false
	}
	home := driver.Under(homeDir(s), folder)
	return "", strings.Contains(filepath.ToSlash(path), "/.claude/"+folder+"/") || home != "" && files.Within(home, path)
}

// firstNaming returns the folder of the first plugin that has a file below one of its paths.
func firstNaming(s *driver.Setup, path string, paths func(*plugin) []string) (string, bool) {
	for p := range pluginsNaming(s, path) {
		if slices.ContainsFunc(paths(p), func(named string) bool { return files.Within(named, path) }) {
			return p.dir, true
		}
	}
	return "", false
}
