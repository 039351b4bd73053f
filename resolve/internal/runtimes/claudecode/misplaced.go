package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

const hooksPath = "hooks/hooks.json"

// misplaced is a part that is one folder too deep or too high, or has almost the right name.
type misplaced struct {
	from, to string // from the plugin's folder
	example  string // for a wrong name: the file that shows what the part is
}

// misplacedParts returns the parts of a plugin that are not in their default places.
func misplacedParts(s *driver.Setup, dir string) (found []misplaced) {
	for _, name := range s.NamesIn(files.Child(dir, pluginFolder)) {
		switch name {
		case "skills", "commands", "agents", "hooks", "output-styles", ".mcp.json", ".lsp.json":
			found = append(found, misplaced{from: pluginFolder + "/" + name, to: name})
		case "hooks.json":
			found = append(found, misplaced{from: pluginFolder + "/" + name, to: hooksPath})
		}
	}
	for _, name := range s.NamesIn(dir) {
		meant := meantFolder(name)
		switch {
		case name == "hooks.json":
			found = append(found, misplaced{from: name, to: hooksPath})
		case name == "hooks", meant == "hooks":
			found = append(found, misnamedHooks(s, dir, name)...)
		case meant != "":
			if example := firstPart(s, files.Child(dir, name), meant); example != "" {
				found = append(found, misplaced{name, meant, example})
			}
		}
	}
	return found
}

// meantFolder returns the default folder whose name another one misspells, or "".
func meantFolder(name string) string {
	switch {
	case strings.ContainsAny(name, "._0123456789"): // such as .agents or skills2, which are no typos
		return ""
	case slices.Contains([]string{"subagents", "sub-agents", "subagent"}, name):
		return "agents"
	default:
		return text.Nearest(name, []string{"skills", "commands", "agents", "hooks"})
	}
}

// misnamedHooks returns the files of a folder that have events, and almost the path of the default file.
func misnamedHooks(s *driver.Setup, dir, folder string) (found []misplaced) {
	for _, name := range s.NamesIn(files.Child(dir, folder)) {
		from := folder + "/" + name
		if from == hooksPath || name != "hooks.json" && text.Nearest(name, []string{"hooks.json"}) == "" {
			continue
		}
		file := filepath.Join(dir, from)
		root := settings.Manifest(s, file).Root
		isEvent := func(pair tree.Pair) bool {
			_, known := eventFields.Lookup(pair.Key.Text)
			return known
		}
		if slices.ContainsFunc(slices.Concat(root.Entries(), root.Get("hooks").Entries()), isEvent) {
			found = append(found, misplaced{from, hooksPath, file})
		}
	}
	return found
}

// firstPart returns a file that would load if a folder had the given name, and is written as such a part; else "".
func firstPart(s *driver.Setup, dir, kind string) string {
	if kind == "skills" {
		return firstSkill(s, dir)
	}
	names := s.NamesIn(dir)
	for _, name := range names[:min(len(names), maxNeighbours)] {
		file := files.Child(dir, name)
		if !strings.HasSuffix(name, ".md") || strings.EqualFold(name, "README.md") || !s.View.IsFile(file) {
			continue
		}
		doc := s.Document(file)
		fields := doc.Front.Root
		// OpenCode has the singular names, and its own fields.
		isForOthers := fields.Get("mode") != nil || fields.Get("agent") != nil || fields.Get("tools").Is(tree.Map)
		if !isForOthers && (fields.Get("description") != nil || kind == "commands" && strings.Contains(doc.Text, "$ARGUMENTS")) {
			return file
		}
	}
	return ""
}

// firstSkill returns the file of the first skill in a folder of skills, or "".
func firstSkill(s *driver.Setup, dir string) string {
	for _, name := range s.NamesIn(dir) {
		if file := filepath.Join(dir, name, skill.FileName); s.View.IsFile(file) {
			return file
		}
	}
	return ""
}

func holdsSkills(s *driver.Setup, dir string) bool { return firstSkill(s, dir) != "" }

// checkMisplaced notes the misplaced parts that none of a folder's plugins names. A note on a folder is put at a span.
func (f *checker) checkMisplaced(dir string, at text.Span) {
	for _, part := range misplacedParts(f.Setup, dir) {
		from, to := filepath.Join(dir, part.from), filepath.Join(dir, part.to)
		// On a disk that ignores letter case, Skills and skills are one folder.
		taken := f.View.Exists(to) && !strings.EqualFold(from, to)
		// If the right place is also taken, a file, a link or a copy here is meant for another program.
		forOthers := taken && (!f.View.IsFolder(from) || f.View.Stat(from).Link || f.View.Stat(to).Link || part.isCopied(f.Setup, dir))
		if forOthers || isNamedIn(f.Setup, dir, from) {
			continue
		}
		note := part.note(dir)
		if taken {
			note.Fixes = nil
		}
		switch {
		case part.from == "hooks.json":
			note.Impact = driver.Advice // other runtimes look here
		case part.example != "" && (taken || part.mayBeChosen(f.Setup, dir)):
			note.Impact, note.Fixes = driver.Advice, nil
			note.Advice = message.New("That is fine if it is meant for another program.")
		default:
			f.dropFixedByMove(from, to)
		}
		if part.example == from {
			note.Path, note.Span = from, text.LineAt(f.View.Read(from).Text, 0)
			f.notes = append(f.notes, note)
		} else {
			f.add(at, note)
		}
	}
}

func (part misplaced) note(dir string) driver.Note {
	from, to := filepath.Join(dir, part.from), filepath.Join(dir, part.to)
	note := driver.Note{
		Rule: rule.PluginUnlisted, Impact: driver.Alters, Effect: message.New("not load %s", message.Path{Full: from, Shown: part.from}),
		Cause: message.New("it looks for %s in the plugin's own folder", part.to), Advice: message.New("Move it there."),
		Fixes: []change.Set{{Title: message.New("Move %s to %s", part.from, part.to), Moves: []change.Move{{From: from, To: to}}}},
	}
	switch part.example {
	case "":
	case from:
		note.Cause = message.New("it looks for a plugin's hooks in %s", part.to)
		note.Advice = message.New("Rename the file, or name it under hooks in %s.", manifestName)
	default:
		note.Effect = message.New("not load the folder %s", message.Path{Full: from, Shown: part.from})
		note.Cause = message.New("it looks for a folder named %s", part.to)
		note.Advice = message.New("Move the files there.")
		note.Related = []driver.Place{{Path: part.example, Label: message.New("is left out")}}
	}
	return note
}

// isCopied reports whether the right folder has the part's example too.
func (part misplaced) isCopied(s *driver.Setup, dir string) bool {
	rel, inside := files.Below(filepath.Join(dir, part.from), part.example)
	return part.example != "" && inside && s.View.Exists(filepath.Join(dir, part.to, rel))
}

// mayBeChosen reports whether the plugin has other parts of this kind, or another runtime seems to load these.
func (part misplaced) mayBeChosen(s *driver.Setup, dir string) bool {
	key, _, _ := strings.Cut(part.to, "/")
	for _, p := range pluginsIn(s, dir) {
		for _, value := range []*tree.Node{p.manifest.Root.Get(key), p.entry.Get(key)} {
			if value.Is(tree.Map) || slices.ContainsFunc(settings.PathsIn(dir, value), s.View.Exists) {
				return true
			}
		}
	}
	isSingular := part.from+"s" == part.to
	if isSingular && slices.ContainsFunc(s.NamesIn(dir), func(name string) bool { return strings.Contains(name, "opencode") }) {
		return true
	}
	from := filepath.Join(dir, part.from)
	return slices.ContainsFunc(foreignManifests(s, dir), func(manifest string) bool {
		return slices.ContainsFunc(namedPaths(dir, settings.Manifest(s, manifest).Root), func(named string) bool { return files.Within(from, named) })
	})
}

// isNamedIn reports whether one of a folder's plugins names a path, or something in it.
func isNamedIn(s *driver.Setup, dir, path string) bool {
	isInside := func(named string) bool { return files.Within(path, named) }
	return slices.ContainsFunc(pluginsIn(s, dir), func(p *plugin) bool {
		return slices.ContainsFunc(slices.Concat(p.commands, namedPaths(dir, p.manifest.Root), namedPaths(dir, p.entry)), isInside)
	})
}

// foreignManifests returns the manifests that a folder has for other runtimes, such as .codex-plugin/plugin.json.
func foreignManifests(s *driver.Setup, dir string) (paths []string) {
	folders := []string{".github/plugin"}
	for _, name := range s.NamesIn(dir) {
		if name != pluginFolder && name[0] == '.' && strings.HasSuffix(name, "plugin") {
			folders = append(folders, name)
		}
	}
	for _, folder := range folders {
		if file := filepath.Join(dir, folder, manifestName); s.View.IsFile(file) {
			paths = append(paths, file)
		}
	}
	return paths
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
