package workspace

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/incremental"
	"skillsp/resolve"
)

// Mentioned returns the skill that an ID means within a skill, or nil: the
// copy that wins in a runtime that judges it. Skills that are not installed
// anywhere know each other too, the nearest first.
func (s *Snapshot) Mentioned(from *resolve.Skill, id string) *resolve.Verdict {
	if found := s.inPlugin(from.Path, id); found != nil {
		return found
	}
	if !isInstalled(from.Judged) {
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
		var paths []string
		for m := range uninstalled.ids() {
			if files.Within(part.Plugin, m.path) {
				paths = append(paths, m.path)
			}
		}
		found = append(found, uninstalled.verdicts(paths)...)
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
	if !isInstalled(from.Judged) {
		for m := range s.uninstalledAround(from.Path).ids() {
			ids = append(ids, m.word)
		}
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

func isInstalled(s *resolve.Judged) bool {
	return slices.ContainsFunc(s.Verdicts, (*resolve.Verdict).Installed)
}

// isUninstalled reports whether a skill is not installed, or has a plugin's prefix. A
// plugin's skills count as installed within it, though no launch folder has them.
func isUninstalled(s *resolve.Judged) bool {
	return !isInstalled(s) || slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool { return strings.Contains(v.ID, ":") })
}

// mentionable is the words by which one skill can be named. It has none if the skill is installed.
type mentionable []mention

// mention is a word by which an uninstalled skill can be named.
type mention struct {
	isID       bool // if false, it is an ID or a name, with a prefix or without
	word, path string
}

func (m mention) Compare(other mention) int {
	switch {
	case m.isID == other.isID:
		return cmp.Or(strings.Compare(m.word, other.word), strings.Compare(m.path, other.path))
	case m.isID:
		return +1
	default:
		return -1
	}
}

func (s *Snapshot) mentionableAt(path string) (all mentionable) {
	if other, ok := s.Judged(path); ok && isUninstalled(other) {
		name := other.WrittenName()
		for _, v := range other.Verdicts {
			all = append(all, mention{true, v.ID, path})
			prefix, bare := SplitID(v.ID)
			for _, word := range []string{v.ID, bare, prefix + name, name} {
				all = append(all, mention{false, word, path})
			}
		}
	}
	slices.SortFunc(all, mention.Compare)
	return slices.Clone(slices.Compact(all))
}

// mentions finds the uninstalled skills of a scope by the words that name them.
type mentions struct{ incremental.Sorted[mention] }

func (m mentions) With(removed, added []mentionable) mentions {
	return mentions{m.Sorted.With(slices.Concat(removed...), slices.Concat(added...))}
}

func (m mentions) paths(word string, isID bool) (paths []string) {
	for found := range m.From(mention{isID: isID, word: word}) {
		if found.isID != isID || found.word != word {
			break
		}
		paths = append(paths, found.path)
	}
	return paths
}

// ids yields each ID with the path of a skill that has it.
func (m mentions) ids() iter.Seq[mention] { return m.From(mention{isID: true}) }

type uninstalledIndex = incremental.Index[mentionable, mentions]

// uninstalledList finds the uninstalled skills of a scope, as a snapshot judges them.
type uninstalledList struct {
	snapshot *Snapshot
	mentions
}

func (s *Snapshot) uninstalledAround(path string) uninstalledList {
	scope := s.Around(path)
	index := s.uninstalled.Get(strings.Join(scope.Dirs, "\x00"), func(string) *uninstalledIndex { return new(uninstalledIndex) })
	return uninstalledList{s, index.Get(s.View, scope.Subjects, s.mentionableAt)}
}

// verdicts returns the verdicts of the uninstalled skills among some files, without the skipped ones.
func (g uninstalledList) verdicts(paths []string) (found []*resolve.Verdict) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if other, ok := g.snapshot.Judged(path); ok && isUninstalled(other) {
			found = append(found, other.Verdicts...)
		}
	}
	return slices.DeleteFunc(found, func(v *resolve.Verdict) bool { return v.Status == resolve.Skipped })
}

func (g uninstalledList) named(id string) []*resolve.Verdict {
	return slices.DeleteFunc(g.verdicts(g.paths(id, true)), func(v *resolve.Verdict) bool { return v.ID != id })
}

// called returns the uninstalled skills that have an ID, with their prefix or without it.
// Failing that, a plugin's skill also matches by its name.
func (g uninstalledList) called(id string, wanted func(path string) bool) []*resolve.Verdict {
	prefix, name := SplitID(id)
	var byID, byName []*resolve.Verdict
	for _, v := range g.verdicts(slices.DeleteFunc(g.paths(id, false), func(path string) bool { return !wanted(path) })) {
		own, bare := SplitID(v.ID)
		switch {
		case prefix != "" && prefix != own:
		case bare == name:
			byID = append(byID, v)
		case own != "" && resolve.WrittenName(g.snapshot.View, v.Path) == name:
			byName = append(byName, v)
		}
	}
	if byID == nil {
		return byName
	}
	return byID
}

// shared returns the length of the start that two paths have in common.
func shared(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
