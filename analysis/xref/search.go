package xref

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/parallel"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// File is a file that a search may read.
type File struct {
	Path  string
	Skill string // for a page, the file of its skill

	side sideFile
}

// Page returns the page of a file that is one.
func (f File) Page(snapshot *workspace.Snapshot) Page {
	owner, _ := snapshot.Skill(f.Skill)
	return PageOf(snapshot, owner, f.Path)
}

// Files are the files that a search goes over. The caller must not change them.
type Files struct {
	// Pages are those of the workspace, and those of the skill in which the search starts. A file with several
	// paths comes once, by its real one if that is here.
	Pages []File
	// Others are the other checked files, the prompts and the side files, without those that are pages too.
	Others []File

	sides []File
}

// FilesAround returns the files for a search that starts at a path. It reads none of them.
func FilesAround(snapshot *workspace.Snapshot, path string) Files {
	type key struct{ dirs, outsider string }
	scope := snapshot.Around(path)
	outsider, ok := snapshot.OwnerPath(path)
	if _, inScope := slices.BinarySearch(scope.Subjects(), outsider); inScope || !ok {
		outsider = ""
	}
	return memo.Of(&snapshot.Derived, key{strings.Join(scope.Dirs, "\x00"), outsider}, func() Files {
		skills := scope.SkillPaths()
		if outsider != "" {
			skills = append(skills, outsider)
		}
		found := Files{Pages: pagesOf(snapshot, skills), sides: sideFilesIn(scope)}
		found.Others = found.othersIn(scope)
		return found
	})
}

func pagesOf(snapshot *workspace.Snapshot, skills []string) (pages []File) {
	place := map[string]int{}
	add := func(page File) {
		resolved := snapshot.View.Real(page.Path)
		if i, seen := place[resolved]; !seen {
			place[resolved] = len(pages)
			pages = append(pages, page)
		} else if page.Path == resolved {
			pages[i] = page
		}
	}
	for _, path := range skills {
		add(File{Path: path, Skill: path})
		for _, rel := range bundledBy(snapshot, path) {
			if skill.IsMarkdown(rel) {
				add(File{Path: filepath.Join(files.Parent(path), filepath.FromSlash(rel)), Skill: path})
			}
		}
	}
	return pages
}

// bundledBy lists the files of a skill. A SKILL.md is never flat, so it need not be judged for that.
func bundledBy(snapshot *workspace.Snapshot, path string) []string {
	judged := &resolve.Judged{Path: path, Dir: files.Parent(path), View: snapshot.View}
	if filepath.Base(path) != skill.FileName {
		judged, _ = snapshot.Judged(path)
	}
	return paths.Bundled(&resolve.Skill{Judged: judged})
}

func (f Files) othersIn(scope workspace.Scope) (others []File) {
	seen := map[string]bool{}
	for _, page := range f.Pages {
		seen[scope.View.Real(page.Path)] = true
	}
	all := append(scope.Subjects(), scope.Prompts()...)
	for _, side := range f.sides {
		all = append(all, side.Path)
	}
	for _, path := range all {
		if resolved := scope.View.Real(path); !seen[resolved] {
			seen[resolved] = true
			others = append(others, File{Path: path})
		}
	}
	return others
}

// Gather calls find for each file that passes a filter, in parallel, and joins the results in the order of the
// files. Each call gets a snapshot of its own, which drops the file's text and parse afterwards. If ctx ends, the
// remaining files are left out.
func Gather[T any](
	ctx context.Context, snapshot *workspace.Snapshot, all []File, wanted func(File) bool,
	find func(*workspace.Snapshot, File) []T,
) []T {
	found := make([][]T, len(all))
	parallel.Each(len(all), func(i int) {
		file := all[i]
		if ctx.Err() != nil || !wanted(file) {
			return
		}
		own := file.Path
		if file.Skill != "" {
			own = files.Parent(file.Skill)
		}
		found[i] = find(snapshot.Scratch(own), file)
	})
	return slices.Concat(found...)
}
