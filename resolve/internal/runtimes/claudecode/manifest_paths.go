package claudecode

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// pathKey is a key whose strings are paths in the plugin.
type pathKey struct {
	name    string
	endings []string // if there are any, a path must have one of them
	inline  bool     // a map may be written instead of a path
	single  bool     // a list holds no paths
}

var pathKeys = []pathKey{
	{name: "skills"}, {name: "commands"}, {name: "agents", endings: []string{".md"}},
	{name: "hooks", endings: []string{".json"}, inline: true},
	{name: "mcpServers", endings: []string{".json", ".mcpb", ".dxt"}, inline: true},
	{name: "lspServers", endings: []string{".json"}, inline: true},
	{name: "monitors", endings: []string{".json"}, single: true},
	{name: "outputStyles"}, {name: "themes"}, {name: "workflows"},
}

// oneOrMore returns the items of a list, or a single value as the only item.
func oneOrMore(n *tree.Node) []*tree.Node {
	if n == nil || n.Is(tree.List) {
		return n.Elements()
	}
	return []*tree.Node{n}
}

// checkPaths checks the paths of a manifest or an entry. The plugin's folder is "" if it is not here.
func (f *checker) checkPaths(parent *tree.Node, dir string) {
	for _, key := range pathKeys {
		f.checkPathsUnder(key, parent.Get(key.name), dir)
		if _, ok := experimentalFields.Lookup(key.name); ok {
			f.checkPathsUnder(key, parent.Get("experimental", key.name), dir)
		}
	}
	for _, pair := range parent.Get("commands").Entries() {
		source := pair.Value.Get("source")
		if source.Is(tree.String) == pair.Value.Get("content").Is(tree.String) {
			f.refuse(pair.Key.Span, driver.Note{
				Cause: message.New("the command %s has to be a map with either a source or a content", text.Quote(pair.Key.Text)),
			})
		} else if source.Is(tree.String) {
			f.checkPath(pathKey{name: "commands"}, source, dir)
		}
	}
}

func (f *checker) checkPathsUnder(key pathKey, value *tree.Node, dir string) {
	if key.single && value.Is(tree.List) {
		return
	}
	for _, n := range oneOrMore(value) {
		switch {
		case n.Is(tree.String) && key.name == "mcpServers" && urlScheme().MatchString(n.Text): // a bundle to download
		case n.Is(tree.String):
			f.checkPath(key, n, dir)
		case n != value && (!key.inline || !n.Is(tree.Map)):
			f.refuse(n.Span, driver.Note{
				Cause:  message.New("an item of %s is %s, not a path", key.name, n.Kind.Message()),
				Advice: message.New(`Write it as "./path".`),
			})
		}
	}
}

func (f *checker) checkPath(key pathKey, n *tree.Node, dir string) {
	written := n.Text
	target := filepath.Join(dir, n.Text)
	there := dir != "" && files.Within(dir, target) && f.View.Exists(target)
	fits := key.endings == nil || slices.ContainsFunc(key.endings, func(ending string) bool { return strings.HasSuffix(written, ending) })
	note := driver.Note{Rule: rule.ManifestPath, Impact: driver.Drops, Effect: message.New("load nothing from this path")}
	switch {
	case !strings.HasPrefix(written, "./") && (written != "." || key.name != "skills"):
		note = driver.Note{
			Cause:  message.New("%s does not start with ./", text.Quote(written)),
			Advice: message.New("Write it relative to the plugin's folder, with ./ before it."), Mistake: "path without ./",
		}
		if there && written != "" && !path.IsAbs(written) {
			note.Fixes = f.rewrite(n, "./"+written, true)
		}
		f.refuse(n.Span, note)
		return
	case !fits:
		f.refuse(n.Span, driver.Note{
			Cause:  message.New("%s accepts only %s files, and %s is not one", key.name, message.Or(key.endings), text.Quote(written)),
			Advice: message.New("Name each file."),
		})
		return
	case dir == "":
		return
	case !files.Within(dir, target):
		note.Cause = message.New("%s leads out of the plugin", text.Quote(written))
		note.Advice = message.New("Move it into the plugin.")
	case !there:
		note.Cause = f.missingCause(written, dir)
		f.suggest(&note, n, dir)
		if note.Fixes == nil && target == files.Child(dir, key.name) && f.hasOnlyOtherParts(dir, key.name) {
			note.Impact, note.Advice = driver.Alters, message.New("Remove it, because the plugin has no %s.", key.name)
		}
	case key.name == "skills" && f.View.IsFile(target):
		note.Cause = message.New("skills accepts only folders, and %s is a file", text.Quote(written))
		note.Advice = message.New("Name the skill's folder.")
		note.Mistake = "file for folder"
		if folder, ok := strings.CutSuffix(written, "/"+skill.FileName); ok {
			note.Fixes = f.rewrite(n, folder, true)
		}
	case !filepath.IsLocal(filepath.FromSlash(written)):
		note.Impact, note.Effect = driver.Alters, message.New("load nothing from this path in an installed copy")
		note.Cause = message.New("%s leaves the plugin and comes back by its folder's name, which the copy does not have", text.Quote(written))
		rel, _ := files.Below(dir, target)
		note.Advice, note.Fixes = message.New("Write %s.", text.Quote("./"+rel)), f.rewrite(n, "./"+rel, true)
	default:
		return
	}
	f.add(n.Span, note)
	if f.deadPaths == nil {
		f.deadPaths = map[text.Span]string{}
	}
	f.deadPaths[n.Span] = target
}

// hasOnlyOtherParts reports whether a plugin has parts, but none of the given kind, not even in a neighbouring folder.
func (f *checker) hasOnlyOtherParts(dir, kind string) bool {
	has := func(names ...string) bool { return f.View.Exists(filepath.Join(dir, filepath.Join(names...))) }
	hasKind := func(folder string) bool { return has(folder, kind) || kind == "skills" && has(folder, skill.FileName) }
	names := f.NamesIn(dir)
	if len(names) > maxNeighbours || slices.ContainsFunc(slices.Concat(names, []string{".", ".claude", pluginFolder}), hasKind) {
		return false
	}
	return has("skills") || has("commands") || has("agents") || has("hooks") || has(".mcp.json")
}

// downgradeScanned lowers the impact of the notes on paths to a SKILL.md that one of the plugins loads anyway.
func (f *checker) downgradeScanned(plugins []*plugin) {
	scanned := map[string]bool{}
	for _, p := range plugins {
		for _, dir := range p.skills {
			scanned[dir] = true
		}
	}
	for i := range f.notes {
		note := &f.notes[i]
		target := f.deadPaths[note.Span]
		if note.Rule != rule.ManifestPath || filepath.Base(target) != skill.FileName || !f.View.IsFile(target) {
			continue
		}
		folder := files.Parent(target)
		above := files.Parent(folder)
		if scanned[folder] || scanned[above] && !f.View.IsFile(files.Child(above, skill.FileName)) {
			note.Impact = driver.Advice
			note.Effect = message.New("ignore this path, and find the skill without it")
			note.Mistake = "needless file"
		}
	}
}

// missingCause says that a path does not exist in a plugin's folder.
func (f *checker) missingCause(written, dir string) message.Message {
	if dir == f.Project {
		return message.New("%s does not exist in the project's root", text.Quote(written))
	}
	return message.New("%s does not exist in %s", text.Quote(written), f.PathOf(dir))
}

// maxNeighbours limits the number of names that are compared to find a typo.
// Every entry of a large marketplace may need such a search.
const maxNeighbours = 200

// suggest adds advice for a path, relative to dir, that does not exist.
func (f *checker) suggest(note *driver.Note, n *tree.Node, dir string) {
	note.Advice = message.New("Correct the path, or remove it.")
	folder, name := path.Split(strings.TrimRight(n.Text, "/"))
	meant := strings.ReplaceAll(n.Text, `\`, "/")
	names := f.NamesIn(filepath.Join(dir, folder))
	if meant == n.Text && len(names) <= maxNeighbours {
		if near := text.Nearest(name, names); near != "" {
			meant = folder + near
		}
	}
	if strings.Contains(n.Text, "*") {
		note.Advice = message.New("A glob is not expanded here: name the folder, or each file.")
	} else if meant != n.Text && f.View.Exists(filepath.Join(dir, meant)) {
		note.Advice, note.Fixes = message.New("Did you mean %s?", meant), f.rewrite(n, meant, false)
	}
}
