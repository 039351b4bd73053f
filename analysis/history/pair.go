package history

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

// traits distinguish a finding from the others of its rule in its file.
type traits struct {
	finding.Finding
	file    string          // or the folder that the finding is about; at its present path
	wording message.Message // the message without its line numbers and counts

	marked string // the text in its span
	line   string // the rest of its line
	around string // the rest of its line, and the two lines before and after it

	moved  bool // its file, or a related one, has been renamed
	paired bool
}

// pairingKey is the traits that one round of pairing compares. It leaves the others zero.
type pairingKey struct {
	wording         message.Message
	marked, context string
}

// looseNumber matches a number that stands alone, or follows a path. It is most likely a line or a count.
var looseNumber = memo.Regexp(`[ (~:]\d+(?:[,.]\d+)*(?:[ )%]|[.,:;](?: |$)|$)`)

// withoutNumbers removes the line numbers and counts from a message, since an unrelated edit can change them.
func withoutNumbers(m message.Message) message.Message {
	m = message.Map(m, func(int) int { return 0 })
	m = message.Map(m, func(float64) float64 { return 0 })
	m = message.Map(m, func(message.Number) message.Number { return 0 })
	// Text that is not ours, such as the error of a parser, may have them too.
	return message.Map(m, func(foreign string) string { return looseNumber().ReplaceAllString(foreign, " # ") })
}

// withPaths replaces each path in a message by what locate returns for it. How a path is shown no longer counts.
func withPaths(m message.Message, locate func(string) string) message.Message {
	return message.Map(m, func(p message.Path) message.Path {
		if !filepath.IsAbs(p.Full) {
			return p
		}
		return message.Path{Full: locate(p.Full)}
	})
}

func traitsOf(view *files.View, f finding.Finding) *traits {
	const reach = 200         // bytes; a line may be a whole file
	if isAboutManySkills(f) { // neither the skill that carries it nor its counts tell it apart
		return &traits{Finding: f, file: f.AboutFolder, wording: message.Series(f.Runtimes), marked: fmt.Sprint(f.Severity)}
	}
	src := view.Read(f.Path).Text
	start := min(f.Span.Start, len(src))
	end := min(max(start, f.Span.End), len(src))
	before := strings.Split(src[max(0, start-reach):start], "\n")
	after := strings.Split(src[end:min(end+reach, len(src))], "\n")
	plain := func(lines ...[]string) string {
		return text.Squeeze(strings.Join(slices.Concat(lines...), " "))
	}
	return &traits{
		Finding: f,
		file:    f.Path,
		wording: withoutNumbers(f.Message),
		marked:  text.Squeeze(src[start:min(end, start+reach)]),
		line:    plain(before[len(before)-1:], after[:1]),
		around:  plain(before[max(0, len(before)-3):], after[:min(3, len(after))]),
	}
}

// newAmong pairs each old finding with one of the present ones at most, and returns the rest.
// Joined findings are paired place by place. If only some places are old, the new ones are returned.
func (o *oldFindings) newAmong(view *files.View, present, old []finding.Finding) (fresh []finding.Finding, leftOut int) {
	var then, now []*traits
	var oldPlaces []finding.Finding
	for _, f := range old {
		oldPlaces = append(oldPlaces, f.Places()...)
	}
	for _, f := range oldPlaces {
		t := traitsOf(o.past.View, f)
		file := o.past.CurrentPath(t.file)
		t.moved = file != t.file
		t.file = file
		for _, place := range f.Related {
			t.moved = t.moved || o.past.CurrentPath(place.Path) != place.Path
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
	// The strictest key comes first, so that of two equal findings the one that was added counts as new.
	byWording := func(t *traits) pairingKey { return pairingKey{wording: t.wording} }
	always := func(_, _ *traits) bool { return true }
	pair(then, now, func(t *traits) pairingKey { return pairingKey{t.wording, t.marked, t.around} }, always)
	pair(then, now, func(t *traits) pairingKey { return pairingKey{t.wording, t.marked, t.line} }, always)
	pair(then, now, byWording, always)
	for _, t := range then {
		t.wording = withPaths(t.wording, o.past.CurrentPath)
	}
	for _, t := range now {
		t.wording = withPaths(t.wording, func(path string) string { return path })
	}
	pair(then, now, byWording, always)
	// A message may also name a folder that moved, or a runtime that no longer judges.
	pair(then, now, func(t *traits) pairingKey { return pairingKey{marked: t.marked} }, func(old, t *traits) bool {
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
func pair(then, now []*traits, keyOf func(*traits) pairingKey, fits func(old, t *traits) bool) {
	type key struct {
		path       string
		rule       *rule.Rule
		secret     string // another key in the same place is a new finding
		pairingKey pairingKey
	}
	waiting := map[key][]*traits{}
	for _, t := range then {
		if !t.paired {
			k := key{t.file, t.Rule, t.Secret, keyOf(t)}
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
