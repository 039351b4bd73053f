package workspace

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

// oldFindings is what a check of the same paths found at a revision.
type oldFindings struct {
	past              *Past
	shown, suppressed []finding.Finding
	repath            *strings.Replacer // brings the paths in a message up to date
}

// Since returns a snapshot whose Check and Fixed leave out the findings that the
// paths already had at a revision. The paths lie in one repository.
func (s *Snapshot) Since(paths []string, revision string) (*Snapshot, error) {
	top := func(path string) string { return s.View.GitRoot(s.View.Real(path)) }
	// The outermost one holds the submodules.
	outer := slices.MinFunc(paths, func(a, b string) int { return len(top(a)) - len(top(b)) })
	dir := outer
	if !s.View.IsFolder(dir) {
		dir = files.Parent(dir)
	}
	past, err := s.At(dir, revision)
	if err != nil {
		return nil, err
	}
	defer past.Close()
	if i := slices.IndexFunc(paths, func(path string) bool { return !files.Within(past.realTop, s.View.Real(path)) }); i >= 0 {
		return nil, fmt.Errorf("%s lies outside the repository %s. Check one repository at a time", paths[i], past.realTop)
	}
	report := past.check(past.formerPaths(paths, s.View), uncapped)
	shown := report.Findings
	if folders := s.spokenForBeyond(paths); folders != nil {
		wider := past.check(past.formerPaths(slices.Concat(paths, folders), s.View), uncapped).Findings
		shown = slices.Concat(slices.DeleteFunc(shown, speaksForMany), slices.DeleteFunc(wider, func(f finding.Finding) bool { return !speaksForMany(f) }))
	}
	options := s.options
	options.old = &oldFindings{past, shown, report.Suppressed, past.repath()}
	return newSnapshot(s.View, options), past.Err()
}

func speaksForMany(f finding.Finding) bool { return f.SpeaksFor != "" }

// spokenForBeyond returns the plugins and projects that reach beyond the paths, and
// have a finding in them. At the revision, another of their skills may have carried it.
func (s *Snapshot) spokenForBeyond(paths []string) (folders []string) {
	covered := func(dir string) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return files.Within(path, dir) })
	}
	if covered(s.View.GitRoot(paths[0])) {
		return nil
	}
	for _, f := range s.Check(paths).Findings {
		if speaksForMany(f) && !covered(f.SpeaksFor) && !slices.Contains(folders, f.SpeaksFor) {
			folders = append(folders, f.SpeaksFor)
		}
	}
	return folders
}

// formerPaths returns where the files at and below paths were.
func (p *Past) formerPaths(paths []string, now *files.View) []string {
	former, renames := slices.Clone(paths), p.Renames()
	for _, old := range slices.Sorted(maps.Keys(renames)) { // a folder comes before what it holds
		for _, path := range paths {
			from, path := old, now.Real(path)
			if files.Within(renames[old], path) {
				from += path[len(renames[old]):]
			} else if !files.Within(path, renames[old]) {
				continue
			}
			if from = p.spelled(from); !slices.ContainsFunc(former, func(dir string) bool { return files.Within(dir, from) }) {
				former = append(former, from)
			}
		}
	}
	return slices.DeleteFunc(former, func(path string) bool { return !p.View.IsPresent(path) })
}

func (p *Past) repath() *strings.Replacer {
	renames := p.Renames()
	var pairs []string
	for _, old := range slices.Backward(slices.Sorted(maps.Keys(renames))) { // the longer path wins
		pairs = append(pairs, files.Show(p.realTop, old), files.Show(p.realTop, renames[old]))
	}
	return strings.NewReplacer(pairs...)
}

// leaveOut takes the old findings out of a report on a view.
func (o *oldFindings) leaveOut(view *files.View, report Report) Report {
	report.Findings, report.Old = o.newAmong(view, report.Findings, o.shown)
	report.Suppressed, _ = o.newAmong(view, report.Suppressed, o.suppressed)
	return report
}

// traits are what tells a finding from others of its rule in its file.
type traits struct {
	finding.Finding
	file                 string // or the folder for which it speaks
	wording              string // the message without its numbers
	marked, line, around string
	moved, paired        bool
}

// A number that stands alone, or after a path, is a line or a count.
var numberInMessage = regexp.MustCompile(`[ (~:]\d+(?:[,.]\d+)*(?:[ )%]|[.,:;](?: |$)|$)`)

func traitsOf(view *files.View, f finding.Finding) *traits {
	const reach = 200     // bytes; a line may be a whole file
	if speaksForMany(f) { // neither the skill that carries it nor its counts tell it apart
		return &traits{Finding: f, file: f.SpeaksFor, wording: strings.Join(f.Runtimes, " "), marked: fmt.Sprint(f.Severity)}
	}
	src := view.Read(f.Path).Text
	start := min(f.Span.Start, len(src))
	end := min(max(start, f.Span.End), len(src))
	before, after := strings.Split(src[max(0, start-reach):start], "\n"), strings.Split(src[end:min(end+reach, len(src))], "\n")
	plain := func(lines ...[]string) string {
		return text.Squeeze(strings.Join(slices.Concat(lines...), " "))
	}
	return &traits{
		Finding: f, file: f.Path, wording: numberInMessage.ReplaceAllString(f.Message.TODO(), " # "), marked: plain([]string{src[start:min(end, start+reach)]}),
		line: plain(before[len(before)-1:], after[:1]), around: plain(before[max(0, len(before)-3):], after[:min(3, len(after))]),
	}
}

// newAmong pairs each old finding with one of the present ones at most, and returns the rest.
// Joined findings are paired place by place. Of one that is partly old, the new places are left.
func (o *oldFindings) newAmong(view *files.View, present, old []finding.Finding) (fresh []finding.Finding, leftOut int) {
	var then, now []*traits
	var oldPlaces []finding.Finding
	for _, f := range old {
		oldPlaces = append(oldPlaces, f.Places()...)
	}
	for _, f := range oldPlaces {
		t := traitsOf(o.past.View, f)
		file := o.past.Now(t.file)
		t.file, t.moved = file, file != t.file
		for _, place := range f.Related {
			t.moved = t.moved || o.past.Now(place.Path) != place.Path
		}
		then = append(then, t)
	}
	places := make([][]*traits, len(present))
	for i, f := range present {
		for _, place := range f.Places() {
			places[i] = append(places[i], traitsOf(view, place))
		}
		now = append(now, places[i]...)
	}
	// The closest likeness comes first, so that of two equal findings the added one is left.
	always := func(_, _ *traits) bool { return true }
	pair(then, now, func(t *traits) [3]string { return [3]string{t.wording, t.marked, t.around} }, always)
	pair(then, now, func(t *traits) [3]string { return [3]string{t.wording, t.marked, t.line} }, always)
	pair(then, now, func(t *traits) [3]string { return [3]string{t.wording} }, always)
	for _, t := range then {
		t.wording = o.repath.Replace(t.wording)
	}
	pair(then, now, func(t *traits) [3]string { return [3]string{t.wording} }, always)
	// A message may also name a folder that moved, or a runtime that no longer judges.
	pair(then, now, func(t *traits) [3]string { return [3]string{t.marked} }, func(old, t *traits) bool {
		known := !slices.ContainsFunc(t.Runtimes, func(name string) bool { return !slices.Contains(old.Runtimes, name) })
		return known && (old.moved || len(t.Runtimes) < len(old.Runtimes))
	})
	for i, f := range present {
		if !slices.ContainsFunc(places[i], func(t *traits) bool { return t.paired }) {
			fresh = append(fresh, f)
			continue
		}
		leftOut++
		for _, t := range places[i] {
			if !t.paired {
				fresh = append(fresh, t.Finding)
			}
		}
	}
	return finding.Sorted(fresh), leftOut
}

// pair marks findings of one rule and file that have the same key. One that has become more severe is new.
func pair(then, now []*traits, keyOf func(*traits) [3]string, fits func(old, t *traits) bool) {
	type key struct {
		path   string
		rule   *rule.Rule
		secret string // another key in the same place is a new finding
		traits [3]string
	}
	waiting := map[key][]*traits{}
	for _, t := range then {
		if k := (key{t.file, t.Rule, t.Secret, keyOf(t)}); !t.paired {
			waiting[k] = append(waiting[k], t)
		}
	}
	for _, t := range now {
		k := key{t.file, t.Rule, t.Secret, keyOf(t)}
		alike := waiting[k]
		if t.paired {
			continue
		}
		if i := slices.IndexFunc(alike, func(old *traits) bool { return old.Severity <= t.Severity && fits(old, t) }); i >= 0 {
			alike[i].paired, t.paired = true, true
			alike[i], waiting[k] = alike[0], alike[1:]
		}
	}
}
