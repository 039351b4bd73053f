package installed

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/group"
	"skillsp/internal/parallel"
	"skillsp/resolve"
	"skillsp/schema/origin"
	"skillsp/schema/skill"
)

// Copies is a skill that is installed in more than one place.
type Copies struct {
	Name      string
	Skills    []*Skill
	Differing []string           // the files that are not the same in all copies, by their paths in the skill
	PaidTwice []*resolve.Runtime // those that list more than one copy
}

// copiesOf takes skills that are sorted by name.
func copiesOf(view *files.View, skills []*Skill) (all []Copies) {
	skills = slices.DeleteFunc(slices.Clone(skills), func(s *Skill) bool { return s.isCommand || !filepath.IsAbs(s.Path) })
	for _, same := range group.Adjacent(skills, func(a, b *Skill) bool { return a.Name == b.Name }) {
		if len(same) > 1 {
			all = append(all, Copies{Name: same[0].Name, Skills: same, PaidTwice: listingSeveral(same)})
		}
	}
	parallel.Each(len(all), func(i int) { all[i].Differing = differing(view, all[i].Skills) })
	slices.SortStableFunc(all, func(a, b Copies) int {
		return cmp.Or(min(len(b.Differing), 1)-min(len(a.Differing), 1), len(b.PaidTwice)-len(a.PaidTwice))
	})
	return all
}

func listingSeveral(copies []*Skill) (runtimes []*resolve.Runtime) {
	listed := map[*resolve.Runtime]int{}
	for _, s := range copies {
		for _, r := range s.runtimesWith(resolve.Listed) {
			listed[r]++
			if listed[r] == 2 {
				runtimes = append(runtimes, r)
			}
		}
	}
	return runtimes
}

func differing(view *files.View, copies []*Skill) []string {
	found := map[string]bool{}
	first := contentOf(view, copies[0])
	for _, s := range copies[1:] {
		other := contentOf(view, s)
		for _, name := range slices.Concat(slices.Collect(maps.Keys(first)), slices.Collect(maps.Keys(other))) {
			if first[name] != other[name] {
				found[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// leftovers are what an installer or a run of the skill adds to its folder.
var leftovers = []string{".git", "node_modules", "__pycache__", ".venv", ".DS_Store", origin.RecordFolder}

// contentOf returns a digest of each of a skill's files.
func contentOf(view *files.View, s *Skill) map[string]string {
	if s.files == s.Path {
		return map[string]string{skill.FileName: digestOf(view, s.Path)}
	}
	content := map[string]string{}
	files.Walker{
		View: view,
		Way: func(dir string) files.Way {
			if slices.Contains(leftovers, filepath.Base(dir)) {
				return files.Never
			}
			return files.Always
		},
		Visit: func(dir string, entries []files.Entry, _ error) {
			for _, e := range entries {
				if path := files.Child(dir, e.Name); e.Kind == files.Regular && !slices.Contains(leftovers, e.Name) {
					name, _ := files.Below(s.files, path)
					content[name] = digestOf(view, path)
				}
			}
		},
	}.Walk(s.files)
	return content
}

// digestOf ignores the line endings of Markdown. A file that cannot be read equals no other.
func digestOf(view *files.View, path string) string {
	if skill.IsMarkdown(path) {
		if file := view.Scratch(path).Read(path); file.Err == nil {
			digest := sha256.Sum256([]byte(strings.ReplaceAll(file.Text, "\r\n", "\n")))
			return string(digest[:])
		}
	}
	digest, err := view.Digest(path)
	if err != nil {
		return path
	}
	return string(digest)
}

// Removable returns one of identical copies that the user can remove without a loss to any runtime, or nil.
func (c Copies) Removable() (removable *Skill) {
	if len(c.Differing) > 0 {
		return nil
	}
	for _, s := range c.Skills {
		if s.Plugin.Name == "" && (removable == nil || len(s.Uses) < len(removable.Uses)) && c.canRemove(s) {
			removable = s
		}
	}
	return removable
}

// canRemove reports whether each runtime that uses a copy also finds another. A copy in
// a project does not replace one that serves all projects, or the other way round.
func (c Copies) canRemove(removable *Skill) bool {
	var served []*resolve.Runtime
	for _, s := range c.Skills {
		if s != removable && s.inProject == removable.inProject {
			served = append(served, s.runtimesWith(resolve.Listed, resolve.Shadowed)...)
		}
	}
	isLost := func(r *resolve.Runtime) bool { return !slices.Contains(served, r) }
	return len(served) > 0 && !slices.ContainsFunc(removable.UsedBy(), isLost)
}
