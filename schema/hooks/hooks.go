// Package hooks reads a map of events to hooks, from JSON or YAML, with byte
// spans. It runs nothing, and does not know what a runtime does about an invalid hook.
package hooks

import (
	"net/url"
	"slices"
	"strconv"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

// Document is the parsed content of a map of events.
type Document struct {
	Groups   []Group
	Unknown  []*tree.Node // the keys that are not events
	Problems []Problem    // one for each entry that is left out
}

// Group is the hooks that share an event and a matcher.
type Group struct {
	Event   string
	Matcher *tree.Node // or nil
	Hooks   []Hook
}

// Hook is one handler with a valid structure.
type Hook struct {
	*tree.Node
	Type    string
	Command *tree.Node // nil for another type
}

// Problem is an entry of the wrong shape.
type Problem struct {
	Event         string
	Span          text.Span
	Cause, Advice message.Message
	Repair        string // what to write in place of Span, or ""
}

// requiredKeys lists the keys that each type of hook needs.
var requiredKeys = map[string][]string{
	"command":  {"command"},
	"prompt":   {"prompt"},
	"agent":    {"prompt"},
	"http":     {"url"},
	"mcp_tool": {"server", "tool"},
}

// Read parses a map of events, and checks it against the events of a catalogue.
func Read(root *tree.Node, events []schema.Field) (d Document) {
	for _, pair := range root.Entries() {
		event, known := find(events, pair.Key.Text)
		switch {
		case root.Get(pair.Key.Text) != pair.Value || pair.Value.Is(tree.Null):
		case !known:
			d.Unknown = append(d.Unknown, pair.Key)
		case !pair.Value.Is(tree.List):
			d.addProblem(event.Name, &Problem{
				Span:   pair.Key.Span,
				Cause:  message.New("%s contains %s, not a list", event.Name, pair.Value.Kind.Message()),
				Advice: message.New("Write a list of entries, each with its own hooks."),
			})
		default:
			for _, entry := range pair.Value.Items {
				d.group(event, entry)
			}
		}
	}
	return d
}

func find(fields []schema.Field, name string) (schema.Field, bool) {
	if i := slices.IndexFunc(fields, func(f schema.Field) bool { return f.Name == name }); i >= 0 {
		return fields[i], true
	}
	return schema.Field{}, false
}

func (d *Document) addProblem(event string, p *Problem) bool {
	if p != nil {
		p.Event = event
		d.Problems = append(d.Problems, *p)
	}
	return p != nil
}

func (d *Document) group(event schema.Field, entry *tree.Node) {
	problem := schemaError(entry, message.New("an entry of %s", event.Name), event.Nested)
	if problem != nil && entry.Get("hooks") == nil && (entry.Get("type") != nil || entry.Get("command") != nil) {
		problem.Cause = message.New("this entry has no key hooks")
		problem.Advice = message.New("Move the handler into a list under the key hooks.")
	}
	if d.addProblem(event.Name, problem) {
		return
	}
	group := Group{Event: event.Name, Matcher: entry.Get("matcher")}
	handler, _ := find(event.Nested, "hooks")
	for _, n := range entry.Get("hooks").Elements() {
		if d.addProblem(event.Name, schemaError(n, message.New("a hook"), handler.Nested)) || d.addProblem(event.Name, unusable(n)) {
			continue
		}
		hook := Hook{Node: n, Type: n.Get("type").Str()}
		if hook.Type == "command" {
			hook.Command = n.Get("command")
		}
		group.Hooks = append(group.Hooks, hook)
	}
	d.Groups = append(d.Groups, group)
}

// opening returns the span of a map's first key, because the whole map may fill many lines.
func opening(n *tree.Node) text.Span {
	if len(n.Pairs) > 0 {
		return n.Pairs[0].Key.Span
	}
	return n.Span
}

// schemaError returns the first way in which a map does not match its fields, or nil.
func schemaError(n *tree.Node, what message.Message, fields []schema.Field) *Problem {
	if !n.Is(tree.Map) {
		return &Problem{Span: n.Span, Cause: message.New("%s is %s, not a map", what, n.Kind.Message())}
	}
	for _, field := range fields {
		switch value := n.Get(field.Name); {
		case value == nil && field.Required:
			return &Problem{Span: opening(n), Cause: message.New("%s has no key %s", what, field.Name), Advice: message.New("Add it.")}
		case value == nil:
		case !field.Type.Takes(value.Kind):
			p := &Problem{Span: value.Span, Cause: message.New("%s is %s, not a %s", field.Name, value.Kind.Message(), field.Type.Message())}
			number, err := strconv.Atoi(value.Str())
			isQuotedNumber := field.Type == schema.Number && err == nil && strconv.Itoa(number) == value.Text
			isQuotedBoolean := field.Type == schema.Boolean && (value.Str() == "true" || value.Str() == "false")
			if isQuotedNumber || isQuotedBoolean {
				p.Advice, p.Repair = message.New("Remove the quotes."), value.Text
			}
			return p
		case field.Values != nil && !slices.Contains(field.Values, value.Text):
			return &Problem{
				Span:  value.Span,
				Cause: message.New("%s %s is not %s", field.Name, text.Quote(value.Text), message.Or(field.Values)),
			}
		}
	}
	return nil
}

// unusable returns the problem of a handler that cannot be used although its keys have the right types, or nil.
func unusable(n *tree.Node) *Problem {
	kind := n.Get("type").Str()
	for _, key := range requiredKeys[kind] {
		if n.Get(key) == nil {
			return &Problem{Span: opening(n), Cause: message.New("a hook of type %s has no key %s", kind, key), Advice: message.New("Add it.")}
		}
	}
	if timeout := n.Get("timeout"); timeout != nil {
		seconds, err := strconv.ParseFloat(timeout.Text, 64)
		if err == nil && seconds <= 0 {
			return &Problem{
				Span:   timeout.Span,
				Cause:  message.New("timeout is not greater than 0"),
				Advice: message.New("Give it in seconds, or remove it."),
			}
		}
	}
	for _, arg := range n.Get("args").Elements() {
		if !arg.Is(tree.String) {
			return &Problem{
				Span:   arg.Span,
				Cause:  message.New("an argument is %s, not a string", arg.Kind.Message()),
				Advice: message.New("Put it in quotes."),
			}
		}
	}
	if kind == "http" {
		address := n.Get("url")
		parsed, err := url.Parse(address.Text)
		if err == nil && parsed.Scheme == "" {
			return &Problem{Span: address.Span, Cause: message.New("%s is not a URL", text.Quote(address.Text))}
		}
	}
	return nil
}
