package audit

import (
	"cmp"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/schema"
)

// Auditor reads the skills and plugins in one folder. It is safe for concurrent use.
type Auditor struct {
	view      *files.View
	root      string
	bounds    []string // the real folders that may be read, so that a stranger's link cannot expose the reviewer's own files
	isArchive bool

	markets  memo.Table[string, []market]
	declared memo.Table[string, []submodule]
}

// New returns an auditor that stays within a folder and its repository.
func New(view *files.View, dir string) *Auditor {
	return &Auditor{view: view, root: dir, bounds: []string{view.Real(dir), view.Real(cmp.Or(view.GitRoot(dir), dir))}}
}

// Abilities returns the abilities of a skill file with all that it bundles, of a
// command, or of a plugin's folder without its skills, in the order of a report.
func (a *Auditor) Abilities(path string) []Ability {
	if a.view.IsFolder(path) {
		r := a.readerOf(path)
		r.plugin()
		return r.result()
	}
	r := a.readerOf(files.Parent(path))
	r.skill(path)
	return r.result()
}

// SubagentAbilities returns the abilities of a subagent outside any plugin.
func (a *Auditor) SubagentAbilities(path string) []Ability {
	r := a.readerOf(files.Parent(path))
	r.file(path, schema.Subagents)
	return r.result()
}

func (a *Auditor) readerOf(dir string) *reader {
	r := &reader{
		Auditor: a, dir: dir, reach: a.bounds, origin: origin{base: dir},
		visited: map[visit]bool{}, understood: map[string]bool{}, order: map[string]int{},
	}
	if !a.isArchive { // people install a skill by linking to it
		r.reach = append(slices.Clip(a.bounds), a.view.Real(dir))
	}
	return r
}

func within(bounds []string, path string) bool {
	return slices.ContainsFunc(bounds, func(bound string) bool { return files.Within(bound, path) })
}

// inherited returns what a folder declares, and then what those above it do, as far as the audit reaches.
func inherited[T any](a *Auditor, known *memo.Table[string, []T], dir string, declared func(dir string) []T) []T {
	return known.Get(dir, func(string) (all []T) {
		inside := within(a.bounds, a.view.Real(dir))
		if inside {
			all = declared(dir)
		}
		if parent := files.Parent(dir); parent != dir && (inside || files.Within(a.root, dir)) {
			all = append(all, inherited(a, known, parent, declared)...)
		}
		return all
	})
}
