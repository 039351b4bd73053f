package claudecode

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/schema/rule"
)

var (
	// sourceKeys are the keys that each kind of remote source needs.
	sourceKeys = map[string][]string{
		"github": {"repo"}, "url": {"url"}, "git-subdir": {"url", "path"},
		"npm": {"package"}, "archive": {"url"}, "command": {"command"},
	}
	// partKeys conflict with a manifest, in an entry that is not strict.
	partKeys = []string{"skills", "commands", "agents", "hooks", "outputStyles"}
)

func (m *marketplace) addEntry(entry *tree.Node) {
	f := &checker{File: m.File, refusalEffect: dropEffect}
	defer func() { m.notes = append(m.notes, f.notes...) }()
	if !entry.Is(tree.Map) {
		f.refuse(entry.Span, driver.Note{Cause: message.New("the entry is %s, not a map with a name and a source", entry.Kind.Message())})
		return
	}
	field, _ := marketplaceFields.Lookup("plugins")
	f.checkFields(entry, field.Nested, true)
	name := entry.Get("name")
	switch {
	case !name.Is(tree.String):
	case !entryName().MatchString(name.Text):
		f.refuseName(name, message.New("the name %s may contain only English letters, digits, ., _ and -", text.Quote(name.Text)))
	case m.entries[name.Text] != nil:
		f.refuse(name.Span, driver.Note{
			Cause:  message.New("an earlier entry has the name %s", text.Quote(name.Text)),
			Advice: message.New("Rename or remove one of them."),
		})
	default:
		m.entries[name.Text] = f
		m.nodes[name.Text] = entry
	}
	dir := m.sourceFolder(f, entry.Get("source"))
	if dir != "" {
		dir = m.checkFolder(f, entry, dir)
	}
	f.checkPaths(entry, dir)
	f.checkValues(entry)
	if dir == "" {
		f.noFolder = f.refusal != nil
		return
	}
	f.checkAgainstManifest(entry, manifestAt(m.Setup, dir))
	p := newPlugin(m.Setup, dir, m.File, entry)
	if p == nil {
		return
	}
	f.downgradeScanned([]*plugin{p})
	for _, refusal := range []*driver.Exclusion{f.refusal, m.refusal} {
		if refusal != nil {
			p.exclusion = refusal
		}
	}
	m.plugins = append(m.plugins, p)
	m.byDir[dir] = append(m.byDir[dir], p)
	if m.entries[name.Str()] == f {
		m.byName[name.Text] = p
	}
}

// sourceFolder checks an entry's source, and returns the folder that the author clearly means, or "".
func (m *marketplace) sourceFolder(f *checker, source *tree.Node) string {
	if source.Is(tree.Map) {
		f.checkRemote(source)
	}
	if !source.Is(tree.String) {
		return ""
	}
	written := source.Text
	root := m.Root.Get("metadata", "pluginRoot").Str()
	dir, rooted := filepath.Join(m.dir, written), filepath.Join(m.dir, root, written)
	switch {
	case slices.Contains(strings.Split(written, "/"), ".."):
		f.refuse(source.Span, driver.Note{
			Cause:  message.New("a source may not contain .."),
			Advice: message.New("Write it relative to the folder that contains %s.", pluginFolder),
		})
		return ""
	case written == "." || strings.HasPrefix(written, "./"):
	case root != "" && written != "" && !strings.Contains(written, "/") && files.Within(m.dir, rooted):
		dir = rooted
	default:
		note := driver.Note{
			Cause:  message.New("the source %s does not start with ./", text.Quote(written)),
			Advice: message.New("Write a folder as ./path, and a remote source as a map."),
		}
		note.Mistake = "source without ./"
		if written == "" || path.IsAbs(written) || !m.View.IsFolder(dir) {
			dir = ""
		} else {
			note.Fixes = f.rewrite(source, "./"+written, root == "")
		}
		f.refuse(source.Span, note)
		return dir
	}
	if m.View.IsFolder(dir) {
		return dir
	}
	note := driver.Note{Rule: rule.ManifestPath, Cause: message.New("its source %s is not a folder", m.PathOf(dir))}
	if dir != rooted && files.Within(m.dir, rooted) && m.View.IsFolder(rooted) {
		meant := "./" + path.Join(root, written)
		note.Advice = message.New("pluginRoot applies only to a bare name, so write %s.", meant)
		note.Fixes = f.rewrite(source, meant, true)
		note.Mistake = "pluginRoot"
		f.refuse(source.Span, note)
		return rooted
	}
	f.suggest(&note, source, m.dir)
	f.refuse(source.Span, note)
	return ""
}

func (f *checker) checkRemote(source *tree.Node) {
	kind := source.Get("source").Str()
	needed, known := sourceKeys[kind]
	if !known {
		f.refuse(plugins.OpeningBrace(source), driver.Note{
			Cause: message.New("a remote source needs the key source, set to %s", message.Or(slices.Sorted(maps.Keys(sourceKeys)))),
		})
	}
	for _, key := range needed {
		if source.Get(key) == nil {
			f.refuse(plugins.OpeningBrace(source), driver.Note{Cause: message.New("a source of the kind %s needs the key %s", kind, key)})
		}
	}
}

// checkAgainstManifest notes where an entry and its plugin's manifest disagree.
func (f *checker) checkAgainstManifest(entry *tree.Node, manifest *checker) {
	if commands := entry.Get("commands"); commands.Is(tree.Map) {
		f.ignore(plugins.OpeningBrace(commands), driver.Drops, message.New("ignore these commands"), driver.Note{
			Cause: message.New("only plugin.json can give commands as a map"), Advice: message.New("Move them there."),
		})
	}
	if manifest.Path == "" {
		return
	}
	related := func(n *tree.Node) []driver.Place {
		return []driver.Place{{Path: manifest.Path, Span: n.Span, Label: message.New("is used instead")}}
	}
	i := slices.IndexFunc(partKeys, func(key string) bool { return entry.Get(key) != nil })
	strict := entry.Get("strict")
	if strict.IsBool(false) && i >= 0 {
		f.refuse(strict.Span, driver.Note{
			Cause:   message.New("strict is false and the entry has %s, but the plugin has a plugin.json too", partKeys[i]),
			Advice:  message.New("Set strict to true, or remove plugin.json."),
			Related: []driver.Place{{Path: manifest.Path, Label: message.New("conflicts with the entry")}},
		})
	}
	differ := func(ours, theirs *tree.Node) bool {
		return ours.Str() != "" && theirs.Str() != "" && ours.Text != theirs.Text
	}
	ours := entry.Get("version")
	theirs := manifest.Root.Get("version")
	if differ(ours, theirs) {
		f.ignore(ours.Span, driver.Alters, message.New("ignore this version"), driver.Note{
			Cause:  message.New("plugin.json has %s, and only a change there sends users an update", text.Quote(theirs.Text)),
			Advice: message.New("Keep the version only in plugin.json."), Related: related(theirs),
			Mistake: "version",
		})
	}
	ours, theirs = entry.Get("name"), manifest.Root.Get("name")
	if differ(ours, theirs) && manifest.refusal == nil {
		f.ignore(ours.Span, driver.Advice, message.New("ignore this name in the plugin's IDs"), driver.Note{
			Cause: message.New("plugin.json has the name %s", text.Quote(theirs.Text)), Related: related(theirs), Mistake: "name",
		})
	}
}
