package engine

import (
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
	"skillsp/schema/catalog"
	"skillsp/schema/skill"
)

// downloaded returns the skill files of a remote catalog, each under its URL.
func downloaded(remote *catalog.Remote) []driver.Candidate {
	found := make([]driver.Candidate, len(remote.Skills))
	for i, d := range remote.Skills {
		found[i] = driver.Candidate{Path: d.URL, Stem: d.Entry}
		if d.Name != skill.FileName {
			found[i].Stem = strings.TrimSuffix(d.Name, ".md")
			found[i].Flat = true
		}
	}
	return found
}

// isRemote reports whether a place is on a server, where no editor can go.
func isRemote(at driver.Place) bool { return strings.Contains(at.Path, "://") }

// catalogOwner returns the runtime that judges path as a skill of a local catalog, or nil.
func (s *Site) catalogOwner(path string) *Runtime {
	if !catalog.IsEntryFile(s.View, path) {
		return nil
	}
	return s.runtimes[slices.IndexFunc(s.runtimes, func(r *Runtime) bool { return r.ReadsCatalogs() })]
}

// Catalogs returns the URLs that a runtime would fetch here, and the URLs in path
// if that is a settings file of another launch folder.
func (s *Site) Catalogs(r *Runtime, path string) []string {
	urls := slices.Clone(s.setup(r).Catalogs)
	if there := s.settingsReader(r, path); there != nil {
		urls = append(urls, there.setup(r).Catalogs...)
	}
	return urls
}
