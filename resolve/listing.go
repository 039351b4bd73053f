package resolve

import (
	"slices"
	"strings"
)

// Listing is the summary of all listed skills, as a runtime sends it to the model.
type Listing struct {
	Runtime *Runtime
	Text    string
	Budget  *Budget // nil if the runtime has none
	Entries []Entry
}

// Budget is how much of a listing a runtime allows, and how much the skills ask for.
type Budget struct {
	Unit        string
	Limit, Used int
}

// Entry is one skill's part of a listing.
type Entry struct {
	ID, Path, Text string
	Cut            bool // the model does not get the whole text
	Estimate       bool // the text stands in for a built-in skill's, which is not known
}

// Entry returns the skill's own entry in the listing, if it is listed.
func (v *Verdict) Entry() (Entry, bool) {
	if v.Status != Listed {
		return Entry{}, false
	}
	entry := v.Runtime.entry(v)
	entry.ID, entry.Path, entry.Estimate = v.ID, v.Path, v.Path == ""
	return entry, true
}

// Summary returns the field by which the model chooses the skill, and its text.
func (v *Verdict) Summary() (key, text string) {
	if v.Status != Listed || v.reading.summaryKey == "" {
		return "", ""
	}
	return v.reading.summaryKey, v.reading.summary
}

// enclosed returns a listing of whole entries, one under the other, between two lines.
func enclosed(opening string, verdicts []*Verdict, closing string) Listing {
	var listing Listing
	lines := []string{opening}
	for _, v := range verdicts {
		entry, _ := v.Entry()
		listing.Entries, lines = append(listing.Entries, entry), append(lines, entry.Text)
	}
	listing.Text = strings.Join(append(lines, closing), "\n")
	return listing
}

func availableSkills(_ *setup, verdicts []*Verdict) Listing {
	return enclosed("<available_skills>", verdicts, "</available_skills>")
}

// xmlEntry writes <skill> with pairs of element name and text, unescaped.
func xmlEntry(indent string, pairs ...string) Entry {
	var out strings.Builder
	out.WriteString(indent + "<skill>\n")
	for pair := range slices.Chunk(pairs, 2) {
		out.WriteString(indent + "  <" + pair[0] + ">" + pair[1] + "</" + pair[0] + ">\n")
	}
	return Entry{Text: out.String() + indent + "</skill>"}
}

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
		if own := v.resolution != nil && v.resolution.Site == s && v.source.guest == ""; own || v.resolution == nil && !v.foreign {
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
