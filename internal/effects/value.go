package effects

import (
	"cmp"
	"slices"
	"strings"
)

// Marks in the text of a value. They can be part of a name, so that code which contains one still parses.
const (
	unknown = "_0computed_" // a part that is computed
	root    = "ǂ"           // the root folder
)

// Limits on one value. What exceeds them becomes unknown.
const (
	maxAlternatives = 64
	maxItems        = 256
	maxText         = 64 << 10
)

// value is everything that an expression may be. The zero value is unknown. Its slices are never changed.
type value struct {
	texts     []string
	lists     [][]value
	objects   []*object
	functions []*function
	name      string // of something in a library, such as "os.path"
	none      bool   // it is null, or the output of a command that prints nothing
	origin    Origin
	line      int // of the call that passed it to a function, or 0
}

// object is a dict, an object, or a class together with all its instances.
type object struct {
	keys    []string
	members map[string]value
}

var nothing = value{none: true}

func textOf(s string) value { return value{texts: []string{s}} }

func listOf(items ...value) value { return value{lists: [][]value{capped(items)}} }

func capped(items []value) []value {
	if len(items) > maxItems {
		return append(items[:maxItems:maxItems], value{})
	}
	return items
}

func newObject() value { return value{objects: []*object{{members: map[string]value{}}}} }

// asText returns the texts that a value may be. There is at least one.
func (v value) asText() []string {
	if len(v.texts) == 0 {
		return []string{unknown}
	}
	return v.texts
}

// only returns the text of a value that has just one, and otherwise unknown.
func (v value) only() string {
	if len(v.texts) != 1 {
		return unknown
	}
	return v.texts[0]
}

// alternatives is asText, but has no text for a value that is known to be a list.
func (v value) alternatives() []string {
	if len(v.lists) > 0 {
		return v.texts
	}
	return v.asText()
}

// opaque returns an unknown value that is made from some others.
func opaque(sources ...value) (v value) {
	for _, source := range sources {
		v.origin = max(v.origin, source.origin)
	}
	return v
}

// with returns a value of the same origin that has other texts.
func (v value) with(texts ...string) value {
	return value{texts: texts, origin: v.origin, line: v.line}
}

func (m *machine) mapped(v value, change func(string) string) value {
	var texts []string
	for _, s := range v.asText() {
		texts = m.withText(texts, change(s))
	}
	return v.with(texts...)
}

// withText adds an alternative to a slice that no value has yet.
func (m *machine) withText(texts []string, s string) []string {
	if !m.spend(1+len(s)/64) || len(s) > maxText || len(texts) >= maxAlternatives {
		s = unknown
	}
	if slices.Contains(texts, s) {
		return texts
	}
	return append(texts, s)
}

// combined applies a function to each pair of texts.
func (m *machine) combined(a, b value, combine func(a, b string) string) value {
	v := value{origin: max(a.origin, b.origin), line: cmp.Or(a.line, b.line)}
	if len(a.texts) > 1 && len(a.texts)*len(b.texts) > maxAlternatives {
		b = value{} // the start of a path or a command says the most
	}
	for _, left := range a.asText() {
		for _, right := range b.asText() {
			v.texts = m.withText(v.texts, combine(left, right))
		}
	}
	return v
}

// concat joins texts. An empty text before a slash counts as unknown: it is a folder that has not been set yet.
func (m *machine) concat(parts ...value) value {
	if len(parts) == 0 {
		return textOf("")
	}
	v := parts[0]
	for _, part := range parts[1:] {
		v = m.combined(v, part, func(a, b string) string {
			if a == "" && strings.HasPrefix(b, "/") {
				return unknown + b
			}
			if strings.HasSuffix(a, unknown) {
				return a + strings.TrimPrefix(b, unknown)
			}
			return a + b
		})
	}
	return v
}

func (m *machine) joined(items []value, separator value) value {
	var parts []value
	for i, item := range items {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, item)
	}
	return m.concat(parts...)
}

// union returns a value that may be any of the given ones.
func (m *machine) union(values ...value) value {
	all := nothing
	for _, v := range values {
		switch {
		case v.none || !m.spend(1):
		case all.none:
			all = v
		default:
			all = m.merged(all, v)
		}
	}
	return all
}

func (m *machine) merged(a, b value) value {
	v := value{name: cmp.Or(a.name, b.name), origin: max(a.origin, b.origin), line: cmp.Or(a.line, b.line)}
	v.texts = slices.Clip(a.alternatives())
	for _, s := range b.alternatives() {
		v.texts = m.withText(v.texts, s)
	}
	v.texts = withoutExpandedTilde(v.texts)
	v.objects = distinct(a.objects, b.objects)
	v.functions = distinct(a.functions, b.functions)
	m.spend(len(a.lists) + len(b.objects) + len(b.functions))
	v.lists = slices.Clone(a.lists)
	for _, list := range b.lists {
		v.lists = m.withList(v.lists, list)
	}
	if len(v.lists) > maxAlternatives {
		v.lists = v.lists[:maxAlternatives]
		v.texts = m.withText(slices.Clip(v.texts), unknown)
	}
	return v
}

// withoutExpandedTilde leaves out what code gives that expands the tilde of an unknown path, because that is no more than the path.
func withoutExpandedTilde(texts []string) []string {
	isBelowHome := func(s string) bool { return s == "~/"+unknown || s == "~"+unknown }
	if !slices.ContainsFunc(texts, isBelowHome) || !slices.Contains(texts, unknown) {
		return texts
	}
	return slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s == "~" || isBelowHome(s) })
}

func distinct[T comparable](a, b []T) []T {
	for _, item := range b {
		if len(a) < maxAlternatives && !slices.Contains(a, item) {
			a = append(slices.Clip(a), item)
		}
	}
	return a
}

// withList adds an alternative. Lists that start alike become one with the items of both, because otherwise each
// optional argument of a command would double their number.
func (m *machine) withList(lists [][]value, list []value) [][]value {
	for i, other := range lists {
		common := 0
		for common < min(len(list), len(other)) && slices.Equal(list[common].texts, other[common].texts) {
			common++
		}
		m.spend(1 + common/8)
		switch {
		case common == len(list):
		case common > 0 && endsWith(other, list[common:]):
		case common > 0 || len(other) == 0:
			m.spend(len(other) + len(list))
			lists[i] = capped(slices.Concat(other, list[common:]))
		default:
			continue
		}
		return lists
	}
	return append(lists, list)
}

func endsWith(list, end []value) bool {
	sameTexts := func(a, b value) bool { return slices.Equal(a.texts, b.texts) }
	return len(end) <= len(list) && slices.EqualFunc(list[len(list)-len(end):], end, sameTexts)
}

// extended returns the lists of a, each followed by the items of b.
func (m *machine) extended(a, b value) value {
	v := opaque(a, b)
	starts := a.lists
	if len(a.texts) > 0 || len(starts) == 0 {
		starts = append(slices.Clip(starts), []value{opaque(a)})
	}
	for _, start := range starts {
		for _, end := range b.asLists() {
			if m.spend(1+len(start)+len(end)) && len(v.lists) < maxAlternatives {
				v.lists = m.withList(v.lists, capped(slices.Concat(start, end)))
			}
		}
	}
	return v
}

// asLists returns the lists that a value may be. There is at least one.
func (v value) asLists() [][]value {
	if len(v.lists) == 0 {
		return [][]value{{opaque(v)}}
	}
	return v.lists
}

// items returns the items of all the lists that a value may be.
func (v value) items() []value {
	lists := v.asLists()
	if len(lists) == 1 {
		return slices.Clip(lists[0])
	}
	return capped(slices.Concat(lists...))
}

// element returns any item of a list.
func (m *machine) element(v value) value {
	all := v.items()
	m.spend(len(v.lists) * len(all) / 8)
	if len(v.texts) > 0 || len(all) == 0 {
		all = append(all, opaque(v))
	}
	return v.passedOn(m.union(all...))
}

// item returns an item of a list.
func (m *machine) item(v value, index int) value {
	var all []value
	for _, list := range v.lists {
		if index < len(list) {
			all = append(all, list[index])
		}
	}
	if len(v.texts) > 0 || len(all) == 0 {
		all = append(all, opaque(v))
	}
	return v.passedOn(m.union(all...))
}

// passedOn returns a part of v, with the line at which v was passed.
func (v value) passedOn(part value) value {
	part.line = cmp.Or(v.line, part.line)
	return part
}

// member returns a member of an object, or any member if the key is unknown.
func (m *machine) member(v value, key string) (member value, ok bool) {
	var all []value
	for _, o := range v.objects {
		if found, has := o.members[key]; has {
			all = append(all, found)
		} else if strings.Contains(key, unknown) && m.spend(len(o.keys)) {
			for _, each := range o.keys {
				all = append(all, o.members[each])
			}
		}
	}
	if len(all) == 0 {
		return opaque(v), false
	}
	return v.passedOn(m.union(all...)), true
}

// setMember adds to what a member may be.
func (m *machine) setMember(v value, key string, member value) {
	member.line = 0
	for _, o := range v.objects {
		if old, has := o.members[key]; has {
			o.members[key] = m.union(old, member)
			continue
		}
		o.keys = append(o.keys, key)
		o.members[key] = member
	}
}

// spread returns the items of a list. Of several lists, the first item may be that of any.
func (m *machine) spread(list value) []value {
	items := flattened([]value{list})
	m.spend(len(items) / 8)
	switch {
	case len(list.lists) == 0:
		return []value{opaque(list)}
	case len(items) > 0:
		items[0] = m.item(list, 0)
	}
	return items
}
