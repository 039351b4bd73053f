package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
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
		switch name := f.Root.Get("name"); {
		case !name.Is(tree.String):
		case name.Text == "" || strings.Contains(name.Text, " "):
			f.refuseName(name, nameProblem(name.Text, " "))
		case strings.ContainsAny(name.Text, ":@/"):
			note := f.badName(name, nameProblem(name.Text, ":@/"))
			note.Rule, note.Impact, note.Effect = rule.ManifestInvalid, driver.Alters, message.New("load this plugin from a marketplace, but not with --plugin-dir")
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
	for _, p := range pluginsIn(s, part.Plugin).plugins {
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
	f.downgradeScanned(pluginsIn(s, part.Plugin).plugins)
	f.checkMisplaced(part.Plugin, named)
	f.notes = append(f.notes, manifestHooks(f.File, part.Plugin, false).notes...)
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
	return []driver.Note{{Rule: rule.ManifestSyntax, Path: path, Span: p.Span, Impact: driver.Drops, Effect: message.New("start none of these servers"), Cause: p.Cause, Advice: p.Advice}}
}

// checkReplaced notes the files in a default folder that do not load because a key replaces that folder.
func (f *checker) checkReplaced(dir, key string, loaded func(path string) bool) {
	pair, ok := f.Root.Pair(key)
	if !ok {
		return
	}
	var lost []message.Path
	for _, name := range f.NamesIn(files.Child(dir, key)) {
		if strings.HasSuffix(name, ".md") && !strings.EqualFold(name, "README.md") && !loaded(filepath.Join(dir, key, name)) {
			lost = append(lost, message.Path{Full: filepath.Join(dir, key, name), Shown: key + "/" + name})
		}
	}
	if len(lost) == 0 {
		return
	}
	note := driver.Note{
		Rule: rule.PluginUnlisted, Impact: driver.Alters, Effect: message.New("not load %s", lost[0]),
		Cause: message.New("%s replaces the usual folder", key), Advice: message.New("Name each file here, or remove the key."),
	}
	if len(lost) > 1 {
		note.Effect = message.New("not load %s and %s", lost[0], message.Count(len(lost)-1, "other file"))
	}
	if len(oneOrMore(pair.Value)) == 0 {
		note.Impact = driver.Advice // nobody writes an empty list to add to something
	}
	f.add(pair.Key.Span, note)
}

// checkMisplaced notes parts that are one folder too deep or too high.
func (f *checker) checkMisplaced(dir string, named []string) {
	for _, at := range [][2]string{
		{pluginFolder + "/skills", "skills"}, {pluginFolder + "/commands", "commands"}, {pluginFolder + "/agents", "agents"},
		{pluginFolder + "/hooks", "hooks"}, {pluginFolder + "/hooks.json", "hooks/hooks.json"}, {"hooks.json", "hooks/hooks.json"},
	} {
		from, to := filepath.Join(dir, at[0]), filepath.Join(dir, at[1])
		// If the right place is also taken, a file or a link here may be meant for another program.
		taken := f.View.Exists(to)
		if !f.View.Exists(from) {
			continue
		}
		forOthers := taken && (!f.View.IsFolder(from) || f.View.Stat(from).Link || f.View.Stat(to).Link)
		if forOthers || slices.ContainsFunc(named, func(path string) bool { return files.Within(from, path) }) {
			continue
		}
		note := driver.Note{
			Rule: rule.PluginUnlisted, Impact: driver.Alters, Effect: message.New("not load %s", message.Path{Full: from, Shown: at[0]}),
			Cause: message.New("it looks for %s in the plugin's own folder", at[1]), Advice: message.New("Move it there."),
			Fixes: []change.Set{{Title: message.New("Move %s to %s", at[0], at[1]), Moves: []change.Move{{From: from, To: to}}}},
		}
		if taken {
			note.Fixes = nil
		}
		if at[0] == "hooks.json" {
			note.Impact = driver.Advice // other runtimes look here
		} else {
			f.dropFixedByMove(from, to)
		}
		f.add(plugins.Opening(f.Root), note)
	}
}

// dropFixedByMove removes the notes on the paths that will exist once a part has moved.
func (f *checker) dropFixedByMove(from, to string) {
	f.notes = slices.DeleteFunc(f.notes, func(note driver.Note) bool {
		target := f.deadPaths[note.Span]
		if note.Rule != rule.ManifestPath || target == "" || !files.Within(to, target) || f.View.Exists(target) {
			return false
		}
		return f.View.Exists(from + strings.TrimPrefix(target, to))
	})
}
