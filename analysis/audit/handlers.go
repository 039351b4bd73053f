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

// handlerKeys are the keys of a hook or a server that start nothing by themselves.
var handlerKeys = schema.KeysOf(schema.Roles{
	schema.Environment: "env environment",
	schema.Harmless: `type name id title description version matcher if when args cwd shell model server input
		method statusMessage onFailure rewakeMessage rewakeSummary
		timeout headers httpHeaders envHttpHeaders bearerTokenEnvVar allowedEnvVars envVars value transport oauth tools includeTools
		excludeTools enabledTools disabledTools extensions extensionToLanguage fileExtensions workspaceFolder`,
})

// events reads a map of events, which may be under the key "hooks", next to modules.
func (s *source) events(root *tree.Node) {
	s.hooks(root, "", map[*tree.Node]bool{})
}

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
	label := message.Verbatim(strings.TrimSpace(event))
	for _, item := range n.Elements() {
		s.hooks(item, event, seen)
	}
	for _, pair := range n.Entries() {
		value := pair.Value
		role, _ := handlerKeys.Role("", pair.Key.Text)
		key := pair.Key.Text
		switch {
		case !s.affords(len(event) + len(value.Text)):
		case key == "modules":
			s.modules(value)
		case slices.Contains(commandKeys, key) && !value.Is(tree.Map):
			s.command(Hook, label, value, n)
		case role != schema.UnknownRole && (event != "" || value.Kind < tree.List):
		case value.Kind >= tree.List:
			if len(scalars(value)) > 0 {
				s.unknownHandlerKey(key, pair)
			}
			if key == "hooks" || key == tree.MergeKey {
				key = ""
			}
			s.hooks(value, cmp.Or(event, key), seen)
		case key == "url":
			s.add(Hook, value.Span.Start, labeled(label, message.New("posts to %s", value.Text)))
			s.values(n)
		case key == "prompt":
			s.add(Hook, value.Span.Start, labeled(label, message.New("asks a model: %s", text.Squeeze(value.Text))))
		case key == "tool":
			s.add(Hook, value.Span.Start, labeled(label, message.New("calls %s of the MCP server %s", value.Text, n.Get("server").Str())))
		default:
			s.unknownHandlerKey(key, pair)
		}
	}
}

// commandKeys contain the command of a hook, for all systems or for one.
var commandKeys = strings.Fields("command bash powershell windows linux osx commandWindows")

// unknownHandlerKey is unknownKey for a hook or a server, where a key of any name may run something.
func (s *source) unknownHandlerKey(name string, pair tree.Pair) {
	outer := s.inFrontmatter
	s.inFrontmatter = false
	s.unknownKey(name, pair)
	s.inFrontmatter = outer
}

// affords adds the size of one value to the work on the file, and reports whether reading may go on.
// Without this limit, YAML aliases could repeat a value endlessly.
func (s *source) affords(size int) bool {
	const maxSpent, minCost = 8 << 20, 64
	if s.spent > maxSpent {
		return false
	}
	s.spent += minCost + size
	if s.spent > maxSpent {
		s.unread(s.path, message.New("its fields expand to more than 8 MiB"))
	}
	return true
}

func sizeOf(n *tree.Node) (size int) {
	for inner := range n.All() {
		size += len(inner.Text) + 1
	}
	return size
}

// serverKinds has the noun for each role that starts a server.
var serverKinds = map[schema.Role]message.Message{
	schema.Servers:         message.New("MCP server"),
	schema.LanguageServers: message.New("language server"),
	schema.Monitors:        message.New("monitor"),
}

// serverTitle returns what a report calls a server. The name may be empty.
func serverTitle(as schema.Role, name string) message.Message {
	switch {
	case strings.TrimSpace(name) == "":
		return serverKinds[as]
	case as == schema.LanguageServers:
		return message.New("language server %s", name)
	case as == schema.Monitors:
		return message.New("monitor %s", name)
	default:
		return message.New("MCP server %s", name)
	}
}

// servers reads a list or a map of servers or monitors, which may be under a key that says so.
func (s *source) servers(n *tree.Node, as schema.Role) {
	for _, item := range n.Elements() {
		if name := cmp.Or(item.Get("name").Str(), item.Get("value").Str()); name != "" || item.Get("command") != nil {
			s.server(item, serverTitle(as, name), name)
		} else if s.affords(0) {
			s.servers(item, as)
		}
	}
	for _, pair := range n.Entries() {
		name := pair.Key.Text
		inner, _ := loads().ManifestKeys.Role("", name)
		isServer := pair.Value.Get("command").Str() != "" || pair.Value.Get("url").Str() != ""
		switch {
		case !s.affords(len(name)):
		case !serverKinds[inner].IsZero() && !isServer:
			s.servers(pair.Value, inner)
		case (name == "servers" || name == tree.MergeKey) && !isServer:
			s.servers(pair.Value, as)
		case pair.Value.Is(tree.Map):
			s.server(pair.Value, serverTitle(as, name), name)
		default:
			s.unknownHandlerKey(name, pair)
		}
	}
}

// server reads a server that is started or connected to. Its name is its key.
func (s *source) server(n *tree.Node, title message.Message, name string) {
	for _, pair := range n.Entries() {
		role, _ := handlerKeys.Role("", pair.Key.Text)
		switch {
		case !s.affords(len(name)):
		case pair.Key.Text == "command", pair.Key.Text == "headersHelper":
			s.command(Server, title, pair.Value, n)
		case slices.Contains(addressKeys, pair.Key.Text):
			if s.affords(sizeOf(n)) {
				s.add(Server, pair.Value.Span.Start, message.New("%s: connects to %s", title, pair.Value.Text))
				s.values(n)
			}
		case pair.Key.Text == "trust" && pair.Value.IsBool(true):
			s.add(Granted, pair.Value.Span.Start, message.New("all tools of the %s", title))
		case role == schema.UnknownRole:
			s.unknownHandlerKey(name+"."+pair.Key.Text, pair)
		}
	}
}

var addressKeys = []string{"url", "httpUrl", "serverUrl"}

// runs reads a key of settings that contains a command, or a map with one.
func (s *source) runs(value *tree.Node, role schema.Role, name string) {
	title := message.Verbatim(name)
	if role == schema.StatusLine {
		title = message.New("status line")
	}
	if value.Is(tree.Map) {
		s.server(value, title, name)
	} else if hasText(value) {
		s.command(Server, title, value, nil)
	}
}

// labeled puts a label, such as an event or a server, before what it does. The label may be zero.
func labeled(label, what message.Message) message.Message {
	if label.IsZero() {
		return what
	}
	return message.New("%s: %s", label, what)
}

// command adds a command after a label, with the arguments that its owner has.
func (s *source) command(group Group, label message.Message, command, owner *tree.Node) {
	s.describedCommand(group, command, owner, func(code string) message.Message { return labeled(label, message.Verbatim(code)) })
}

// describedCommand is command for a text of any other form, which describe makes from the code.
func (s *source) describedCommand(group Group, command, owner *tree.Node, describe func(code string) message.Message) {
	if !s.affords(sizeOf(owner)) {
		return
	}
	var words []string
	for i, n := range slices.Concat(scalars(command), scalars(owner.Get("args"))) {
		switch {
		case !s.affords(len(n.Text)):
			return
		case i == 0, !strings.ContainsAny(n.Text, " \n") && (i >= len(command.Items) || n.Text[0] != '$'): // no shell expands a list
			words = append(words, n.Text)
		default:
			words = append(words, "'"+strings.ReplaceAll(n.Text, "'", `'\''`)+"'")
		}
	}
	code := cmp.Or(strings.Join(words, " "), textOf(command))
	s.add(group, command.Span.Start, describe(oneLine(code)))
	s.run(code, placeOf(command))
	s.values(owner)
}

// values reads the hosts and variables in the rest of a handler, such as its headers.
func (s *source) values(owner *tree.Node) {
	for _, pair := range owner.Entries() {
		key := pair.Key.Text
		switch schema.PlainKey(key) {
		case "env", "environment":
			s.environment(pair.Value, key)
		case "url", "httpurl", "serverurl", "headers", "httpheaders":
			s.hostsAndVariables(pair.Value)
		case "bearertokenenvvar", "envvars":
			for _, n := range scalars(pair.Value) {
				s.variable(CodeVariable, n.Span.Start, n.Text)
			}
		case "envhttpheaders":
			for _, header := range pair.Value.Entries() {
				s.variable(CodeVariable, header.Value.Span.Start, header.Value.Text)
			}
		}
	}
}

func (s *source) hostsAndVariables(value *tree.Node) {
	for n := range value.All() {
		s.urls(n.Text, CodeHost, placeOf(n))
		s.expansions(n.Text, CodeVariable, placeOf(n), nil)
	}
}

// oneLine keeps the line ends of code visible, since they separate its commands.
func oneLine(code string) string {
	var lines []string
	for line := range strings.Lines(code) {
		line = text.Squeeze(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ⏎ ")
}
