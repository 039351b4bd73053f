// Package hooks reads a map of events to hooks, from JSON or YAML, with byte
// spans. It runs nothing, and does not know what a runtime does about an invalid hook.
package hooks

import (
	"cmp"
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/schema"
)

// Document is the parsed content of a map of events.
type Document struct {
	Groups   []Group
	Unknown  []*tree.Node // the keys that are not events
	Problems []Problem    // one for each entry that is left out
	Ignored  []Problem    // one for each value that is left out of an entry that stays
}

// Group is the hooks that share an event and a matcher.
type Group struct {
	*tree.Node
	Event   string        // its name in the catalogue
	Fields  schema.Fields // the keys that are read in it; nil if the entry is itself the handler
	Matcher *tree.Node    // a string, or nil
	Hooks   []Hook
}

// Hook is one handler with a valid structure.
type Hook struct {
	*tree.Node
	Type    string
	Fields  schema.Fields // the keys that a handler of any type may have in its place
	Command *tree.Node    // nil for another type
}

// Reads reports whether a handler of this type reads a key.
func (h Hook) Reads(key string) bool {
	field, known := h.Fields.Lookup(key)
	return known && isFor(field, h.Type)
}

func isFor(field schema.Field, kind string) bool {
	return field.OnlyFor == nil || slices.Contains(field.OnlyFor, kind)
}

// Read parses a map of events as a runtime's field for hooks describes it. If an entry's key hooks is not
// required, the entry may be a handler itself. If a handler's type is not required, its default applies.
func Read(root *tree.Node, format schema.Field) Document {
	r := reader{lenient: format.Lenient}
	for _, pair := range root.Entries() {
		event, known := format.Nested.Lookup(pair.Key.Text)
		r.event = event.Name
		switch {
		case root.Get(pair.Key.Text) != pair.Value || pair.Value.Is(tree.Null):
		case !known:
			r.Unknown = append(r.Unknown, pair.Key)
		case !pair.Value.Is(tree.List):
			r.refuse(&Problem{
				Span:   pair.Key.Span,
				Cause:  message.New("%s contains %s, not a list", event.Name, pair.Value.Kind.Message()),
				Advice: message.New("Write a list of entries, each with its own hooks."),
			})
		default:
			for _, entry := range pair.Value.Items {
				r.entry(entry, event.Nested)
			}
		}
	}
	return r.Document
}

type reader struct {
	Document
	lenient bool
	event   string // the one that is being read
}

// refuse records the problem for which an entry is left out, and reports whether there is one.
func (r *reader) refuse(p *Problem) bool {
	if p != nil {
		p.Event = r.event
		r.Problems = append(r.Problems, *p)
	}
	return p != nil
}

// entry reads one item of an event's list.
func (r *reader) entry(n *tree.Node, fields schema.Fields) {
	what := message.New("an entry of %s", r.event)
	if r.refuse(notMap(n, what)) {
		return
	}
	group := Group{Node: n, Event: r.event}
	if matcher := n.Get("matcher"); matcher.Is(tree.String) {
		group.Matcher = matcher
	}
	list, _ := fields.Lookup("hooks")
	isHandler := slices.ContainsFunc([]string{"type", "command", "url", "prompt"}, func(key string) bool { return n.Get(key) != nil })
	switch {
	case r.value(n, "hooks") != nil:
		group.Fields = slices.DeleteFunc(slices.Clone(fields), func(f schema.Field) bool { return !slices.Contains(groupKeys, f.Name) })
		if !r.checkKeys(n, group.Fields, "") {
			return
		}
		for _, item := range n.Get("hooks").Items {
			r.handler(&group, item, list.Nested)
		}
	case isHandler && !list.Required:
		r.handler(&group, n, fields)
	case isHandler:
		r.refuse(&Problem{
			Span: opening(n), Cause: message.New("this entry has no key hooks"),
			Advice: message.New("Move the handler into a list under the key hooks."),
		})
	case !list.Required && KeyMeantAs(n, "command") != nil:
		r.refuse(missing(n, what, "command"))
	default:
		r.refuse(missing(n, what, "hooks"))
	}
	if group.Fields != nil || group.Hooks != nil {
		r.Groups = append(r.Groups, group)
	}
}

// groupKeys are the keys of an entry that has a list of handlers. Its other keys are for an entry that is a handler itself.
var groupKeys = []string{"matcher", "hooks", "if", "sequential"}

// requiredKeys lists the keys that each type of hook needs.
var requiredKeys = map[string][]string{
	"command":  {"command"},
	"prompt":   {"prompt"},
	"agent":    {"prompt"},
	"http":     {"url"},
	"url":      {"url"},
	"mcp_tool": {"server", "tool"},
}

// handler adds a handler to its group, if it is valid.
func (r *reader) handler(group *Group, n *tree.Node, fields schema.Fields) {
	if r.refuse(notMap(n, message.New("a hook"))) {
		return
	}
	typeField, _ := fields.Lookup("type")
	if typeField.Required && n.Get("type") == nil {
		r.refuse(missing(n, message.New("a hook"), "type"))
		return
	}
	hook := Hook{Node: n, Type: cmp.Or(n.Get("type").Str(), typeField.Default), Fields: fields}
	if !r.checkKeys(n, fields, hook.Type) || r.refuse(r.incomplete(hook)) {
		return
	}
	if !r.lenient && r.refuse(unusable(hook)) {
		return
	}
	if hook.Type == "command" {
		hook.Command = n.Get("command")
	}
	group.Hooks = append(group.Hooks, hook)
}

// value returns the value of a key, or nil if it is not set. To a lenient reader, null is not set.
func (r *reader) value(n *tree.Node, key string) *tree.Node {
	value := n.Get(key)
	if r.lenient && value.Is(tree.Null) {
		return nil
	}
	return value
}

// checkKeys checks the values in a group, or in a handler of some type. It reports whether that can be used.
func (r *reader) checkKeys(n *tree.Node, fields schema.Fields, kind string) bool {
	var ignored []Problem
	for _, field := range fields {
		value := r.value(n, field.Name)
		if value == nil || !isFor(field, kind) {
			continue
		}
		p := wrongValue(field, value)
		isEssential := slices.Contains([]string{"type", "hooks", "args"}, field.Name) || slices.Contains(requiredKeys[kind], field.Name)
		switch {
		case p == nil:
		case r.lenient && !isEssential, field.Fallbacks[kind] != "":
			p.Event, p.Fallback = r.event, field.Fallbacks[kind]
			ignored = append(ignored, *p)
		default:
			r.refuse(p)
			return false
		}
	}
	r.Ignored = append(r.Ignored, ignored...)
	return true
}

// incomplete returns the problem of a handler that lacks what its type needs, or nil.
func (r *reader) incomplete(hook Hook) *Problem {
	for _, key := range requiredKeys[hook.Type] {
		value := hook.Get(key)
		switch {
		case value == nil:
			return missing(hook.Node, message.New("a hook of type %s", hook.Type), key)
		case r.lenient && value.Str() == "":
			pair, _ := hook.Pair(key)
			return &Problem{Span: pair.Key.Span, Cause: message.New("its %s is empty", key), Advice: message.New("Fill it in.")}
		}
	}
	return nil
}
