// Package editors_test keeps the editors' lists of runtimes and files in step with the runtimes.
package editors_test

import (
	"flag"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skillsp/analysis/workspace"
	"skillsp/resolve"
	"skillsp/schema/catalog"
	"skillsp/schema/config"
	"skillsp/schema/skill"
)

var update = flag.Bool("update", false, "rewrite the editors' lists of runtimes and files")

// generated matches the lines between the two comments that mark a generated part of a file.
const generated = `(?s)BEGIN generated[^\n]*\n(.*?\n)[^\n]*END generated`

func TestListsAreCurrent(t *testing.T) {
	names := collectNames()
	for _, list := range []struct{ file, region, want string }{
		{"vscode/package.json", `(?s)"activationEvents": \[\n(.*?\n) *\],`, jsonLines(4, names.activationEvents())},
		{"vscode/package.json", `(?s)"skillsp.runtimes": \{.*?"enum": \[\n(.*?\n) *\]`, jsonLines(14, resolve.Names())},
		{"vscode/src/server.ts", generated, names.documentPatterns()},
		{"vscode/src/scripts.ts", generated, names.scriptLists()},
		{"nvim/lsp/skillsp.lua", generated, names.luaLists(t)},
		{"nvim/lua/skillsp/create.lua", generated, luaList("runtimes", slices.DeleteFunc(resolve.Names(), func(name string) bool { return name == "all" }))},
		{"helix/languages.toml", generated, names.helixLanguages(t)},
		{"agents/write-skill/SKILL.md", `\*\*Runtime:\*\* (.*\n)`, runtimeChoices()},
	} {
		data, err := os.ReadFile(list.file)
		if err != nil {
			t.Fatal(err)
		}
		// A checkout on Windows may have other line ends.
		src := strings.ReplaceAll(string(data), "\r\n", "\n")
		at := regexp.MustCompile(list.region).FindStringSubmatchIndex(src)
		if at == nil {
			t.Fatalf("%s has nothing that matches %s", list.file, list.region)
		}
		got := src[at[2]:at[3]]
		switch {
		case got == list.want:
		case *update:
			if err := os.WriteFile(list.file, []byte(src[:at[2]]+list.want+src[at[3]:]), 0o644); err != nil {
				t.Fatal(err)
			}
		default:
			t.Errorf("%s is not current. Run: go test ./editors -update\nIt has:\n%swant:\n%s", list.file, got, list.want)
		}
	}
}

// runtimeChoices returns the end of the line in which the skill for coding agents offers the runtimes.
func runtimeChoices() string {
	var programs []string
	for _, r := range resolve.Runtimes() {
		if r != resolve.OpenFormat() {
			programs = append(programs, r.Name)
		}
	}
	return fmt.Sprintf("%s, or %s for any.\n", strings.Join(programs, ", "), resolve.OpenFormat().Name)
}

// fileNames are the names by which an editor recognizes the runtimes' files.
type fileNames struct {
	settings        set // settings files that their name alone identifies
	projectSettings set // those of them that are in a project
	settingsFolders set // the last name of each folder that has other settings files
	otherSettings   set // the names of those other files
	runtimeFolders  set // the folders of a project that have settings, commands or subagents
	manifests       set // the names of manifests and marketplaces
	manifestFolders set // the folders that have a manifest
	marketFolders   set // the folders that have a marketplace
	sideFiles       set
	promptFolders   set
}

// set keeps its strings in the order in which they were first added.
type set []string

func (s *set) add(names ...string) {
	for _, name := range names {
		if name != "." && !slices.Contains(*s, name) {
			*s = append(*s, name)
		}
	}
}

func union(lists ...[]string) (all set) {
	all.add(slices.Concat(lists...)...)
	return all
}

func collectNames() (n fileNames) {
	for _, r := range resolve.Runtimes() {
		files := r.Files()
		settings := slices.Concat(files.Settings, files.UserSettings)
		for _, file := range settings {
			if name := path.Base(file); slices.Contains(settings, name) {
				n.settings.add(name)
			} else {
				n.settingsFolders.add(path.Base(path.Dir(file)))
				n.otherSettings.add(name)
			}
		}
		for _, file := range files.Settings {
			n.runtimeFolders.add(path.Dir(file))
			if path.Dir(file) == "." {
				n.projectSettings.add(file)
			}
		}
		for _, file := range files.Manifests {
			n.manifests.add(path.Base(file))
			n.manifestFolders.add(path.Dir(file))
		}
		for _, file := range files.Marketplaces {
			n.manifests.add(path.Base(file))
			n.marketFolders.add(path.Dir(file))
		}
		for _, folder := range files.PromptFolders {
			n.promptFolders.add(folder)
			n.runtimeFolders.add(path.Dir(folder))
		}
		n.sideFiles.add(files.SideFiles...)
	}
	return n
}

func (n fileNames) activationEvents() []string {
	const contains = "workspaceContains:**/"
	return []string{
		"onLanguage:skill",
		"onLanguage:markdown",
		contains + skill.FileName,
		contains + anyOf([]string{config.FileName}, n.projectSettings, resolve.DistinctManifests()),
		contains + anyOf(n.manifestFolders, n.marketFolders) + "/*.json",
		contains + anyOf(n.runtimeFolders) + "/**",
	}
}

func (n fileNames) documentPatterns() (lines string) {
	notJSON := slices.DeleteFunc(slices.Clone(n.otherSettings), func(name string) bool { return path.Ext(name) == ".json" })
	for _, pattern := range []string{
		anyOf(n.manifests),
		anyOf(n.sideFiles, []string{config.FileName, catalog.IndexName}, n.settings),
		anyOf(n.settingsFolders) + "/" + anyOf([]string{"*.json"}, notJSON),
	} {
		lines += fmt.Sprintf("  { pattern: '**/%s' },\n", pattern)
	}
	return lines
}

func (n fileNames) pluginMarks() []string {
	return union(n.manifestFolders, resolve.DistinctManifests())
}

// scriptFolders returns the runtimes' folders in which a project keeps the scripts of its commands and hooks.
func (n fileNames) scriptFolders() (folders set) {
	for _, folder := range n.promptFolders {
		folders.add(path.Dir(folder))
	}
	return folders
}

func (n fileNames) scriptLists() string {
	list := func(name string, items []string) string {
		return fmt.Sprintf("const %s = [%s];\n", name, joinQuoted("'", items, ", "))
	}
	return list("scriptExtensions", workspace.ScriptExtensions()) + list("scriptFolders", n.scriptFolders()) + list("pluginMarks", n.pluginMarks())
}

func (n fileNames) luaLists(t *testing.T) string {
	var filetypes []string
	for _, l := range n.languages(t) {
		filetypes = append(filetypes, l.name)
	}
	// The script recognizes each file of this form itself.
	isUsual := regexp.MustCompile(`settings.*\.json$`).MatchString
	return luaList("filetypes", filetypes) +
		luaList("settings_files", n.settings) +
		luaList("settings_folders", n.settingsFolders) +
		luaList("other_settings_files", slices.DeleteFunc(slices.Clone(n.otherSettings), isUsual)) +
		luaList("manifests", n.manifests) +
		luaList("plugin_marks", n.pluginMarks()) +
		luaList("prompt_folders", n.promptFolders) +
		luaList("script_folders", n.scriptFolders())
}

func (n fileNames) helixLanguages(t *testing.T) string {
	var blocks []string
	for _, l := range n.languages(t) {
		if l.helixServers != nil {
			servers := joinQuoted(`"`, l.helixServers, ", ")
			blocks = append(blocks, fmt.Sprintf("[[language]]\nname = %q\nlanguage-servers = [%s]\n", l.name, servers))
		}
	}
	return strings.Join(blocks, "\n")
}

// language is a file type. Neovim and Helix have the same name for each.
type language struct {
	name         string
	extensions   []string
	helixServers []string // Helix's defaults, and skillsp; nil if the language is left alone
}

// languages returns the file types of skills and of the runtimes' other files.
func (n fileNames) languages(t *testing.T) []language {
	known := []language{
		{"markdown", []string{".md"}, []string{"skillsp", "marksman", "markdown-oxide"}},
		{"yaml", []string{".yaml", ".yml"}, []string{"yaml-language-server", "ansible-language-server", "skillsp"}},
		{"json", []string{".json"}, []string{"vscode-json-language-server", "skillsp"}},
		{"jsonc", []string{".jsonc"}, []string{"vscode-json-language-server", "skillsp"}},
		// A list for TOML would replace Helix's defaults, and those depend on its version.
		{"toml", []string{".toml"}, nil},
	}
	used := map[string]bool{}
	for _, file := range union([]string{skill.FileName, config.FileName}, n.settings, n.otherSettings, n.manifests, n.sideFiles) {
		i := slices.IndexFunc(known, func(l language) bool { return slices.Contains(l.extensions, path.Ext(file)) })
		if i < 0 {
			t.Fatalf("no language is known for %s; add one to this test", file)
		}
		used[known[i].name] = true
	}
	return slices.DeleteFunc(known, func(l language) bool { return !used[l.name] })
}

// anyOf returns the glob that matches each of the names.
func anyOf(lists ...[]string) string { return "{" + strings.Join(union(lists...), ",") + "}" }

func luaList(name string, items []string) string {
	return fmt.Sprintf("local %s = { %s }\n", name, joinQuoted("'", items, ", "))
}

func jsonLines(indent int, items []string) string {
	margin := strings.Repeat(" ", indent)
	return margin + joinQuoted(`"`, items, ",\n"+margin) + "\n"
}

func joinQuoted(quote string, items []string, separator string) string {
	return quote + strings.Join(items, quote+separator+quote) + quote
}
