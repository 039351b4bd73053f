package workspace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/resolve"
)

// Mentioned returns the skill that an ID means within a skill, or nil: the
// copy that wins in a runtime that judges it. Skills that are not installed
// anywhere know each other too, the nearest first.
func (s *Snapshot) Mentioned(from *resolve.Skill, id string) *resolve.Verdict {
	if found := s.inPlugin(from.Path, id); found != nil {
		return found
	}
	if !isInstalled(from) {
		for _, v := range from.Verdicts {
			if v.ID == id {
				return v
			}
		}
		if found := nearest(from.Path, slices.DeleteFunc(s.uninstalledAround(from.Path).named(id), (*resolve.Verdict).Installed)); found != nil {
			return found
		}
	}
	for _, v := range from.Verdicts {
		if found := v.Neighbour(id); found != nil {
			return found
		}
	}
	return nil
}

// MentionedIn returns the skill that an ID means in instructions or a command,
// or nil. Within a plugin, its skills can also be named without its prefix.
func (s *Snapshot) MentionedIn(path string, prompt resolve.Prompt, id string) *resolve.Verdict {
	if found := s.inPlugin(path, id); found != nil {
		return found
	}
	installed := prompt.Winner(id)
	if installed != nil && s.Around(path).Contains(installed.Path) {
		return installed
	}
	uninstalled := s.uninstalledAround(path)
	own := uninstalled.called(id, func(other string) bool { return files.Within(prompt.Base, other) })
	if installed != nil {
		// Only the plugin's own skill is preferred to one in the home folder.
		own = slices.DeleteFunc(own, func(v *resolve.Verdict) bool { return !strings.Contains(v.ID, ":") })
	}
	return cmp.Or(nearest(path, own), installed, nearest(path, uninstalled.named(id)))
}

// inPlugin returns the skill of the workspace that an ID with a plugin's prefix
// means, or nil. It is preferred to a copy of that plugin which is installed at home.
func (s *Snapshot) inPlugin(from, id string) *resolve.Verdict {
	if !strings.Contains(id, ":") {
		return nil
	}
	return nearest(from, s.uninstalledAround(from).called(id, func(string) bool { return true }))
}

// SplitID splits an ID into a plugin's prefix, with its colon, and the rest.
func SplitID(id string) (prefix, name string) {
	at := strings.LastIndexByte(id, ':') + 1
	return id[:at], id[at:]
}

// MentionableIn returns the skills that a subagent or a command can name, sorted
// by ID: the installed skills, and the skills of its own plugin.
func (s *Snapshot) MentionableIn(part resolve.Part) []*resolve.Verdict {
	found := slices.Clone(s.Prompt(part.Path).Loaded(part.Runtime))
	if part.Plugin != "" {
		uninstalled := s.uninstalledAround(part.Path)
		paths := slices.Concat(append(slices.Collect(maps.Values(uninstalled.index.byID)), uninstalled.edited)...)
		found = append(found, uninstalled.verdicts(slices.DeleteFunc(paths, func(path string) bool { return !files.Within(part.Plugin, path) }))...)
	}
	found = slices.DeleteFunc(found, func(v *resolve.Verdict) bool { return v.Runtime != part.Runtime || v.Path == part.Path })
	slices.SortStableFunc(found, func(a, b *resolve.Verdict) int { return strings.Compare(a.ID, b.ID) })
	return found
}

// nearest returns the skill whose path starts most like the given one, or nil.
func nearest(path string, skills []*resolve.Verdict) *resolve.Verdict {
	if len(skills) == 0 {
		return nil
	}
	return slices.MaxFunc(skills, func(a, b *resolve.Verdict) int {
		return cmp.Or(shared(path, a.Path)-shared(path, b.Path), strings.Compare(b.Path, a.Path))
	})
}

// Mentionable returns the skills that a skill can name, sorted by ID.
func (s *Snapshot) Mentionable(from *resolve.Skill) []*resolve.Verdict {
	var ids []string
	if !isInstalled(from) {
		ids = s.uninstalledAround(from.Path).ids()
	}
	for _, v := range from.Verdicts {
		for _, other := range append(v.Neighbours(), v) {
			ids = append(ids, other.ID)
		}
	}
	slices.Sort(ids)
	var found []*resolve.Verdict
	for _, id := range slices.Compact(ids) {
		if v := s.Mentioned(from, id); v != nil {
			found = append(found, v)
		}
	}
	return found
}

func isInstalled(s *resolve.Skill) bool {
	return slices.ContainsFunc(s.Verdicts, (*resolve.Verdict).Installed)
}

// isUninstalled reports whether a skill is not installed, or has a plugin's prefix. A
// plugin's skills count as installed within it, though no launch folder has them.
func isUninstalled(s *resolve.Skill) bool {
	return !isInstalled(s) || slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool { return strings.Contains(v.ID, ":") })
}

// uninstalledIndex is the paths of a scope's uninstalled skills, by ID, in one view.
type uninstalledIndex struct {
	baseline
	byID   map[string][]string
	byName map[string][]string // by ID and by name, with a prefix and without
}

func (sc Scope) indexUninstalled() *uninstalledIndex {
	byID, byName := map[string][]string{}, map[string][]string{}
	var paths []string
	for _, other := range sc.Skills() {
		paths = append(paths, other.Path)
		if isUninstalled(other) {
			for _, v := range other.Verdicts {
				byID[v.ID] = append(byID[v.ID], other.Path)
				prefix, bare := SplitID(v.ID)
				name := other.Doc.Front.Root.Get("name").Str()
				for _, key := range []string{v.ID, bare, prefix + name, name} {
					byName[key] = append(byName[key], other.Path)
				}
			}
		}
	}
	return &uninstalledIndex{newBaseline(sc.View, paths), byID, byName}
}

// uninstalledList finds the uninstalled skills of a scope, as a snapshot judges them.
type uninstalledList struct {
	snapshot *Snapshot
	index    *uninstalledIndex
	edited   []string // these may have any ID by now
}

func (s *Snapshot) uninstalledAround(path string) uninstalledList {
	scope := s.Around(path)
	index := s.uninstalled.Get(strings.Join(scope.Dirs, "\x00"), func(string) *uninstalledIndex { return scope.indexUninstalled() })
	edited, ok := index.editedIn(s.View)
	if !ok {
		return uninstalledList{s, scope.indexUninstalled(), nil}
	}
	return uninstalledList{s, index, edited}
}

// verdicts returns the verdicts of the uninstalled skills among some files, without the skipped ones.
func (g uninstalledList) verdicts(paths []string) (found []*resolve.Verdict) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if other, ok := g.snapshot.Skill(path); ok && isUninstalled(other) {
			found = append(found, other.Verdicts...)
		}
	}
	return slices.DeleteFunc(found, func(v *resolve.Verdict) bool { return v.Status == resolve.Skipped })
}

func (g uninstalledList) named(id string) []*resolve.Verdict {
	return slices.DeleteFunc(g.verdicts(slices.Concat(g.index.byID[id], g.edited)), func(v *resolve.Verdict) bool { return v.ID != id })
}

// called returns the uninstalled skills that have an ID, with their prefix or without it.
// Failing that, a plugin's skill also matches by its name.
func (g uninstalledList) called(id string, wanted func(path string) bool) []*resolve.Verdict {
	prefix, name := SplitID(id)
	var byID, byName []*resolve.Verdict
	for _, v := range g.verdicts(slices.DeleteFunc(slices.Concat(g.index.byName[id], g.edited), func(path string) bool { return !wanted(path) })) {
		own, bare := SplitID(v.ID)
		switch {
		case prefix != "" && prefix != own:
		case bare == name:
			byID = append(byID, v)
		case own != "" && resolve.Document(g.snapshot.View.Read(v.Path)).Front.Root.Get("name").Str() == name:
			byName = append(byName, v)
		}
	}
	if byID == nil {
		return byName
	}
	return byID
}

// ids returns the ID of every uninstalled skill, unsorted. Some may be repeated or out of date.
func (g uninstalledList) ids() []string {
	ids := slices.Collect(maps.Keys(g.index.byID))
	for _, v := range g.verdicts(g.edited) {
		ids = append(ids, v.ID)
	}
	return ids
}

// shared returns the length of the start that two paths have in common.
func shared(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
