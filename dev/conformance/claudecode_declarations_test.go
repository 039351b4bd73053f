package conformance

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skillsp/resolve"
	"skillsp/schema"
)

// agentSDKVersion is the release of Claude Code's SDK that belongs to claudeCodeVersion.
const agentSDKVersion = "0.3.358"

// TestClaudeCodeDeclarations compares skillsp's events, hook keys and tools with Claude Code's published type declarations.
func TestClaudeCodeDeclarations(t *testing.T) {
	if !*live && *version == "" {
		t.Skip("it installs the declarations; pass -live")
	}
	sdkVersion := agentSDKVersion
	if *version != "" {
		sdkVersion = strings.Replace(*version, "2.1.", "0.3.", 1)
	}
	sdk := packageFolder(t, "claude-agent-sdk", sdkVersion, "--omit=optional", "--omit=peer")
	var manifest struct{ ClaudeCodeVersion string }
	readJSON(t, filepath.Join(sdk, "package.json"), &manifest)
	if *version == "" && manifest.ClaudeCodeVersion != claudeCodeVersion {
		t.Fatalf("agentSDKVersion belongs to Claude Code %s, not %s", manifest.ClaudeCodeVersion, claudeCodeVersion)
	}
	types := declarationsIn(t, sdk, "sdk.d.ts")
	tools := declarationsIn(t, packageFolder(t, "claude-code", cmp.Or(*version, claudeCodeVersion)), "sdk-tools.d.ts")

	format, _ := resolve.PluginFormat().HookFormat()
	t.Run("events", func(t *testing.T) {
		expectSame(t, "events", fieldNames(format.Nested), literals(find(t, types, `type HookEvent = (.*);`)))
	})
	t.Run("matchers", func(t *testing.T) { compareMatchers(t, format.Nested, types) })
	t.Run("keys", func(t *testing.T) { compareHookKeys(t, format.Nested[0].Nested, types) })
	t.Run("tools", func(t *testing.T) { compareTools(t, tools) })
}

func packageFolder(t *testing.T, name, version string, flags ...string) string {
	prefix, _ := installPackage(t, name, "@anthropic-ai/"+name, version, flags...)
	return filepath.Join(prefix, "node_modules/@anthropic-ai", name)
}

// declarationsIn returns the text of a file without its comments.
func declarationsIn(t *testing.T, dir, name string) string {
	data, err := os.ReadFile(filepath.Join(dir, name))
	check(t, err)
	src := strings.ReplaceAll(string(data), "\r\n", "\n")
	return regexp.MustCompile(`(?ms)^ */\*\*.*?\*/$`).ReplaceAllString(src, "")
}

// find returns the group of a pattern's first match, which must exist.
func find(t *testing.T, src, pattern string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(src)
	if match == nil {
		t.Fatalf("the declarations have no %s", pattern)
	}
	return match[1]
}

// literals returns the strings of a union type.
func literals(union string) (all []string) {
	for _, match := range regexp.MustCompile(`'(\w+)'`).FindAllStringSubmatch(union, -1) {
		all = append(all, match[1])
	}
	return all
}

func fieldNames(fields schema.Fields) (names []string) {
	for _, field := range fields {
		names = append(names, field.Name)
	}
	return names
}

func expectSame(t *testing.T, what string, ours, declared []string) {
	t.Helper()
	for _, name := range declared {
		if !slices.Contains(ours, name) {
			t.Errorf("%s: skillsp lacks %s", what, name)
		}
	}
	for _, name := range ours {
		if !slices.Contains(declared, name) {
			t.Errorf("%s: %s is not declared", what, name)
		}
	}
}

func compareMatchers(t *testing.T, events schema.Fields, types string) {
	// The declarations do not say which member of an event a matcher is compared with.
	matched := map[string]string{
		"SessionStart": "source", "Setup": "trigger", "PreCompact": "trigger", "PostCompact": "trigger",
		"ConfigChange": "source", "InstructionsLoaded": "load_reason", "SessionEnd": "reason",
	}
	for name, member := range matched {
		input := find(t, types, `(?s)type `+name+`HookInput = (.*?)\n\};`)
		union := find(t, input, `\n +`+member+`: (.*);`)
		if literals(union) == nil {
			union = find(t, types, `type `+union+` = (.*);`)
		}
		event, _ := events.Lookup(name)
		expectSame(t, "the matchers of "+name, event.Matches, literals(union))
	}
}

// members returns the keys of an object type that have the given indentation, with their declarations.
func members(object string, indent int) map[string]string {
	all := map[string]string{}
	member := regexp.MustCompile(`(?m)^` + strings.Repeat(" ", indent) + `(\w+)\??: (\{[^}]*\}|.*)`)
	for _, match := range member.FindAllStringSubmatch(object, -1) {
		all[match[1]] = strings.Join(strings.Fields(strings.TrimSuffix(match[2], ";")), " ")
	}
	return all
}

func compareHookKeys(t *testing.T, groupFields schema.Fields, types string) {
	group := find(t, types, `(?s)\n    hooks\?: \{\n(.*?)\n    \};`)
	expectSame(t, "the keys of an entry", fieldNames(groupFields), slices.Collect(maps.Keys(members(group, 12))))

	list, _ := groupFields.Lookup("hooks")
	var kinds []string
	for handler := range strings.SplitSeq(find(t, group, `(?s)hooks: \(\{(.*)\}\)\[\];`), "} | {") {
		declared := members(handler, 16)
		kind := strings.Trim(declared["type"], "'")
		kinds = append(kinds, kind)
		read := slices.DeleteFunc(slices.Clone(list.Nested), func(f schema.Field) bool { return f.OnlyFor != nil && !slices.Contains(f.OnlyFor, kind) })
		expectSame(t, "the keys of a hook of type "+kind, fieldNames(read), slices.Collect(maps.Keys(declared)))
		for _, field := range read {
			if want, ok := declared[field.Name]; ok && field.Name != "type" && inTypeScript(field) != want {
				t.Errorf("%s in a hook of type %s: skillsp takes %s, and the declaration is %s", field.Name, kind, inTypeScript(field), want)
			}
		}
	}
	typeField, _ := list.Nested.Lookup("type")
	expectSame(t, "the types of hook", typeField.Values, kinds)
}

// inTypeScript writes a field's type as the declarations do.
func inTypeScript(field schema.Field) string {
	scalars := map[schema.Type]string{0: "unknown", schema.String: "string", schema.Number: "number", schema.Boolean: "boolean"}
	switch {
	case field.Values != nil:
		return "'" + strings.Join(field.Values, "' | '") + "'"
	case field.Type == schema.List:
		return scalars[field.Items] + "[]"
	case field.Type == schema.Map:
		return "{ [k: string]: " + scalars[field.Items] + "; }"
	default:
		return scalars[field.Type]
	}
}

// compareTools checks one direction only, because some documented tools have no declaration.
func compareTools(t *testing.T, tools string) {
	// The declarations name a tool's input type, which is usually the tool's name and "Input".
	renamed := map[string]string{
		"FileEdit": "Edit", "FileRead": "Read", "FileWrite": "Write", "ProposeSkills": "propose_skills",
		"ListMcpResources": "ListMcpResourcesTool", "ReadMcpResource": "ReadMcpResourceTool", "ReadMcpResourceDir": "ReadMcpResourceDirTool",
	}
	field, _ := resolve.PluginFormat().Fields().Lookup("allowed-tools")
	inputs := regexp.MustCompile(`(\w+)Input\b`).FindAllStringSubmatch(find(t, tools, `type ToolInputSchemas =([^;]*);`), -1)
	if len(inputs) == 0 {
		t.Fatal("the declarations have no tools")
	}
	for _, input := range inputs {
		name := cmp.Or(renamed[input[1]], input[1])
		if name != "Mcp" && !slices.Contains(field.Values, name) { // Mcp stands for every tool of a server
			t.Errorf("skillsp lacks the tool %s", name)
		}
	}
}
