package conformance

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// difference is one point on which an answer differs from the program's.
type difference struct {
	subject     string
	files       []string
	actual, got any
}

func (d difference) describe(p *project, other string) string {
	lines := []string{d.subject, "program: " + toJSON(d.actual), other + ": " + toJSON(d.got)}
	for _, file := range d.files {
		lines = append(lines, fmt.Sprintf("%s: %q", file, p.files[file]))
	}
	return strings.Join(lines, "\n")
}

func (prog program) excuse(p *project, d difference) string {
	for _, known := range prog.known {
		if slices.ContainsFunc(d.files, func(file string) bool { return known.text.MatchString(p.files[file]) }) {
			return known.why
		}
	}
	return ""
}

// figures counts agreements and comparisons, by what was compared.
type figures map[string][2]int

func (f figures) count(what string, agreed bool) {
	n := f[what]
	if n[1]++; agreed {
		n[0]++
	}
	f[what] = n
}

func (f figures) String() string {
	var lines []string
	for _, what := range slices.Sorted(maps.Keys(f)) {
		n := f[what]
		lines = append(lines, fmt.Sprintf("%-24s %5d of %5d agree (%.2f%%)", what, n[0], n[1], 100*float64(n[0])/float64(n[1])))
	}
	return strings.Join(lines, "\n")
}

// compare returns the differences, and adds to the figures.
func (prog program) compare(p *project, actual, got answer, total figures) []difference {
	kind, _, _ := strings.Cut(p.name, "-")
	var found []difference
	theirs, ours := prog.byID(actual), prog.byID(got)
	all := maps.Clone(theirs)
	maps.Copy(all, ours)
	for _, id := range slices.Sorted(maps.Keys(all)) {
		agreed := prog.same(theirs[id], ours[id])
		total.count(kind+": IDs", agreed)
		if !agreed {
			found = append(found, difference{"ID " + id, p.filesOf(id, slices.Concat(theirs[id], ours[id])), theirs[id], ours[id]})
		}
	}
	if kind == "habits" {
		for file := range p.files {
			if path.Base(file) == "SKILL.md" {
				total.count("habits: files", !slices.ContainsFunc(found, func(d difference) bool { return slices.Contains(d.files, file) }))
			}
		}
	}
	// An ID that only one side lists has been reported, and says nothing of the order.
	theirOrder, ourOrder := listedInBoth(actual, ours), listedInBoth(got, theirs)
	ordered := !prog.order || slices.Equal(theirOrder, ourOrder)
	if !ordered {
		found = append(found, difference{"the order of the listing", nil, theirOrder, ourOrder})
	}
	if actual.Frame != got.Frame {
		found = append(found, difference{"the text around the entries", nil, actual.Frame, got.Frame})
	}
	total.count(kind+": whole projects", len(found) == 0)
	return found
}

func (prog program) byID(a answer) map[string][]skill {
	skills := map[string][]skill{}
	for _, s := range a.Skills {
		if s.Entry != "" || prog.reportsHidden {
			skills[s.ID] = append(skills[s.ID], s)
		}
	}
	return skills
}

// same compares the skills that have one ID; some runtimes keep several.
func (prog program) same(actual, got []skill) bool {
	if len(actual) != len(got) {
		return false
	}
	got = slices.Clone(got)
	for _, r := range actual {
		at := slices.IndexFunc(got, func(g skill) bool {
			if r.Path == "" {
				return r.Entry == g.Entry
			}
			return r == g || !prog.winners && r.Path != g.Path
		})
		if at < 0 {
			return false
		}
		got = slices.Delete(got, at, at+1)
	}
	return true
}

func listedInBoth(a answer, other map[string][]skill) (ids []string) {
	for _, s := range a.Skills {
		if s.Entry != "" && slices.ContainsFunc(other[s.ID], func(o skill) bool { return o.Entry != "" }) {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

// filesOf returns the files behind an ID. Where the program reports no path, it uses
// the number in which each habit file's folder and name end.
func (p *project) filesOf(id string, holders []skill) (files []string) {
	number := func(s string) string {
		s = strings.TrimRight(s, ">")
		return s[len(strings.TrimRight(s, "0123456789")):]
	}
	for _, s := range holders {
		if s.Path != "" && !slices.Contains(files, s.Path) {
			files = append(files, s.Path)
		}
	}
	if files == nil && number(id) != "" {
		for _, file := range slices.Sorted(maps.Keys(p.files)) {
			if number(path.Dir(file)) == number(id) {
				files = append(files, file)
			}
		}
	}
	return files
}
