package audit

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

type documentKey struct{ extension string }

// documentOf parses a file of settings by its name, and salvages what it can of broken JSON.
func documentOf(path string, file *files.File) tree.Document {
	extension := strings.ToLower(filepath.Ext(path))
	return memo.Of(&file.Derived, documentKey{extension}, func() tree.Document {
		switch {
		case strings.TrimSpace(file.Text) == "":
			return tree.Document{}
		case extension == ".toml":
			return tree.ParseTOML(file.Text)
		case extension == ".yaml" || extension == ".yml":
			return tree.ParseYAML(file.Text, text.Span{End: len(file.Text)})
		}
		doc := tree.ParseLargeJSON(file.Text)
		if doc.Root == nil {
			doc.Root = tree.SalvageJSON(file.Text)
		}
		return doc
	})
}

// document returns what can be read of the file, and says so if that is not all.
func (s *source) document() *tree.Node {
	doc := documentOf(s.path, s.whole)
	if problem, misread := tree.NotUTF8(s.src); misread {
		s.unparsed(problem)
	} else if len(doc.Problems) > 0 {
		s.unparsed(doc.Problems[0])
	}
	return doc.Root
}

func (s *source) unparsed(p tree.Problem) {
	what := message.New("%s: some fields may be missed, because %s", s.pathOf(s.path), p.Cause)
	s.addListed(Ability{Text: what, content: s.src}, p.Span.Start)
}

// settings reads a manifest, or a file of hooks, servers or settings. Unlike a
// runtime it takes any shape and every duplicate key, because some version of a runtime may accept them.
func (s *source) settings(as schema.Role) {
	root := s.document()
	switch as {
	case schema.Manifest, schema.Marketplace:
		s.keys(root, loads().ManifestKeys)
	case schema.Hooks:
		s.events(root)
	case schema.Servers, schema.LanguageServers, schema.Monitors:
		s.servers(root, as)
	default:
		s.keys(root, s.origin.Keys)
	}
}

// keys reads each key of a map by its role. A key without a role is reported as not read.
func (s *source) keys(root *tree.Node, known schema.Keys) {
	s.keysBelow(root, known, "", "")
}

// keysBelow takes the keys above a map twice: as the table has them, and as they are written.
func (s *source) keysBelow(n *tree.Node, known schema.Keys, prefix, written string) {
	for _, item := range n.Elements() {
		if s.affords(0) {
			s.keysBelow(item, known, prefix, written)
		}
	}
	for _, pair := range n.Entries() {
		name := written + pair.Key.Text
		role, inner := known.Role(prefix, pair.Key.Text)
		switch {
		case !s.affords(len(name)):
			return
		case pair.Key.Text == tree.MergeKey:
			s.keysBelow(pair.Value, known, prefix, written)
		case role == schema.NestedKeys && pair.Value.Kind >= tree.List:
			s.keysBelow(pair.Value, known, inner, name+".")
		case role == schema.NestedKeys && s.inFrontmatter:
			s.keysBelow(s.embedded(name, pair), known, inner, name+".")
		case role == schema.NestedKeys, role == schema.UnknownRole:
			s.unknownKey(name, pair)
		default:
			s.value(role, name, pair, n)
		}
	}
}

// value reads the value of a key. The owner is the map that has the key.
func (s *source) value(role schema.Role, name string, pair tree.Pair, owner *tree.Node) {
	value := pair.Value
	switch role {
	case schema.Harmless:
	case schema.Manifest:
		s.keysBelow(value, loads().ManifestKeys, "", name+".")
	case schema.Settings:
		s.keysBelow(value, s.settingsKeys(), "", name+".")
		s.namedFiles(value, role)
	case schema.Hooks:
		for _, events := range itemsOf(value) {
			if events.Kind >= tree.List {
				s.events(events)
			}
		}
		s.namedFiles(value, role)
	case schema.Servers, schema.LanguageServers, schema.Monitors:
		s.servers(value, role)
		s.namedFiles(value, role)
	case schema.Commands, schema.Subagents:
		s.namedPrompts(value, role, name)
	case schema.SkillFolders:
		s.skillFolders(value)
	case schema.Modules:
		s.modules(value)
	case schema.Entries:
		s.entries(value)
	case schema.Source:
		s.pluginSource(value, owner)
	case schema.Dependencies:
		s.dependencies(value)
	case schema.Downloads:
		s.downloads(value, name)
	case schema.Installers:
		s.installers(value)
	case schema.Runs, schema.StatusLine:
		s.runs(value, role, name)
	case schema.Template:
		s.loadCommands(value.Text, placeOf(value))
	case schema.Shell:
		if !slices.Contains([]string{"", "sh", "bash", "zsh", "powershell", "pwsh"}, value.Str()) {
			s.describedCommand(OnLoad, value, nil, func(shell string) message.Message { return message.New("each ! command, through %s", shell) })
		}
	case schema.CalledTool:
		s.add(OnLoad, value.Span.Start, message.New("the tool %s, when it is called by its slash command", textOf(value)))
	case schema.AllowedTools:
		s.tools(value, Granted)
	case schema.Permissions:
		s.permissions(value)
	case schema.PermissionMode:
		s.permissionMode(pair)
	case schema.Environment:
		s.environment(value, name)
	default:
		s.unknownKey(name, pair)
	}
}

// settingsKeys returns the keys for settings that are inside another file.
func (s *source) settingsKeys() schema.Keys {
	if s.origin.Keys == nil {
		return loads().ManifestKeys
	}
	return s.origin.Keys
}

// embedded returns the map that a field of frontmatter contains as a string. All its nodes get the position of that string.
func (s *source) embedded(name string, pair tree.Pair) *tree.Node {
	src := strings.TrimSpace(pair.Value.Text)
	if !strings.HasPrefix(src, "{") || !s.affords(len(src)) {
		return nil
	}
	doc := tree.ParseYAML(src, text.Span{End: len(src)})
	if len(doc.Problems) > 0 {
		s.unparsed(tree.Problem{Span: pair.Key.Span, Cause: message.New("%s does not parse", name)})
	}
	for n := range doc.Root.All() {
		n.Span = text.At(pair.Value.Span.Start)
	}
	return doc.Root
}

// itemsOf returns the items of a list, or a lone value.
func itemsOf(n *tree.Node) []*tree.Node {
	if n == nil || n.Is(tree.List) {
		return n.Elements()
	}
	return []*tree.Node{n}
}

// scalars returns a text, or the texts in a list.
func scalars(n *tree.Node) []*tree.Node {
	return slices.DeleteFunc(slices.Clone(itemsOf(n)), func(item *tree.Node) bool { return item.Text == "" || item.Is(tree.Null) })
}

// textOf returns all the words in a value.
func textOf(n *tree.Node) string {
	var words []string
	for inner := range n.All() {
		if inner.Text != "" {
			words = append(words, inner.Text)
		}
	}
	return strings.Join(words, " ")
}

func placeOf(n *tree.Node) placer { return func(int) int { return n.Span.Start } }
