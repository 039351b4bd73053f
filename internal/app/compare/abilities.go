package compare

import (
	"cmp"
	"slices"

	"skillsp/internal/app/audit"
	"skillsp/internal/base/files"
	"skillsp/internal/base/parallel"
	"skillsp/internal/base/text"
	"skillsp/resolve"
)

// holder is a skill's file or a plugin's folder.
type holder struct {
	before, after string   // before is "" for a new one
	changes       []Change // one for each runtime that judges it, to be filled in
}

// abilities returns those that are new.
func (c *comparison) abilities(pairs []pair) (all []Change) {
	holders := append(c.skillHolders(pairs), c.pluginHolders()...)
	gained := make([][]audit.Ability, len(holders))
	parallel.Each(len(holders), func(i int) { gained[i] = limited(c.gained(holders[i])) })
	type key struct {
		*resolve.Runtime
		audit.Ability
	}
	ofSkills := map[key]bool{} // a skill at the top of its plugin has the same files
	for i, h := range holders {
		isPlugin := c.after.View.IsFolder(h.after)
		for _, change := range h.changes {
			for _, a := range gained[i] {
				if k := (key{change.Runtime, a}); !isPlugin || !ofSkills[k] {
					change.After, change.Ability, ofSkills[k] = a.Text, a, true
					all = append(all, change)
				}
			}
		}
	}
	return all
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
			rest.Text = text.Number(n-mostOfGroup) + " more, which skillsp audit --all lists"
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
	paths, ok := audit.SelfContained(c.after.View, h.after)
	return ok && !slices.ContainsFunc(paths, func(path string) bool { return !c.before.View.IsFile(path) || !c.sameFile(path, path) })
}

func (c *comparison) gained(h *holder) []audit.Ability {
	if c.isUntouched(h) {
		return nil
	}
	now := audit.Abilities(c.after.View, h.after)
	if len(now) == 0 || h.before == "" {
		return now
	}
	had := map[[2]string][]audit.Group{}
	for _, a := range audit.Abilities(c.before.View, h.before) {
		k := [2]string{a.Kind, a.Text}
		had[k] = append(had[k], a.Group)
	}
	// A host that was only mentioned and is now in a script is new; the reverse is not.
	return slices.DeleteFunc(now, func(a audit.Ability) bool {
		return slices.ContainsFunc(had[[2]string{a.Kind, a.Text}], func(g audit.Group) bool { return g <= a.Group })
	})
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
			h = &holder{after: p.is.Path}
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
