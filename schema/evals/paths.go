package evals

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/tree"
	"skillsp/schema/skill"
)

// Folder is the name of the folder that contains the evals files of a skill, a plugin or a collection.
const Folder = "evals"

// maxDepth is how many levels of folders below it are searched for cases.
const maxDepth = 4

// Paths returns the JSON files in a skill's evals folder, of any shape, sorted by name.
func Paths(view *files.View, skillDir string) []string {
	// Most skills have no such folder, and the listing of the skill's folder is already cached.
	if !has(view, skillDir, Folder) {
		return nil
	}
	dir := files.Child(skillDir, Folder)
	entries, _ := view.List(dir)
	var paths []string
	for _, e := range entries {
		if e.Kind == files.Regular && isEvalsFile(e.Name) {
			paths = append(paths, files.Child(dir, e.Name))
		}
	}
	return paths
}

// SkillDir returns the folder of the skill that one of Paths would belong to, by its path alone.
func SkillDir(path string) (string, bool) {
	dir := files.Parent(path)
	return files.Parent(dir), filepath.Base(dir) == Folder && isEvalsFile(filepath.Base(path))
}

func isEvalsFile(name string) bool {
	return name[0] != '.' && strings.EqualFold(filepath.Ext(name), ".json")
}

func has(view *files.View, dir, name string) bool {
	entries, _ := view.List(dir)
	_, ok := files.Find(entries, name)
	return ok
}

// File is a file that may have requests.
type File struct {
	Path  string
	Group string // the name of its folder, if that is inside the evals folder
}

// IsJSON reports whether Of can read the file.
func (f File) IsJSON() bool { return isEvalsFile(filepath.Base(f.Path)) }

// MayBeData reports whether neither the file's place nor its name says that it has requests.
func (f File) MayBeData() bool {
	return f.Group != "" && !namesRequests().MatchString(filepath.Base(f.Path))
}

var namesRequests = memo.Regexp(`(?i)evals?\b|trigger|queries|scenario|promptfoo`)

// Contents is what a skill, a plugin or a collection has.
type Contents struct {
	Files []File
	Cases []string // their folders
}

// In returns the evals in a folder and in its evals folder. It reads no file but a plugin's manifest.
func In(view *files.View, dir string) (c Contents) {
	c.addNamed(view, dir)
	if tests := files.Child(dir, testsFolder); has(view, dir, testsFolder) && !has(view, tests, skill.FileName) {
		c.addNamed(view, tests)
	}
	for _, folder := range folders(view, dir) {
		c.search(view, folder, 0)
	}
	return c
}

// addNamed adds the files of a folder whose names say that they have requests.
func (c *Contents) addNamed(view *files.View, dir string) {
	names := []string{guideFile}
	if !has(view, dir, guideFile) {
		names = []string{"train_queries.json", "validation_queries.json"} // the Agent Skills guide splits its file into these
	}
	for _, name := range append(names, "evals.json", "trigger_evals.json", "trigger-evals.json") {
		if has(view, dir, name) {
			c.Files = append(c.Files, File{Path: files.Child(dir, name)})
		}
	}
}

const (
	testsFolder    = "tests"
	guideFile      = "eval_queries.json"
	manifestFolder = ".claude-plugin"
)

// folders returns the evals folder, and the one that a plugin's manifest names in its place.
func folders(view *files.View, dir string) (all []string) {
	if has(view, dir, Folder) {
		all = append(all, files.Child(dir, Folder))
	}
	if !has(view, dir, manifestFolder) {
		return all
	}
	type named string
	name := string(files.Summary(view, filepath.Join(dir, manifestFolder, "plugin.json"), files.Any, func(file *files.File) named {
		return named(strings.Clone(tree.ParseJSON(file.Text).Root.Get("experimental", "evals").Str()))
	}))
	if folder := filepath.Join(dir, name); filepath.IsLocal(name) && folder != dir && !slices.Contains(all, folder) {
		all = append(all, folder)
	}
	return all
}

// isSearched reports whether a folder below an evals folder may have tests, and not their inputs or results.
func isSearched(name string) bool {
	return name[0] != '.' && !slices.Contains([]string{"node_modules", "results", "mocks", "files", "fixtures", Folder}, name)
}

func (c *Contents) search(view *files.View, dir string, depth int) {
	switch {
	case has(view, dir, skill.FileName), has(view, dir, manifestFolder):
		return // a skill or a plugin, which may be called "evals"
	case depth > 0 && (has(view, dir, promptFile) || has(view, dir, caseFile)):
		c.Cases = append(c.Cases, dir)
		return
	}
	entries, _ := view.List(dir)
	for _, e := range entries {
		path := files.Child(dir, e.Name)
		isData := e.Name[0] != '.' && slices.Contains([]string{".json", ".jsonl", ".yaml", ".yml", ".csv"}, strings.ToLower(filepath.Ext(e.Name)))
		switch {
		case e.Kind == files.Folder && !e.Link && depth < maxDepth && isSearched(e.Name):
			c.search(view, path, depth+1)
		case e.Kind == files.Regular && isData && depth == 0:
			c.Files = append(c.Files, File{Path: path})
		case e.Kind == files.Regular && isData && depth == 1:
			c.Files = append(c.Files, File{path, filepath.Base(dir)})
		}
	}
}

// Holder returns the folder for which In has a file, or the case that the file is a part of.
func Holder(view *files.View, path string) (string, bool) {
	parent, name := files.Parent(path), filepath.Base(path)
	caseDir := ""
	switch {
	case name == promptFile, name == caseFile:
		caseDir = parent
	case filepath.Base(parent) == gradersFolder:
		caseDir = files.Parent(parent)
	case !isEvalsFile(name):
		return "", false
	}
	holds := func(dir string) bool {
		c := In(view, dir)
		return slices.Contains(c.Cases, caseDir) || slices.ContainsFunc(c.Files, func(f File) bool { return f.Path == path })
	}
	isAbove := func(folder string) bool { return files.Within(folder, path) }
	levels := 0
	for dir := range files.Upward(parent) {
		if slices.ContainsFunc(folders(view, dir), isAbove) && holds(dir) {
			return dir, true
		}
		if levels++; levels > maxDepth+3 || has(view, dir, ".git") {
			break
		}
	}
	if filepath.Base(parent) == testsFolder && !has(view, parent, skill.FileName) && holds(files.Parent(parent)) {
		return files.Parent(parent), true
	}
	// This comes last, because a file in an evals folder may have the name of one that is next to a skill.
	return parent, holds(parent)
}
