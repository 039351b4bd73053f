package gemini

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/porting"
	"skillsp/schema"
)

// From runs of 0.72.0 with subagents and hooks, its reference for extensions, and its schema for subagents.
var portingFacts = driver.Porting{
	Layout: portLayout,
	Kinds: map[driver.PartKind]driver.Support{
		driver.Skill:    {Variables: extensionVariables},
		driver.Subagent: {Unmodelled: true, Fields: subagentFields, Variables: extensionVariables, Check: checkPortedSubagent},
		driver.Hooks:    {Variables: slices.Concat(extensionVariables, porting.Variables("CLAUDE_PROJECT_DIR")), Check: portedHooks.Check},
		driver.Servers:  {Variables: extensionVariables},
	},
	Lacks: map[driver.PartKind]message.Message{
		driver.Command: message.New("its commands are TOML files, and it reads none in Markdown"),
	},
	Package: driver.Package{Manifest: manifestName, Install: func(name string) string { return "gemini extensions install ./" + name }},
}

var portedHooks = porting.Hooks{
	Events: []string{
		"SessionStart", "SessionEnd", "Notification", "BeforeAgent", "AfterAgent", "BeforeModel", "AfterModel", "BeforeToolSelection",
		"BeforeTool", "AfterTool", "PreCompress",
	},
	Types: []string{"command"}, SkippedTypes: []string{"prompt", "agent", "http", "mcp_tool"}, Keys: []string{"name"},
	Caveat: message.New("its hooks have their own input and output, and their timeout is in milliseconds"),
}

var subagentFields = schema.Fields{
	{Name: "kind"}, {Name: "name"}, {Name: "description"}, {Name: "display_name"}, {Name: "tools"}, {Name: "mcp_servers"}, {Name: "model"},
	{Name: "temperature"}, {Name: "max_turns"}, {Name: "timeout_mins"},
}

var (
	subagentFiles = &driver.Shape{Subagents: true, Prefixes: "_", NoLinkedEntries: true}
	subagentName  = memo.Regexp(`^[a-z0-9_-]+$`)
)

func portLayout(s *driver.Setup, dir string) driver.Layout {
	layout, root := extensionFormat.Layout(s, dir)
	layout.Keys = []string{"excludeTools", "settings"}
	layout.Sources = append(layout.Sources, porting.Sources(dir, subagentFiles, porting.At(dir, "agents"))...)
	layout.Places = map[driver.PartKind][]driver.Holder{
		driver.Command:      commandsIn(s, files.Child(dir, "commands"), maxCommandDepth),
		driver.Hooks:        porting.At(dir, "hooks/hooks.json"),
		driver.Servers:      porting.Named(dir, layout.Manifest, root.Get("mcpServers")),
		driver.Instructions: porting.NamedOr(dir, layout.Manifest, root.Get("contextFileName"), "GEMINI.md"),
	}
	return layout
}

// maxCommandDepth ends the search in a loop of links.
const maxCommandDepth = 4

func commandsIn(s *driver.Setup, dir string, depth int) (found []driver.Holder) {
	for _, name := range s.NamesIn(dir) {
		path := files.Child(dir, name)
		if strings.HasSuffix(name, ".toml") {
			found = append(found, driver.Holder{Path: path})
		} else if depth > 0 && s.View.IsFolder(path) {
			found = append(found, commandsIn(s, path, depth-1)...)
		}
	}
	return found
}

func checkPortedSubagent(p *driver.PortedPart) {
	fields := porting.StrictFields(p, "name", "description")
	if fields == nil {
		return
	}
	if !subagentName().MatchString(fields.Get("name").Text) {
		p.Lose(message.New("it refuses a subagent whose name has more than lower-case letters, digits, - and _"))
	}
	for _, pair := range fields.Entries() {
		if _, known := subagentFields.Lookup(pair.Key.Text); !known {
			p.Lose(message.New("it refuses a subagent with the field %s", text.Excerpt(pair.Key.Text)))
		}
	}
	// Its own tools have lower-case names, and those of MCP servers have single underscores.
	isForeign := func(tool *tree.Node) bool {
		return tool.Text != strings.ToLower(tool.Text) || strings.HasPrefix(tool.Text, "mcp__")
	}
	if tools := fields.Get("tools"); tools != nil && (!tools.Is(tree.List) || slices.ContainsFunc(tools.Items, isForeign)) {
		p.Lose(message.New("it refuses a subagent unless tools is a list of its own tools, such as read_file"))
	}
	if model := cmp.Or(fields.Get("model").Str(), "inherit"); model != "inherit" && !strings.HasPrefix(model, "gemini") {
		p.Change(message.New("it takes the field model as the name of a Gemini model"))
	}
}
