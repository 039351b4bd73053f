package compare

import (
	"path/filepath"
	"regexp"
	"slices"

	"skillsp/internal/base/files"
	"skillsp/internal/skill"
)

// forPeople matches what lies in a plugin and has no bearing on an installed
// copy: notes at its top, tests, and dot files other than manifests and servers.
var (
	forPeople  = regexp.MustCompile(`(?i)^(readme|changelog|licen[cs]e|contributing)[^/]*$|^(\.|tests?/)|(^|/)(evals/|\.DS_Store$)`)
	forRuntime = regexp.MustCompile(`^(\.claude-plugin/plugin|\.mcp|\.lsp)\.json$|^\.[^/]+/(skills|commands|agents)/`)
)

// versions returns the plugins whose installed copies will miss the change.
func (c *comparison) versions() (all []Change) {
	earlier := indexPlugins(c.before.plugins)
	for _, is := range c.after.plugins {
		was, ok := is.among(earlier)
		if !ok || is.version == "" || was.version != is.version {
			continue
		}
		changed := slices.DeleteFunc(c.changedFiles(content{was.dir, was.content}, content{is.dir, is.content}), func(name string) bool {
			return forPeople.MatchString(name) && !forRuntime.MatchString(name)
		})
		if len(changed) == 0 {
			continue
		}
		first := max(0, slices.IndexFunc(changed, func(name string) bool { return filepath.Base(name) == skill.FileName }))
		change := Change{
			Runtime: is.runtime, Kind: Version, Noun: Plugin, ID: is.name, Path: is.path, Before: was.version, After: is.version,
			File: files.Child(is.dir, filepath.FromSlash(changed[first])), Files: len(changed),
		}
		if is.overruled != was.overruled && is.overruled != is.version {
			change.Overruled = is.overruled
		}
		all = append(all, change)
	}
	return all
}
