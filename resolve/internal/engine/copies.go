package engine

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// This file tries a copy of an author's files on an imagined machine that has nothing else.

// Copy is a file or a folder that a user copies or links.
type Copy struct {
	From   string
	To     string // with slashes; it starts with "~/", or else in the user's project
	Link   bool
	Skills []string // the skill files at or below From
}

// Arrival is what a runtime that reads a folder finds there after some copies.
type Arrival struct {
	Runtime *Runtime
	Finds   bool

	// If it finds no skill: where the nearest one is, written like Copy.To, and why that one does not count.
	Missed string
	Cause  message.Message
}

// Arrivals returns what each runtime finds whose sources contain one of the copied skills. The text of a skill plays no part.
func (s *Site) Arrivals(copies []Copy) []Arrival {
	return s.world.kept.arrivals.Get(fmt.Sprintf("%#v", copies), func(string) (all []Arrival) {
		site, skills := s.userSite(copies)
		for _, r := range s.runtimes {
			if arrival, reads := site.arrival(r, skills); reads {
				all = append(all, arrival)
			}
		}
		return all
	})
}

// userSite returns a machine with only the skills and manifests of some copies, and the paths of those skills on it.
func (s *Site) userSite(copies []Copy) (site *Site, skills []string) {
	root := filepath.Join(filepath.VolumeName(s.Project)+string(filepath.Separator), "skillsp-user")
	tree := files.Tree{"project/.git": {Mode: fs.ModeDir}, "home": {Mode: fs.ModeDir}}
	for i, c := range copies {
		to := path.Join("project", c.To)
		if rest, atHome := strings.CutPrefix(c.To, "~/"); atHome {
			to = path.Join("home", rest)
		}
		stored := to
		if c.Link {
			stored = fmt.Sprintf("linked/%d/%s", i, filepath.Base(c.From))
			link := files.NodeOf(filepath.Join(root, stored))
			link.Mode = fs.ModeSymlink
			tree[to] = link
		}
		for _, skill := range c.Skills {
			rel, _ := files.Below(c.From, skill)
			tree[path.Join(stored, rel)] = files.NodeOf("")
			skills = append(skills, filepath.Join(root, to, rel))
		}
		for _, manifest := range s.manifestsAround(c) {
			rel, _ := files.Below(c.From, manifest)
			tree[path.Join(stored, rel)] = files.NodeOf(s.View.Read(manifest).Text)
		}
	}
	slices.SortStableFunc(skills, func(a, b string) int {
		return strings.Count(a, string(filepath.Separator)) - strings.Count(b, string(filepath.Separator))
	})
	host := driver.Host{Home: files.Child(root, "home"), OS: "linux"}
	world := NewWorld(files.NewView().Mount(root, tree), host, s.runtimes, s.world.vocabulary)
	return world.Site(files.Child(root, "project")), skills
}

// manifestsAround returns the manifests in a copy that may make a plugin of it, or of a folder directly in it.
func (s *Site) manifestsAround(c Copy) (found []string) {
	dirs := []string{c.From}
	for _, skill := range c.Skills {
		rel, _ := files.Below(c.From, skill)
		if first, _, ok := strings.Cut(rel, "/"); ok {
			dirs = append(dirs, files.Child(c.From, first))
		}
	}
	for _, dir := range slices.Compact(dirs) {
		for _, r := range s.runtimes {
			for _, name := range r.Files().Manifests {
				if manifest := filepath.Join(dir, name); s.View.IsFile(manifest) {
					found = append(found, manifest)
				}
			}
		}
	}
	return found
}

func (s *Site) arrival(r *Runtime, skills []string) (arrival Arrival, reads bool) {
	setup := s.setup(r)
	arrival.Runtime = r
	for _, skill := range skills {
		src := setup.sourceOf(skill)
		if src == nil {
			continue
		}
		refusal, refused := refusalOf(src, s.View, skill)
		isProjectPlugin := src.Layer == driver.ProjectLayer && s.claims(r, skill)
		if !refused || src.Shape.Commands || refusal.Evidence == driver.Inferred || isProjectPlugin {
			return Arrival{Runtime: r, Finds: true}, true
		}
		if !reads {
			reads, arrival.Missed, arrival.Cause = true, s.Show(skill), refusal.Cause
		}
	}
	return arrival, reads
}

// IsOwnFolder reports whether a folder's name is the runtime's own, in a project or in the home folder.
func (r *Runtime) IsOwnFolder(name string) bool {
	bare := strings.TrimPrefix(name, ".")
	return !r.IsFormat() && r.Scans() && (bare == r.Name || "."+bare == r.model.Folder)
}

// UserFolders returns a runtime's own folders of skills, at home and in a project, written like Copy.To.
func (s *Site) UserFolders(r *Runtime) (folders []string) {
	site, _ := s.userSite(nil)
	for _, src := range site.setup(r).Sources {
		shown := site.Show(src.Dir)
		if filepath.Base(src.Dir) == "skills" && !filepath.IsAbs(shown) && slices.ContainsFunc(strings.Split(shown, "/"), r.IsOwnFolder) {
			folders = append(folders, shown)
		}
	}
	return folders
}
