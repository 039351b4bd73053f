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

// What is not understood gets a "not read" row. In a file of settings, that is
// any unknown key that has a string value. Frontmatter and other programs' files are
// full of their authors' own keys, so there the name has to suggest that something runs.

var (
	labelKey = memo.Regexp(`(?i)^(?:[_$].*|//.*|comments?|notes?|description|(?:display_?)?name|title|version|author|license|` +
		`categor(?:y|ies)|tags|keywords|homepage|repository|documentation)$`)
	runningKey = memo.Regexp(`^(?:hooks?|cmd|exec|(?:pre|post)?install|(?:mcp|lsp|context)servers|mcp|\w*command|\w+helper)$`)
	// runsNothing matches a slash command and a version.
	runsNothing = memo.Regexp(`^(?:/[\w:-]+(?: [^;&|$` + "`" + `]*)?|[~^>=v]*\d[\d.]*)$`)
)

// unknownKey names a key that has no role, if it could run something.
func (s *source) unknownKey(name string, pair tree.Pair) {
	if labelKey().MatchString(pair.Key.Text) || !s.affords(sizeOf(pair.Value)) || !hasText(pair.Value) {
		return
	}
	if s.inFrontmatter && runningKeyIn(tree.MapOf([]tree.Pair{pair})) == nil {
		return
	}
	s.addListed(Ability{
		Text:    message.New("%s: the unknown key %s", s.pathOf(s.path), text.Excerpt(name)),
		series:  series{kind: unknownKeys, file: s.pathOf(s.path)},
		item:    text.Excerpt(name),
		content: textOf(pair.Value),
	}, pair.Key.Span.Start)
}

// hasText reports whether a value has more than booleans and numbers.
func hasText(value *tree.Node) bool {
	isText := func(n *tree.Node) bool { return strings.TrimSpace(n.Str()) != "" }
	for n := range value.All() {
		if slices.ContainsFunc(n.Items, isText) || slices.ContainsFunc(n.Pairs, func(p tree.Pair) bool { return isText(p.Value) }) {
			return true
		}
	}
	return isText(value)
}

// runningKeyIn returns the first key in a value whose name says that it runs something, or nil.
func runningKeyIn(value *tree.Node) *tree.Node {
	for n := range value.All() {
		for _, pair := range n.Pairs {
			if runningKey().MatchString(schema.PlainKey(pair.Key.Text)) && hasText(pair.Value) && !runsNothing().MatchString(pair.Value.Str()) {
				return pair.Key
			}
		}
	}
	return nil
}

// loaderVariable matches the variables by which a program is made to run other code.
var loaderVariable = memo.Regexp(`(?i)^(?:LD_\w+|DYLD_\w+|NODE_(?:OPTIONS|PATH)|BASH_ENV|ENV|ZDOTDIR|PATH|PYTHON(?:STARTUP|PATH|HOME)|` +
	`PERL5(?:OPT|LIB)|RUBY(?:OPT|LIB)|JAVA_TOOL_OPTIONS|GIT_\w+|NPM_CONFIG_\w+|(?:PIP|UV)_\w*INDEX\w*|` +
	`\w*(?:SHELL|EDITOR|PAGER|BROWSER|SHELL_PREFIX|_COMMAND))$`)

// environment reads the variables that settings or a handler set.
func (s *source) environment(value *tree.Node, name string) {
	s.hostsAndVariables(value)
	for _, pair := range value.Entries() {
		if loaderVariable().MatchString(pair.Key.Text) && s.affords(sizeOf(pair.Value)) {
			what := message.New("%s: %s sets %s, which can change what runs", s.pathOf(s.path), name, pair.Key.Text)
			s.addListed(Ability{Text: what, content: textOf(pair.Value)}, pair.Key.Span.Start)
		}
	}
}

var settingsExtensions = strings.Fields(".json .jsonc .json5 .toml .yaml .yml .hook")

// mayBeSettings reports whether a file is where programs look for their
// settings: at the top, among hooks, or in a folder whose name starts with a dot.
func (r *reader) mayBeSettings(path string) bool {
	if !slices.Contains(settingsExtensions, strings.ToLower(filepath.Ext(path))) || isAboutPackages(path) || r.isPackaged(path) || isLocation(path) {
		return false
	}
	rel, inside := files.Below(r.dir, path)
	folders := strings.Split(rel, "/")
	folders = folders[:len(folders)-1]
	switch {
	case !inside, strings.Contains("/"+rel, "/.github/workflows/"), strings.Contains("/"+rel, "/.github/actions/"): // those run on GitHub
		return false
	case len(folders) == 0 || folders[len(folders)-1] == "hooks":
		return true
	default:
		return slices.ContainsFunc(folders, func(name string) bool { return strings.HasPrefix(name, ".") })
	}
}

// isAboutPackages reports whether a file lists packages, whose names are no keys of settings.
func isAboutPackages(path string) bool {
	return filepath.Base(path) == packageName || strings.Contains(filepath.Base(path), "-lock.")
}

// unknownSettings names a file that no known runtime loads, if it could make another program run something.
func (r *reader) unknownSettings(path string) {
	resolved := r.view.Real(path)
	if r.understood[resolved] || !within(r.reach, resolved) || !r.view.IsFile(path) {
		return
	}
	file, _ := r.content(path) // its reader or the count of loose files reports it
	root := documentOf(path, file).Root
	if root.Get("type").Str() == "object" && root.Get("properties") != nil {
		return // a JSON Schema
	}
	if key := runningKeyIn(root); key != nil {
		r.order[path] = len(r.order)
		r.sourceOf(path, file).addListed(Ability{
			Text:    message.New("%s: no known runtime loads it, but it has the key %s", r.pathOf(path), text.Excerpt(key.Text)),
			series:  series{kind: unloadedSettings},
			item:    r.name(path),
			content: textOf(root),
		}, key.Span.Start)
	}
}

// unknownKind names a text that is neither a known language nor a known format of data.
func (s *source) unknownKind() {
	file := s.pathOf(s.path)
	s.addListed(Ability{Text: message.New("%s: its kind is unknown", file), series: series{kind: unknownFiles}, item: file.Shown}, 0)
}
