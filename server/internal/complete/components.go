package complete

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/xref"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// This file proposes the paths in a manifest or a marketplace.

// completeComponent proposes what a key may name, in the folder that is typed so far. The folders that
// hold what it wants come first.
func (p partCursor) completeComponent(c tree.Cursor, base string, wanted schema.Referent) (all []Proposal) {
	typed := text.Span{Start: c.Word.Start, End: max(c.Word.Start, p.offset)}.In(p.src)
	dir := "./" + strings.TrimPrefix(typed[:strings.LastIndex(typed, "/")+1], "./")
	var paths []string
	switch {
	case wanted&schema.WithPlugin != 0:
		paths = p.unlistedFirst(c, base, p.pluginFolders(base, dir, maxPluginDepth))
	case wanted&schema.WithSkills != 0:
		paths = p.skillFolders(base, dir)
	}
	for _, e := range p.entriesIn(base, dir) {
		ending := filepath.Ext(e.Name)
		switch {
		case e.Kind == files.Folder && wanted&schema.Folders == 0:
			paths = append(paths, dir+e.Name+"/")
		case e.Kind == files.Folder, ending == ".md" && wanted&schema.MarkdownFiles != 0, ending == ".json" && wanted&schema.JSONFiles != 0:
			paths = append(paths, dir+e.Name)
		}
	}
	for _, path := range paths {
		if !slices.Contains(c.Siblings, path) {
			all = append(all, word(c.Word, FileKind, path))
		}
	}
	return all
}

// maxPluginDepth is enough for plugins/CATEGORY/NAME.
const maxPluginDepth = 3

// pluginFolders returns the plugins at and below dir. Like dir, each is a path from base that starts with "./".
func (p partCursor) pluginFolders(base, dir string, depth int) (found []string) {
	entries := p.entriesIn(base, dir)
	self := []string{dir}
	if dir != "./" {
		self[0] = strings.TrimSuffix(dir, "/")
	}
	hasManifest := func(r *resolve.Runtime) bool {
		manifest := r.Package().Manifest
		return manifest != "" && p.snapshot.View.Exists(filepath.Join(base, filepath.FromSlash(dir+manifest)))
	}
	if len(entries) > 0 && slices.ContainsFunc(resolve.Runtimes(), hasManifest) {
		found = self
		if dir != "./" { // a marketplace that is a plugin may contain others
			return found
		}
	}
	if _, isSkill := files.Find(entries, skill.FileName); isSkill {
		return found
	}
	hasParts := false
	for _, e := range entries {
		hasParts = hasParts || e.Kind == files.Folder && slices.Contains([]string{"skills", "commands", "agents"}, e.Name)
		if e.Kind == files.Folder && !isHidden(e) && depth > 0 {
			found = append(found, p.pluginFolders(base, dir+e.Name+"/", depth-1)...)
		}
	}
	if found == nil && hasParts { // a plugin needs no manifest
		return self
	}
	return found
}

// unlistedFirst moves the plugins to the end that the marketplace has an entry for.
func (p partCursor) unlistedFirst(c tree.Cursor, base string, plugins []string) []string {
	isListed := map[string]bool{}
	for _, path := range xref.MarketplacePaths(p.snapshot, p.Path, c.Maps[0]) {
		isListed[path.To] = isListed[path.To] || !path.Span.Touches(p.offset)
	}
	var listed, unlisted []string
	for _, plugin := range plugins {
		if isListed[filepath.Join(base, filepath.FromSlash(plugin))] {
			listed = append(listed, plugin)
		} else {
			unlisted = append(unlisted, plugin)
		}
	}
	return append(unlisted, listed...)
}

// skillFolders returns the folders in dir that have a skill in or below them, except hidden ones.
func (p partCursor) skillFolders(base, dir string) (found []string) {
	parent := filepath.Join(base, filepath.FromSlash(dir))
	if !files.Within(base, parent) {
		return nil
	}
	for _, path := range p.snapshot.Around(p.Path).SkillPaths() {
		rel, inside := files.Below(parent, path)
		if name, _, inFolder := strings.Cut(rel, "/"); inside && inFolder && !strings.HasPrefix(name, ".") {
			found = append(found, dir+name)
		}
	}
	return slices.Compact(found)
}

// entriesIn lists a folder within base, without what is never a plugin's own. Hidden names come last.
func (p partCursor) entriesIn(base, rel string) []files.Entry {
	dir := filepath.Join(base, filepath.FromSlash(rel))
	if !files.Within(base, dir) {
		return nil
	}
	entries, _ := p.snapshot.View.List(dir)
	var plain, hidden []files.Entry
	for _, e := range entries {
		switch {
		case e.Name == ".git" || e.Name == "node_modules" || e.Name == "__pycache__":
		case isHidden(e):
			hidden = append(hidden, e)
		default:
			plain = append(plain, e)
		}
	}
	return append(plain, hidden...)
}

func isHidden(e files.Entry) bool { return strings.HasPrefix(e.Name, ".") }
