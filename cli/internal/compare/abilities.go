package compare

import (
	"cmp"
	"slices"

	"skillsp/analysis/audit"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/parallel"
	"skillsp/resolve"
)

// holder is the file of a skill, a command or a subagent, a plugin's folder, or all that lies outside them.
type holder struct {
	before, after string // before is "" for a new one
	subagent      bool
	changes       []Change // one for each runtime that judges it, to be filled in
	gained        []audit.Ability
}

// abilities returns those that are new. The runtimes stand in for what none of them judges.
func (c *comparison) abilities(pairs []pair, runtimes []*resolve.Runtime) (all []Change) {
	holders := append(c.skillHolders(pairs), c.pluginHolders()...)
	holders, others := c.withAudited(holders, runtimes)
	parallel.Each(len(holders), func(i int) { holders[i].gained = c.gained(holders[i]) })
	holders = append(holders, others...)
	held := map[string]bool{}
	for _, h := range holders {
		held[h.after] = true
	}
	type key struct {
		*resolve.Runtime
		audit.Ability
	}
	ofSkills := map[key]bool{} // a skill at the top of its plugin has the same files
	for _, h := range holders {
		isFolder := c.after.View.IsFolder(h.after)
		gained := limited(slices.DeleteFunc(h.gained, func(a audit.Ability) bool { return a.Via != h.after && held[a.Via] }))
		for _, change := range h.changes {
			for _, a := range gained {
				if k := (key{change.Runtime, a}); !isFolder || !ofSkills[k] {
					ofSkills[k] = true
					change.Ability = a
					all = append(all, change)
				}
			}
		}
	}
	return all
}

// withAudited adds the skills and plugins that only the audit finds. It also returns holders
// for the files outside them all, with what those have gained, by the runtime that loads them.
func (c *comparison) withAudited(holders []*holder, runtimes []*resolve.Runtime) (all, others []*holder) {
	var found [2][]audit.Subject
	var rest [2]audit.Subject
	parallel.Each(2, func(i int) { found[i], rest[i] = []*side{c.before, c.after}[i].auditor.Subjects(c.hasNoHistory) })
	holderOf := func(s audit.Subject, runtimes ...*resolve.Runtime) *holder {
		h := &holder{after: s.Path}
		for _, r := range runtimes {
			h.changes = append(h.changes, Change{Runtime: r, Kind: Ability, ID: s.ID, Path: s.Path, Noun: nouns[s.Type]})
		}
		return h
	}
	held, was := map[string]bool{}, map[string]bool{}
	for _, h := range holders {
		held[c.after.View.Real(h.after)] = true
	}
	for _, s := range found[0] {
		was[s.Path] = true
	}
	for _, s := range found[1] {
		if held[c.after.View.Real(s.Path)] {
			continue
		}
		s.ID = c.after.auditor.ID(s)
		h := holderOf(s, runtimes...)
		if holders = append(holders, h); was[s.Path] {
			h.before = s.Path
		}
	}
	byRuntime := map[*resolve.Runtime]*holder{}
	for _, a := range audit.Gained(rest[0].Abilities, rest[1].Abilities) {
		h := byRuntime[a.Runtime]
		if h == nil {
			if h = holderOf(rest[1], runtimes...); a.Runtime != nil {
				h = holderOf(rest[1], a.Runtime)
			}
			byRuntime[a.Runtime], others = h, append(others, h)
		}
		h.gained = append(h.gained, a)
	}
	return holders, others
}

var nouns = map[audit.Type]string{audit.Plugin: Plugin, audit.Other: Other}

// hasNoHistory reports whether the earlier side shows a folder as it is now, as it does one that git ignores.
func (c *comparison) hasNoHistory(dir string) bool {
	view := c.before.View
	if !view.IsFolder(dir) || view.IsMounted(dir) || !view.IsMounted(files.Parent(dir)) {
		return false
	}
	entries, _ := view.List(dir) // the audit reports the error
	return len(entries) > 0      // an empty one may be a submodule
}

// mostOfGroup bounds the new abilities of one group in a skill or plugin, so a flood of one hides no other.
const mostOfGroup = 200

// limited ends each group that is too long with a count. The abilities come by group.
func limited(all []audit.Ability) (kept []audit.Ability) {
	for len(all) > 0 {
		n := 1
		for n < len(all) && all[n].Group == all[0].Group {
			n++
		}
		kept = append(kept, all[:min(n, mostOfGroup)]...)
		if n > mostOfGroup {
			rest := all[mostOfGroup]
			rest.Name = ""
			rest.Text = message.New("%s more, which skillsp audit --all lists", message.Number(n-mostOfGroup))
			kept = append(kept, rest)
		}
		all = all[n:]
	}
	return kept
}

// isUntouched reports whether all that gives a skill its abilities was there before.
func (c *comparison) isUntouched(h *holder) bool {
	if h.before != h.after {
		return false
	}
	paths, ok := c.after.auditor.SelfContained(h.after)
	return ok && !slices.ContainsFunc(paths, func(path string) bool { return !c.before.View.IsFile(path) || !c.sameFile(path, path) })
}

func (c *comparison) gained(h *holder) []audit.Ability {
	if c.isUntouched(h) {
		return nil
	}
	now := c.after.abilities(h.after, h.subagent)
	if len(now) == 0 || h.before == "" {
		return now
	}
	before := c.before.abilities(h.before, h.subagent)
	for i, a := range before {
		if a.Path == h.before { // it may have been renamed
			before[i].Path = h.after
		}
	}
	return audit.Gained(before, now)
}

func (s *side) abilities(path string, subagent bool) []audit.Ability {
	if subagent {
		return s.auditor.SubagentAbilities(path)
	}
	return s.auditor.Abilities(path)
}

// skillHolders takes a skill whatever its status, since another runtime may load it.
func (c *comparison) skillHolders(pairs []pair) (all []*holder) {
	project := c.after.Site(c.after.Dirs[0]).Project
	byPath := map[string]*holder{}
	for _, p := range pairs {
		if p.is == nil || !files.Within(project, p.is.Path) || c.after.isPluginPart(p.is.Path) {
			continue
		}
		h := byPath[p.is.Path]
		if h == nil {
			h = &holder{after: p.is.Path, subagent: p.is.subagent}
			byPath[h.after], all = h, append(all, h)
		}
		if c.before.View.IsFile(h.after) {
			h.before = h.after
		} else if p.was != nil && files.Within(project, p.was.Path) {
			h.before = p.was.Path
		}
		h.changes = append(h.changes, p.is.change(Ability, "", ""))
	}
	return all
}

// isPluginPart reports whether a file is a command or a subagent whose abilities are its plugin's.
func (s *side) isPluginPart(path string) bool {
	return !s.Site(path).IsSkillFile(path) && slices.ContainsFunc(s.Parts(path), func(part resolve.Part) bool { return part.Plugin != "" })
}

func (c *comparison) pluginHolders() (all []*holder) {
	earlier, held := indexPlugins(c.before.plugins), map[string]bool{}
	for _, p := range c.before.plugins {
		held[p.dir] = true
	}
	byDir := map[string]*holder{}
	for _, p := range c.after.plugins {
		h := byDir[p.dir]
		if h == nil {
			h = &holder{after: p.dir}
			byDir[p.dir], all = h, append(all, h)
		}
		if was, ok := p.among(earlier); ok {
			h.before = was.dir
		} else if held[p.dir] {
			h.before = cmp.Or(h.before, p.dir)
		}
		// Of the plugins that share a folder, the first stands for all.
		if !slices.ContainsFunc(h.changes, func(c Change) bool { return c.Runtime == p.runtime }) {
			h.changes = append(h.changes, Change{Runtime: p.runtime, Kind: Ability, ID: p.name, Path: p.dir, Noun: Plugin})
		}
	}
	return all
}
