package compare

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/schema/skill"
)

// developerFiles matches the notes, tests, evals and dot files in a plugin's top folder. An installed
// plugin does not need them, unless one of its parts is among them or refers to them.
var developerFiles = memo.Regexp(`(?i)^(readme|changelog|licen[cs]e|contributing)[^/]*$|^(\.|tests?/|evals/)`)

// versions returns the plugins whose installed copies will not get the change, because the version is the same.
func (c *comparison) versions() (all []Change) {
	earlier := indexPlugins(c.before.plugins)
	for _, is := range c.after.plugins {
		was, ok := is.among(earlier)
		if !ok || is.version == "" || was.version != is.version {
			continue
		}
		changed := c.changedForUsers(content{was.dir, was.content}, content{is.dir, is.content})
		if len(changed) == 0 {
			continue
		}
		first := max(0, slices.IndexFunc(changed, func(name string) bool { return filepath.Base(name) == skill.FileName }))
		change := Change{
			Runtime: is.runtime, Kind: Version, Noun: Plugin, ID: is.name, Path: is.path, Before: was.version, After: is.version,
			File: files.Child(is.dir, filepath.FromSlash(changed[first])), Files: len(changed),
		}
		if is.overruled != was.overruled && is.overruled != is.version {
			change.IgnoredVersion = is.overruled
		}
		all = append(all, change)
	}
	return all
}

// changedForUsers returns the changed files of a plugin that matter to an installed copy, sorted.
func (c *comparison) changedForUsers(was, is content) []string {
	all := c.changedFiles(was, is)
	changed := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		return !was.needs(c.before.View, name) && !is.needs(c.after.View, name)
	})
	if len(changed) == len(all) && slices.Contains(is.paths, is.dir) {
		return changed // No other file has changed.
	}
	named := is.named(c.after.View, func(name string) bool {
		return c.before.View.Exists(filepath.Join(was.dir, filepath.FromSlash(name)))
	})
	changed = append(changed, c.changedFiles(was.only(named), is.only(named))...)
	slices.Sort(changed)
	return slices.Compact(changed)
}

// needs reports whether a plugin has a file, and needs it even if no other file names it.
func (c content) needs(view *files.View, name string) bool {
	path := filepath.Join(c.dir, filepath.FromSlash(name))
	if !view.IsFile(path) || filepath.Base(path) == ".DS_Store" || c.isInEvals(view, path) {
		return false
	}
	isInPart := func(part string) bool { return part != c.dir && files.Within(part, path) }
	return !developerFiles().MatchString(name) || slices.ContainsFunc(c.paths, isInPart)
}

// isInEvals reports whether a file is in the evals folder of a skill. A skill or a command may also be named "evals".
func (c content) isInEvals(view *files.View, path string) bool {
	isSkill := func(dir string) bool { return view.IsFile(files.Child(dir, skill.FileName)) }
	for dir := range files.Upward(files.Parent(path)) {
		if dir == c.dir {
			break
		}
		if filepath.Base(dir) == "evals" && isSkill(files.Parent(dir)) && !isSkill(dir) {
			return true
		}
	}
	return false
}
