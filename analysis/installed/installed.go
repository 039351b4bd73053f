// Package installed says which skills the runtimes on a machine have: what they cost, which of them never
// reach the model, and which are there several times. The command line and the editor show the same
// messages. It changes nothing, and does not know how the messages are laid out.
package installed

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/resolve"
)

// Inventory is what the runtimes find when they start in one folder. Each list has the most important item first.
type Inventory struct {
	Runtimes  []Total
	Costs     []Cost
	Unlisted  []Unlisted
	DeadLinks []DeadLink
	Copies    []Copies

	UnreadLocks []string // the installers' lock files that are not JSON of the known form

	site *resolve.Site
}

// DeadLink is a link to nothing, where a runtime looks for a skill.
type DeadLink struct {
	Path, Target string
	Runtimes     []*resolve.Runtime // none if no runtime on the machine looks there
}

// Take returns the inventory for a launch folder. Without named runtimes, it is that of the runtimes on the machine.
func Take(snapshot *workspace.Snapshot, launch string, host resolve.Host, named []string) Inventory {
	site := snapshot.Site(launch)
	inventory := Inventory{site: site}
	all := newCollection(site, host)
	links := map[string]DeadLink{}
	present, absent := runtimesOf(site, named)
	for _, r := range slices.Concat(present, absent) {
		isPresent := slices.Contains(present, r)
		for _, path := range site.DeadLinks(r) {
			link := DeadLink{path, site.View.Target(path), links[path].Runtimes}
			if isPresent && !slices.Contains(link.Runtimes, r) {
				link.Runtimes = append(link.Runtimes, r)
			}
			links[path] = link
		}
		if !isPresent {
			all.addUnread(site.Launched(r, nil))
			continue
		}
		survey := site.Launched(r, keptFor(snapshot, site, r))
		all.add(survey)
		inventory.Runtimes = append(inventory.Runtimes, all.count(survey.Listing()))
	}
	if len(named) == 0 {
		all.addNearMisses()
	}
	skills := all.described()
	inventory.Costs, inventory.Unlisted, inventory.Copies = costsOf(skills), unlistedOf(skills), copiesOf(site.View, skills)
	inventory.DeadLinks = slices.SortedFunc(maps.Values(links), func(a, b DeadLink) int { return cmp.Compare(a.Path, b.Path) })
	for _, s := range skills {
		if o := s.Origin; o.Source == "" && o.Record != "" && !slices.Contains(inventory.UnreadLocks, o.Record) {
			inventory.UnreadLocks = append(inventory.UnreadLocks, o.Record)
		}
	}
	return inventory
}

// runtimesOf returns the runtimes that count. If none is named, it also returns the other programs,
// in whose folders a skill reaches no model.
func runtimesOf(site *resolve.Site, names []string) (present, absent []*resolve.Runtime) {
	hasNoFolders := func(r *resolve.Runtime) bool { return r.IsFormat() || !r.Scans() }
	if named, _ := resolve.Named(names); named != nil { // checked where they were read
		return slices.DeleteFunc(named, hasNoFolders), nil
	}
	present = site.OnMachine()
	return present, slices.DeleteFunc(site.Versions(resolve.Runtimes(), nil), func(r *resolve.Runtime) bool {
		return hasNoFolders(r) || slices.Contains(present, r)
	})
}

// keptFor returns the skill files in a runtime's folders, even those that its scan does not reach. It leaves out
// what is in a hidden folder or in another skill, since nobody expects that to load.
func keptFor(snapshot *workspace.Snapshot, site *resolve.Site, r *resolve.Runtime) (paths []string) {
	for _, dir := range site.SkillFolders(r) {
		found := snapshot.SkillFiles([]string{dir})
		for _, path := range found {
			rel, _ := files.Below(dir, path)
			owner, isBundled := snapshot.OwnerPath(files.Parent(path))
			isBundled = isBundled && files.Within(dir, files.Parent(files.Parent(owner)))
			if !isBundled && !strings.Contains("/"+rel, "/.") {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
