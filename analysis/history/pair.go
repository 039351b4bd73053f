package history

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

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
