package resolve

import (
	"slices"
)

// Survey is what one runtime does with a set of files, all at once.
type Survey struct {
	Runtime  *Runtime
	Verdicts []*Verdict
	Listing  func() Listing
}

// Launched returns what a runtime finds when it starts here: its built-in and
// installed skills, and those of the given files that lie in its folders.
func (s *Site) Launched(r *Runtime, paths []string) Survey {
	res := s.resolution(r)
	verdicts := slices.Clone(res.verdicts)
	for _, path := range paths {
		if res.byPath[path] != nil {
			continue
		}
		v := s.verdict(r, path)
		if own := v.resolution != nil && v.resolution.Site == s && v.source.late != ""; own || v.resolution == nil && !v.foreign {
			verdicts = append(verdicts, v)
		}
	}
	return Survey{r, verdicts, res.listing}
}

// Installed returns the verdicts on the given files, and the listing, as if
// all of them were installed in the project. With rivals, it adds the verdicts
// on the skills that are installed already.
func (s *Site) Installed(r *Runtime, paths []string, rivals bool) Survey {
	res := s.resolution(r)
	verdicts := make([]*Verdict, len(paths))
	var extra []*source
	seen := map[source]bool{}
	for i, path := range paths {
		v := s.verdict(r, path)
		if verdicts[i] = v; v.resolution == nil || v.resolution == res {
			continue
		}
		src := v.source
		if v.resolution.Site != s {
			src = res.guest(path)
		}
		if !seen[*src] {
			seen[*src], extra = true, append(extra, src)
		}
	}
	all := res.resolve(res.load(extra), res.verdicts)
	for i, path := range paths {
		if v := all.byPath[path]; v != nil {
			verdicts[i] = v
		}
	}
	if rivals {
		verdicts = append(slices.DeleteFunc(verdicts, func(v *Verdict) bool { return v.resolution == all }), all.verdicts...)
	}
	return Survey{r, verdicts, all.listing}
}
