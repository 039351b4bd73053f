package claudecode

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
)

var dropEffect = message.New("not load this plugin")

type manifestKey string

// manifestAt returns the manifest of the plugin in a folder. Its path is "" if there is none.
func manifestAt(s *driver.Setup, dir string) *checker {
	return memo.Of(&s.Derived, manifestKey(dir), func() *checker {
		f := readJSON(s, dir, manifestName, dropEffect)
		if f.Root == nil {
			return f
		}
		f.checkFields(f.Root, manifestFields, false)
		name := f.Root.Get("name")
		switch {
		case !name.Is(tree.String):
		case name.Text == "" || strings.Contains(name.Text, " "):
			f.refuseName(name, nameProblem(name.Text, " "))
		case strings.ContainsAny(name.Text, ":@/"):
			note := f.badName(name, nameProblem(name.Text, ":@/"))
			note.Rule = rule.ManifestInvalid
			note.Impact = driver.Alters
			note.Effect = message.New("load this plugin from a marketplace, but not with --plugin-dir")
			f.add(name.Span, note)
		}
		f.checkPaths(f.Root, dir)
		f.checkValues(f.Root)
		return f
	})
}

func manifestNotes(s *driver.Setup, part driver.Part) []driver.Note {
	read := manifestAt(s, part.Plugin)
	f := &checker{File: read.File, notes: slices.Clone(read.notes), deadPaths: read.deadPaths}
	if f.Root == nil {
		return f.notes
	}
	var named []string
	for _, p := range pluginsIn(s, part.Plugin) {
		named = append(named, slices.Concat(p.skills, p.commands, p.agents, p.hooks)...)
		if p.unmet != nil && p.unmet.Path == f.Path {
			f.notes = append(f.notes, *p.unmet)
		}
	}
	loaded := func(path string) bool {
		return slices.ContainsFunc(named, func(dir string) bool { return files.Within(dir, path) || files.Within(path, dir) })
	}
	if read.refusal == nil {
		f.checkReplaced(part.Plugin, "commands", loaded)
		f.checkReplaced(part.Plugin, "agents", loaded)
	}
	f.downgradeScanned(pluginsIn(s, part.Plugin))
	f.checkMisplaced(part.Plugin, plugins.OpeningBrace(f.Root))
	f.notes = append(f.notes, manifestHooks(f.File, part.Plugin, false).Notes...)
	return append(f.notes, serverListNotes(s, files.Child(part.Plugin, ".mcp.json"))...)
}

// serverListNotes notes invalid JSON or garbled text in a plugin's default file of MCP servers.
func serverListNotes(s *driver.Setup, path string) []driver.Note {
	if !s.View.IsFile(path) {
		return nil
	}
	src := s.View.Read(path).Text
	problems := settings.ParsePlainJSON(src).Problems
	if note, garbled := driver.Garbled(src); garbled && len(problems) == 0 {
		note.Path = path
		return []driver.Note{note}
	}
	if strings.TrimSpace(src) == "" || len(problems) == 0 || problems[0].Limit {
		return nil
	}
	p := problems[0]
	return []driver.Note{{
		Rule: rule.ManifestSyntax, Path: path, Span: p.Span, Impact: driver.Drops, Effect: message.New("start none of these servers"),
		Cause: p.Cause, Advice: p.Advice,
	}}
}
