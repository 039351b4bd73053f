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

// owner is something that has abilities: the file of a skill, a command or a subagent, a plugin's folder, or all the files outside them.
type owner struct {
	before, after string // before is "" for a new one
	subagent      bool
	changes       []Change // one for each runtime that judges it, to be filled in
	gained        []audit.Ability
}

// abilities returns the new abilities. The abilities of a file that no runtime judges are reported for each of the given runtimes.
func (c *comparison) abilities(pairs []pair, runtimes []*resolve.Runtime) (all []Change) {
	owners := append(c.skillOwners(pairs), c.pluginOwners()...)
	owners, others := c.withAudited(owners, runtimes)
	parallel.Each(len(owners), func(i int) { owners[i].gained = c.gained(owners[i]) })
	owners = append(owners, others...)
	owned := map[string]bool{}
	for _, o := range owners {
		owned[o.after] = true
	}
	type key struct {
		*resolve.Runtime
		audit.Ability
	}
	ofSkills := map[key]bool{} // A skill in its plugin's top folder has the same files as the plugin.
	for _, o := range owners {
		isFolder := c.after.View.IsFolder(o.after)
		gained := limited(slices.DeleteFunc(o.gained, func(a audit.Ability) bool { return a.Via != o.after && owned[a.Via] }))
		for _, change := range o.changes {
			for _, a := range gained {
				k := key{change.Runtime, a}
				if !isFolder || !ofSkills[k] {
					ofSkills[k] = true
					change.Ability = a
					all = append(all, change)
				}
			}
		}
	}
	return all
}

// withAudited adds the skills and plugins that only the audit finds. It also returns owners
// for the files outside all skills and plugins, one for each runtime that loads such files, with their new abilities.
func (c *comparison) withAudited(owners []*owner, runtimes []*resolve.Runtime) (all, others []*owner) {
	var found [2][]audit.Subject
	var rest [2]audit.Subject
	parallel.Each(2, func(i int) { found[i], rest[i] = []*side{c.before, c.after}[i].auditor.Subjects(c.hasNoHistory) })
	ownerOf := func(s audit.Subject, runtimes ...*resolve.Runtime) *owner {
		o := &owner{after: s.Path}
		for _, r := range runtimes {
			o.changes = append(o.changes, Change{Runtime: r, Kind: Ability, ID: s.ID, Path: s.Path, Noun: nouns[s.Type]})
		}
		return o
	}
	owned := map[string]bool{}
	for _, o := range owners {
		owned[c.after.View.Real(o.after)] = true
	}
	existed := map[string]bool{}
	for _, s := range found[0] {
		existed[s.Path] = true
	}
	for _, s := range found[1] {
		if owned[c.after.View.Real(s.Path)] {
			continue
		}
		s.ID = c.after.auditor.ID(s)
		o := ownerOf(s, runtimes...)
		owners = append(owners, o)
		if existed[s.Path] {
			o.before = s.Path
		}
	}
	byRuntime := map[*resolve.Runtime]*owner{}
	for _, a := range audit.Gained(rest[0].Abilities, rest[1].Abilities) {
		o := byRuntime[a.Runtime]
		if o == nil {
			if a.Runtime != nil {
				o = ownerOf(rest[1], a.Runtime)
			} else {
				o = ownerOf(rest[1], runtimes...)
			}
			byRuntime[a.Runtime] = o
			others = append(others, o)
		}
		o.gained = append(o.gained, a)
	}
	return owners, others
}

var nouns = map[audit.Type]string{audit.Plugin: Plugin, audit.Other: Other}

// hasNoHistory reports whether the earlier side shows a folder in its current state, as it does for a folder that git ignores.
func (c *comparison) hasNoHistory(dir string) bool {
	view := c.before.View
	if !view.IsFolder(dir) || view.IsMounted(dir) || !view.IsMounted(files.Parent(dir)) {
		return false
	}
	entries, _ := view.List(dir) // The audit reports the error.
	return len(entries) > 0      // An empty folder may be a submodule.
}

// maxPerGroup limits the new abilities of one group in a skill or plugin, so that a very large group cannot hide the others.
const maxPerGroup = 200

// limited replaces the end of each group that is too long with a count. The abilities must be sorted by group.
func limited(all []audit.Ability) (kept []audit.Ability) {
	for len(all) > 0 {
		n := 1
		for n < len(all) && all[n].Group == all[0].Group {
			n++
		}
		kept = append(kept, all[:min(n, maxPerGroup)]...)
		if n > maxPerGroup {
			rest := all[maxPerGroup]
			rest.Name = ""
			rest.Text = message.New("%s more, which skillsp audit --all lists", message.Number(n-maxPerGroup))
			kept = append(kept, rest)
		}
		all = all[n:]
	}
	return kept
}

// isUntouched reports whether all the files that give a skill its abilities are unchanged.
func (c *comparison) isUntouched(o *owner) bool {
	if o.before != o.after {
		return false
	}
	paths, ok := c.after.auditor.SelfContained(o.after)
	return ok && !slices.ContainsFunc(paths, func(path string) bool { return !c.before.View.IsFile(path) || !c.sameFile(path, path) })
}

func (c *comparison) gained(o *owner) []audit.Ability {
	if c.isUntouched(o) {
		return nil
	}
	now := c.after.abilities(o.after, o.subagent)
	if len(now) == 0 || o.before == "" {
		return now
	}
	before := c.before.abilities(o.before, o.subagent)
	for i, a := range before {
		if a.Path == o.before { // The file may have been renamed.
			before[i].Path = o.after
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

// skillOwners includes a skill whatever its status is, because another runtime may load it.
func (c *comparison) skillOwners(pairs []pair) (all []*owner) {
	project := c.after.Site(c.after.Dirs[0]).Project
	byPath := map[string]*owner{}
	for _, p := range pairs {
		if p.is == nil || !files.Within(project, p.is.Path) || c.after.isPluginPart(p.is.Path) {
			continue
		}
		o := byPath[p.is.Path]
		if o == nil {
			o = &owner{after: p.is.Path, subagent: p.is.subagent}
			byPath[o.after] = o
			all = append(all, o)
		}
		if c.before.View.IsFile(o.after) {
			o.before = o.after
		} else if p.was != nil && files.Within(project, p.was.Path) {
			o.before = p.was.Path
		}
		o.changes = append(o.changes, p.is.change(Ability, "", ""))
	}
	return all
}

// isPluginPart reports whether a file is a command or a subagent whose abilities are its plugin's.
func (s *side) isPluginPart(path string) bool {
	return !s.Site(path).IsSkillFile(path) && slices.ContainsFunc(s.Parts(path), func(part resolve.Part) bool { return part.Plugin != "" })
}

func (c *comparison) pluginOwners() (all []*owner) {
	earlier := indexPlugins(c.before.plugins)
	owned := map[string]bool{}
	for _, p := range c.before.plugins {
		owned[p.dir] = true
	}
	byDir := map[string]*owner{}
	for _, p := range c.after.plugins {
		o := byDir[p.dir]
		if o == nil {
			o = &owner{after: p.dir}
			byDir[p.dir] = o
			all = append(all, o)
		}
		if was, ok := p.among(earlier); ok {
			o.before = was.dir
		} else if owned[p.dir] {
			o.before = cmp.Or(o.before, p.dir)
		}
		// Of the plugins that share a folder, only the first is reported.
		if !slices.ContainsFunc(o.changes, func(c Change) bool { return c.Runtime == p.runtime }) {
			o.changes = append(o.changes, Change{Runtime: p.runtime, Kind: Ability, ID: p.name, Path: p.dir, Noun: Plugin})
		}
	}
	return all
}
