package audit

import (
	"strings"

	"skillsp/internal/base/text"
	"skillsp/internal/base/tree"
)

// hooks finds the handlers at any depth. The first key on the way names the event.
func (s *source) hooks(n *tree.Node, event string, seen map[*tree.Node]bool) {
	if n == nil || seen[n] {
		return
	}
	seen[n] = true
	defer delete(seen, n)
	if !s.affords(len(event)) {
		return
	}
	if matcher := n.Get("matcher").Str(); matcher != "" {
		event += " (" + matcher + ")"
	}
	for _, item := range n.Elements() {
		s.hooks(item, event, seen)
	}
	for _, pair := range n.Entries() {
		value, lead := pair.Value, strings.TrimSpace(event)+": "
		switch key := pair.Key.Text; {
		case !s.affords(len(lead) + len(value.Text)):
		case value.Is(tree.Map) || value.Is(tree.List):
			if event == "" && key != "hooks" && key != tree.MergeKey {
				s.hooks(value, key, seen)
			} else {
				s.hooks(value, event, seen)
			}
		case key == "command" || key == "bash" || key == "powershell":
			s.command(Hook, lead, value, n)
		case key == "url":
			s.add(Hook, value.Span.Start, lead+"posts to "+value.Text)
			s.values(n)
		case key == "prompt":
			s.add(Hook, value.Span.Start, lead+"asks a model: "+text.Squeeze(value.Text))
		case key == "tool":
			s.add(Hook, value.Span.Start, lead+"calls "+value.Text+" of the MCP server "+n.Get("server").Str())
		}
	}
}

// affords counts the work on one value, which YAML's aliases can repeat without end.
func (s *source) affords(size int) bool {
	const most, least = 8 << 20, 64
	if s.spent > most {
		return false
	}
	if s.spent += least + size; s.spent > most {
		s.unread(s.path, "its fields expand to more than 8 MiB")
	}
	return true
}

func sizeOf(n *tree.Node) (size int) {
	for inner := range n.All() {
		size += len(inner.Text) + 1
	}
	return size
}

func (s *source) servers(n *tree.Node, title string) {
	for _, item := range n.Elements() {
		if name := item.Get("name").Str(); name != "" {
			s.server(item, title+" "+name)
			continue
		}
		for _, pair := range item.Entries() {
			s.server(pair.Value, title+" "+pair.Key.Text)
		}
	}
	for _, pair := range n.Entries() {
		if key := plainKey(pair.Key); key == "mcpservers" || key == "lspservers" || key == "servers" {
			for _, inner := range pair.Value.Entries() {
				s.server(inner.Value, serverTitle(key)+" "+inner.Key.Text)
			}
		}
		s.server(pair.Value, title+" "+pair.Key.Text)
	}
}

func (s *source) server(n *tree.Node, title string) {
	for _, pair := range n.Entries() {
		switch pair.Key.Text {
		case "command", "headersHelper":
			s.command(Server, title+": ", pair.Value, n)
		case "url", "httpUrl", "serverUrl":
			if s.affords(sizeOf(n)) {
				s.add(Server, pair.Value.Span.Start, title+": connects to "+pair.Value.Text)
				s.values(n)
			}
		}
	}
}

// command adds a command with the arguments that stand beside it.
func (s *source) command(group Group, lead string, command, owner *tree.Node) {
	if !s.affords(sizeOf(owner)) {
		return
	}
	var words []string
	for _, n := range scalars(command) {
		if s.affords(len(n.Text)) {
			words = append(words, n.Text)
		}
	}
	place := func(int) int { return command.Span.Start }
	for _, arg := range scalars(owner.Get("args")) {
		if !s.affords(len(arg.Text)) {
			return
		}
		if !strings.ContainsAny(arg.Text, " \n") {
			words = append(words, arg.Text)
			continue
		}
		words = append(words, "'"+strings.ReplaceAll(arg.Text, "'", `'\''`)+"'")
	}
	code := strings.Join(words, " ")
	s.add(group, command.Span.Start, lead+oneLine(code))
	s.run(code, place)
	s.values(owner)
}

// values reads the hosts and variables in the rest of a handler, such as its headers.
func (s *source) values(owner *tree.Node) {
	for _, key := range []string{"url", "httpUrl", "serverUrl", "env", "environment", "headers"} {
		for n := range owner.Get(key).All() {
			place := func(int) int { return n.Span.Start }
			s.urls(n.Text, CodeHost, place)
			s.expansions(n.Text, CodeVariable, place)
		}
	}
}

// oneLine keeps the line ends of code visible, since they part its commands.
func oneLine(code string) string {
	var lines []string
	for line := range strings.Lines(code) {
		if line = text.Squeeze(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ⏎ ")
}
