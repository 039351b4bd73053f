package audit

import (
	"cmp"
	"path/filepath"
	"strings"

	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
	"skillsp/internal/base/tree"
)

// settings reads a manifest, or a file of hooks, servers or settings. Unlike a
// runtime it takes any shape and every duplicate key, as some version may.
func (s *source) settings(as role) {
	parse := tree.ParseJSON
	if filepath.Ext(s.path) == ".toml" {
		parse = tree.ParseTOML
	}
	doc := parse(s.src)
	if doc.Root == nil && strings.TrimSpace(s.src) != "" {
		doc.Root = tree.SalvageJSON(s.src)
	}
	if strings.TrimSpace(s.src) != "" && len(doc.Problems) > 0 {
		s.unparsed(doc.Problems[0])
	}
	switch as {
	case asHooks:
		s.hooks(doc.Root, "", map[*tree.Node]bool{})
	case asServers:
		s.servers(doc.Root, serverTitle(filepath.Base(s.path)))
	case asMonitors:
		s.servers(doc.Root, "monitor")
	default:
		s.fields(doc.Root)
	}
}

func (s *source) unparsed(p tree.Problem) {
	s.add(Unread, p.Span.Start, s.name(s.path)+": some fields may be missed, as "+p.Cause)
}

func serverTitle(name string) string {
	if strings.Contains(name, "lsp") {
		return "language server"
	}
	return "MCP server"
}

// fields reads the keys that grant or start something, in frontmatter or settings.
func (s *source) fields(root *tree.Node) {
	seen := map[*tree.Node]bool{}
	var read func(n *tree.Node)
	read = func(n *tree.Node) {
		if seen[n] {
			return
		}
		seen[n] = true
		for _, item := range n.Elements() {
			read(item)
		}
		for _, pair := range n.Entries() {
			switch key := plainKey(pair.Key); key {
			case tree.MergeKey, "plugins", "settings", "experimental", "permissions":
				read(pair.Value)
			default:
				s.field(key, pair.Value, n)
			}
		}
	}
	read(root)
}

func plainKey(key *tree.Node) string {
	return strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(key.Text))
}

func (s *source) field(key string, value, owner *tree.Node) {
	switch key {
	case "allowedtools", "allow":
		s.tools(value, Granted)
	case "permissionmode", "defaultmode":
		if mode := value.Str(); mode != "" && mode != "default" && mode != "plan" && mode != "dontAsk" {
			s.add(Granted, value.Span.Start, "all that the mode "+mode+" allows")
		}
	case "hooks":
		s.hooks(value, "", map[*tree.Node]bool{})
		s.namedFiles(value, asHooks)
	case "mcpservers", "mcp", "lspservers":
		s.servers(value, serverTitle(key))
		s.namedFiles(value, asServers)
	case "monitors":
		s.servers(value, "monitor")
		s.namedFiles(value, asMonitors)
	case "statusline", "subagentstatusline":
		s.server(value, "status line")
	case "commands":
		s.namedFiles(value, asPrompt)
		for _, command := range value.Entries() {
			s.namedFiles(command.Value.Get("source"), asPrompt)
			s.tools(command.Value.Get("allowedTools"), Granted)
			if content := command.Value.Get("content"); content != nil {
				s.loadCommands(content.Text, func(int) int { return content.Span.Start })
			}
		}
	case "agents":
		s.namedFiles(value, asSubagent)
	case "source":
		if from := cmp.Or(value.Get("url").Str(), value.Get("repo").Str(), value.Get("package").Str(), value.Get("command").Str()); from != "" {
			s.add(Unread, value.Span.Start, "the plugin "+owner.Get("name").Str()+": it is fetched from "+from)
		}
	}
}

// scalars returns a text, or the texts in a list.
func scalars(n *tree.Node) (found []*tree.Node) {
	for _, item := range append([]*tree.Node{n}, n.Elements()...) {
		if item != nil && item.Text != "" && !item.Is(tree.Null) {
			found = append(found, item)
		}
	}
	return found
}

func (s *source) namedFiles(value *tree.Node, as role) {
	for _, n := range scalars(value) {
		if path := below(s.dir, n.Text); as == asPrompt || as == asSubagent {
			s.prompts(path, as)
		} else if s.view.Stat(path).Kind == files.Regular {
			s.file(path, as)
		}
	}
}

// tools splits at commas and spaces, but not within the brackets of Bash(git add *).
func (s *source) tools(value *tree.Node, group Group) {
	for _, n := range scalars(value) {
		if !s.affords(len(n.Text)) {
			return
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
					s.add(group, n.Span.Start, text.Squeeze(tool))
				}
				start = at + 1
			}
		}
	}
}
