package audit

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

// allTools is the ability of a subagent that names no tools.
var allTools = message.New("all tools")

func (s *source) tools(value *tree.Node, group Group) {
	for _, n := range scalars(value) {
		for _, tool := range s.toolsIn(n) {
			s.addName(group, n.Span.Start, tool)
		}
	}
}

// toolsIn splits at commas and spaces, but not within the brackets of Bash(git add *).
func (s *source) toolsIn(n *tree.Node) (tools []string) {
	if !s.affords(len(n.Text)) {
		return nil
	}
	depth, start := 0, 0
	for at, c := range n.Text + "\n" {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth = max(0, depth-1)
		case at == len(n.Text) || depth == 0 && strings.ContainsRune(", \t\n", c):
			if tool := strings.Trim(n.Text[start:at], `[]"'`); tool != "" && tool != "-" {
				tools = append(tools, text.Squeeze(tool))
			}
			start = at + 1
		}
	}
	return tools
}

// subagentTools adds the tools that a subagent has. A map turns single tools on or off, and the subagent keeps the rest.
func (s *source) subagentTools(front *tree.Node) {
	var denied []string
	for _, n := range scalars(front.Merged("disallowedTools")) {
		denied = append(denied, s.toolsIn(n)...)
	}
	value := front.Merged("tools")
	hasAll := value == nil || value.Is(tree.Map) && !value.Get("*").IsBool(false)
	at := 0
	if value != nil {
		at = value.Span.Start
	}
	for _, pair := range value.Entries() {
		if pair.Value.IsBool(false) {
			denied = append(denied, pair.Key.Text)
		} else if !hasAll {
			s.addName(SubagentTool, pair.Key.Span.Start, pair.Key.Text)
		}
	}
	for _, n := range scalars(value) {
		for _, tool := range s.toolsIn(n) {
			if tool == "*" {
				hasAll = true
			} else if !slices.Contains(denied, tool) {
				s.addName(SubagentTool, n.Span.Start, tool)
			}
		}
	}
	if !hasAll {
		return
	}
	slices.Sort(denied)
	all := Ability{Group: SubagentTool, Text: allTools, Path: s.path, Line: s.line(at), allTools: true, except: strings.Join(denied, ", ")}
	if all.except != "" {
		all.Text = message.New("all tools except %s", message.Series(denied))
	}
	s.record(all)
}

// includes reports whether a is "all tools", possibly with exceptions, and covers the tools of another ability.
func (a Ability) includes(other Ability) bool {
	isExcluded := func(tool string) bool {
		if other.allTools {
			return tool != "" && !slices.Contains(strings.Split(other.except, ", "), tool)
		}
		return tool == other.Name
	}
	return a.allTools && other.Group == SubagentTool && !slices.ContainsFunc(strings.Split(a.except, ", "), isExcluded)
}

// askingModes are those in which a call that changes something outside the project needs approval, or is refused.
var askingModes = strings.Fields("default plan dontAsk untrusted on-request on-failure read-only workspace-write")

func (s *source) permissionMode(pair tree.Pair) {
	mode := pair.Value.Str()
	switch {
	case mode == "" || slices.Contains(askingModes, mode):
	case s.inFrontmatter && s.origin.inPlugin: // only Claude Code has the field, and ignores it there
	case strings.HasSuffix(schema.PlainKey(pair.Key.Text), "mode"):
		s.add(Granted, pair.Value.Span.Start, message.New("all that the mode %s allows", mode))
	default:
		s.add(Granted, pair.Value.Span.Start, message.New("all that %s = %s allows", pair.Key.Text, mode))
	}
}

// permissions reads the rules that allow: a list of them, or a map of tools to an effect or to patterns.
func (s *source) permissions(value *tree.Node) {
	allow := func(effect *tree.Node, tool, pattern string) {
		if effect.Str() != "allow" || !s.affords(len(tool)+len(pattern)) {
			return
		}
		if pattern != "" && pattern != "*" {
			tool += "(" + pattern + ")"
		}
		s.addName(Granted, effect.Span.Start, cmp.Or(tool, "*"))
	}
	allow(value, "", "")
	s.tools(value.Get("allow"), Granted)
	for _, rule := range value.Elements() {
		allow(rule.Get("effect"), rule.Get("action").Str(), rule.Get("resource").Str())
	}
	for _, tool := range value.Entries() {
		allow(tool.Value, tool.Key.Text, "")
		for _, pattern := range tool.Value.Entries() {
			allow(pattern.Value, tool.Key.Text, pattern.Key.Text)
		}
	}
}
