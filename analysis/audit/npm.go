package audit

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/shell"
	"skillsp/internal/tree"
)

const packageName = "package.json"

// The scripts that a package manager runs without being told their names.
var (
	dependencyEvents = strings.Fields("preinstall install postinstall preuninstall uninstall postuninstall")
	// These run in a package that is installed in place or from git, and not in one in node_modules.
	sourceEvents = strings.Fields(`prepublish preprepare prepare postprepare prepack postpack
		predependencies dependencies postdependencies pnpm:devPreinstall`)
)

// npmPackage reads what installing a package runs.
func (s *source) npmPackage() {
	root := s.document()
	scripts := root.Get("scripts")
	events := dependencyEvents
	if !s.isPackaged(s.path) {
		events = slices.Concat(events, sourceEvents)
	}
	s.from(origin{Location: s.origin.Location, base: files.Parent(s.path)}, func() {
		read := map[string]bool{}
		for _, pair := range scripts.Entries() {
			if slices.Contains(events, pair.Key.Text) {
				s.npmScript(scripts, pair, read)
			}
		}
		for _, keys := range loads().PackageModules {
			s.modules(root.Get(keys...))
		}
	})
	gyp := files.Child(files.Parent(s.path), "binding.gyp")
	if scripts.Get("install") == nil && scripts.Get("preinstall") == nil && s.view.IsFile(gyp) {
		s.record(Ability{Group: Hook, Text: labeled(npmEvent("install"), message.Verbatim("node-gyp rebuild")), Path: gyp, Line: 1})
	}
}

// npmScript reads a script, and the others of its package that it runs.
func (s *source) npmScript(scripts *tree.Node, script tree.Pair, read map[string]bool) {
	read[script.Key.Text] = true
	s.command(Hook, npmEvent(script.Key.Text), script.Value, nil)
	if !s.searches(4 + len(script.Value.Text)/8) {
		return
	}
	for _, call := range shell.Calls(script.Value.Text) {
		if !slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, path.Base(call.Words[0].Text)) {
			continue
		}
		for _, word := range call.Words[1:] {
			for _, name := range []string{"pre" + word.Text, word.Text, "post" + word.Text} {
				if next, ok := scripts.Pair(name); ok && !read[name] && scripts.Get(word.Text) != nil {
					s.npmScript(scripts, next, read)
				}
			}
		}
	}
}

func npmEvent(name string) message.Message { return message.Verbatim("npm " + name) }
