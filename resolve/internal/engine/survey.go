package engine

import (
	"cmp"
	"slices"

	"skillsp/resolve/internal/driver"
)

// Survey is what one runtime does with a set of files, all at once.
type Survey struct {
	Runtime  *Runtime
	Verdicts []*Verdict
	Listing  func() Listing
}

// Launched returns what a runtime finds when it starts here: its built-in and
// installed skills, and the given files that are in its folders.
func (s *Site) Launched(r *Runtime, paths []string) Survey {
	res := s.resolution(r)
	verdicts := res.verdicts()
	for _, path := range paths {
		if res.verdictAt(path) != nil {
			continue
		}
		v := s.verdict(r, path)
		isFoundLate := v.resolution != nil && v.resolution.site == s && v.draft.Source.AfterTouchIn != ""
		isMissed := v.resolution == nil && !v.foreign
		if isFoundLate || isMissed {
			verdicts = append(verdicts, v)
		}
	}
	return Survey{r, verdicts, res.listing}
}

// Installed returns the verdicts on the given files, and the listing, as if all of them were installed in
// the project. If withInstalled is true, it adds the verdicts on the skills that are installed already. If
// the world chooses which plugins count, the other plugins stay off the listing, and their files keep their
// own verdicts.
func (s *Site) Installed(r *Runtime, paths []string, withInstalled bool) Survey {
	res := s.resolution(r)
	verdicts := make([]*Verdict, len(paths))
	var extra []*driver.Source
	seen := map[sourceKey]bool{}
	for i, path := range paths {
		v := s.listedVerdict(r, path)
		verdicts[i] = v
		if v.resolution == nil || v.resolution == res || s.counts(v.draft.Source) {
			continue
		}
		src := v.draft.Source
		if v.resolution.site != s {
			src = res.setup.asInstalled(path)
		}
		whole := [][]*driver.Source{res.setup.wholePlugin(src)}
		if withInstalled && src.Plugin != "" && src.Exclusion != nil && whole[0][0] == src && !seen[keyOf(src)] {
			// The plugin leaves this skill out, and is installed all the same.
			whole = append(whole, res.setup.pluginsAt(path)...)
		}
		for _, sources := range whole {
			if len(sources) > 0 && !seen[keyOf(sources[0])] {
				seen[keyOf(sources[0])] = true
				extra = append(extra, sources...)
			}
		}
	}
	members := append(s.withoutLinkedByPlugins(res.setup.load(s.View, extra...)), unreplaced(res.members, extra)...)
	all := &resolution{table: res.setup.settle(s.View, members, false), site: s}
	for i, path := range paths {
		if v := all.verdictAt(path); v != nil {
			verdicts[i] = v
		}
	}
	if withInstalled {
		verdicts = append(slices.DeleteFunc(verdicts, func(v *Verdict) bool { return v.resolution == all }), all.verdicts()...)
	}
	for i, v := range verdicts {
		if v.resolution == all && s.counts(v.draft.Source) {
			verdicts[i] = cmp.Or(res.verdictAt(v.Path), v) // an uninstalled skill does not affect a plugin
		}
	}
	return Survey{r, verdicts, all.listing}
}

// withoutLinkedByPlugins leaves out each uninstalled skill that a plugin includes through a link, because
// the plugin installs it.
func (s *Site) withoutLinkedByPlugins(members []*member) []*member {
	brought := map[string]bool{}
	for _, m := range members {
		if m.Source.Plugin != "" && m.Source.Uninstalled == "" {
			brought[s.View.Real(m.Summary.Path)] = true
		}
	}
	return slices.DeleteFunc(members, func(m *member) bool {
		return m.Source.Uninstalled != "" && brought[s.View.Real(m.Source.Uninstalled)]
	})
}
