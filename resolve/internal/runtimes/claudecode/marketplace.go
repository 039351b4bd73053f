package claudecode

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// marketplace is a marketplace.json, with those of its plugins that are in local folders.
type marketplace struct {
	*checker
	dir     string
	entries map[string]*checker // by name; if two have the same name, the first
	nodes   map[string]*tree.Node
	plugins []*plugin
	byDir   map[string][]*plugin
	byName  map[string]*plugin // by the entry's name
}

var (
	reservedNames = []string{"inline", "builtin", "skills-dir", "claude-plugins"}
	// Claude Code accepts these names only from Anthropic.
	officialNames = []string{
		"agent-skills", "claude-plugins-official", "claude-code-plugins", "claude-code-marketplace",
		"anthropic-plugins", "anthropic-marketplace", "anthropic-agent-skills",
	}
	// sourceKeys are the keys that each kind of remote source needs.
	sourceKeys = map[string][]string{
		"github": {"repo"}, "url": {"url"}, "git-subdir": {"url", "path"},
		"npm": {"package"}, "archive": {"url"}, "command": {"command"},
	}
	// partKeys conflict with a manifest, in an entry that is not strict.
	partKeys  = []string{"skills", "commands", "agents", "hooks", "outputStyles"}
	nameBreak = regexp.MustCompile(`[^\w.-]+`)
)

type marketplaceKey string

// marketplaceAt returns the marketplace in a folder. Its path is "" if there is none.
func marketplaceAt(s *driver.Setup, dir string) *marketplace {
	return memo.Of(&s.Derived, marketplaceKey(dir), func() *marketplace {
		f := readJSON(s, dir, marketplaceName, message.New("refuse this marketplace"))
		m := &marketplace{checker: f, dir: dir}
		if f.Root == nil {
			return m
		}
		m.entries, m.nodes = map[string]*checker{}, map[string]*tree.Node{}
		m.byDir, m.byName = map[string][]*plugin{}, map[string]*plugin{}
		f.checkFields(f.Root, marketplaceFields, false)
		m.checkName()
		for _, entry := range f.Root.Get("plugins").Elements() {
			m.addEntry(entry)
		}
		m.checkDependencies()
		return m
	})
}

func (m *marketplace) checkName() {
	switch name := m.Root.Get("name"); {
	case !name.Is(tree.String):
	case name.Text == "" || strings.ContainsAny(name.Text, ` /\`):
		m.refuseName(name, nameProblem(name.Text, ` /\`))
	case slices.Contains(reservedNames, name.Text):
		m.refuse(name.Span, driver.Note{Cause: message.New("the name %s is reserved", text.Quoted(name.Text)), Advice: message.New("Choose another.")})
	case slices.Contains(officialNames, name.Text):
		// skillsp cannot see where the marketplace will be fetched from, so it goes by the owner that the file names.
		owner := m.Root.Get("owner")
		if !strings.Contains(strings.ToLower(owner.Get("name").Str()+owner.Get("email").Str()), "anthropic") {
			m.refuse(name.Span, driver.Note{Cause: message.New("the name %s is reserved for Anthropic's own repositories", text.Quoted(name.Text)), Advice: message.New("Choose another.")})
		}
	}
}

// nameProblem describes what is wrong with a name that is empty or has one of the forbidden characters.
func nameProblem(name, forbidden string) message.Message {
	i := strings.IndexAny(name, forbidden)
	switch {
	case i < 0:
		return message.New("the name %s is empty", text.Quoted(name))
	case name[i] == ' ':
		return message.New("the name %s has a space", text.Quoted(name))
	default:
		return message.New("the name %s may not hold %s", text.Quoted(name), name[i:i+1])
	}
}

func (f *checker) refuseName(name *tree.Node, cause message.Message) {
	f.refuse(name.Span, f.badName(name, cause))
}

func (f *checker) badName(name *tree.Node, cause message.Message) driver.Note {
	note := driver.Note{Cause: cause}
	if fixed := strings.Trim(nameBreak.ReplaceAllString(strings.ToLower(name.Text), "-"), "-_."); fixed != "" {
		note.Advice, note.Fixes = message.New("Rename it to %s.", text.Quoted(fixed)), f.rewrite(name, fixed, false)
	}
	return note
}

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
	case !entryName.MatchString(name.Text):
		f.refuseName(name, message.New("the name %s may hold only English letters, digits, ., _ and -", text.Quoted(name.Text)))
	case m.entries[name.Text] != nil:
		f.refuse(name.Span, driver.Note{Cause: message.New("an earlier entry has the name %s", text.Quoted(name.Text)), Advice: message.New("Rename or remove one of them.")})
	default:
		m.entries[name.Text], m.nodes[name.Text] = f, entry
	}
	dir := m.sourceFolder(f, entry.Get("source"))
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
	m.plugins, m.byDir[dir] = append(m.plugins, p), append(m.byDir[dir], p)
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
	written, root := source.Text, m.Root.Get("metadata", "pluginRoot").Str()
	dir, rooted := filepath.Join(m.dir, written), filepath.Join(m.dir, root, written)
	switch {
	case slices.Contains(strings.Split(written, "/"), ".."):
		f.refuse(source.Span, driver.Note{Cause: message.New("a source may not hold .."), Advice: message.New("Write it from the folder that holds %s.", pluginFolder)})
		return ""
	case written == "." || strings.HasPrefix(written, "./"):
	case root != "" && written != "" && !strings.Contains(written, "/") && files.Within(m.dir, rooted):
		dir = rooted
	default:
		note := driver.Note{Cause: message.New("the source %s does not start with ./", text.Quoted(written)), Advice: message.New("Write a folder as ./path, and a remote source as a map.")}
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
	note := driver.Note{Rule: rule.ManifestPath, Cause: message.New("its source %s is no folder", m.PathOf(dir))}
	if dir != rooted && files.Within(m.dir, rooted) && m.View.IsFolder(rooted) {
		meant := "./" + path.Join(root, written)
		note.Advice, note.Fixes = message.New("pluginRoot applies only to a bare name, so write %s.", meant), f.rewrite(source, meant, true)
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
		f.refuse(plugins.Opening(source), driver.Note{Cause: message.New("a remote source needs the key source, set to %s", message.Or(slices.Sorted(maps.Keys(sourceKeys))))})
	}
	for _, key := range needed {
		if source.Get(key) == nil {
			f.refuse(plugins.Opening(source), driver.Note{Cause: message.New("a source of the kind %s needs the key %s", kind, key)})
		}
	}
}

// checkAgainstManifest notes where an entry and its plugin's manifest disagree.
func (f *checker) checkAgainstManifest(entry *tree.Node, manifest *checker) {
	if commands := entry.Get("commands"); commands.Is(tree.Map) {
		f.ignore(plugins.Opening(commands), driver.Drops, message.New("ignore these commands"), driver.Note{Cause: message.New("only plugin.json can give commands as a map"), Advice: message.New("Move them there.")})
	}
	if manifest.Path == "" {
		return
	}
	related := func(n *tree.Node) []driver.Place {
		return []driver.Place{{Path: manifest.Path, Span: n.Span, Label: message.New("counts instead")}}
	}
	i := slices.IndexFunc(partKeys, func(key string) bool { return entry.Get(key) != nil })
	strict := entry.Get("strict")
	if strict.IsBool(false) && i >= 0 {
		f.refuse(strict.Span, driver.Note{
			Cause: message.New("strict is false and the entry has %s, but the plugin has a plugin.json too", partKeys[i]), Advice: message.New("Set strict to true, or remove plugin.json."),
			Related: []driver.Place{{Path: manifest.Path, Label: message.New("conflicts with the entry")}},
		})
	}
	differ := func(ours, theirs *tree.Node) bool {
		return ours.Str() != "" && theirs.Str() != "" && ours.Text != theirs.Text
	}
	ours, theirs := entry.Get("version"), manifest.Root.Get("version")
	if differ(ours, theirs) {
		f.ignore(ours.Span, driver.Alters, message.New("ignore this version"), driver.Note{
			Cause: message.New("plugin.json has %s, and only a change there sends users an update", text.Quoted(theirs.Text)), Advice: message.New("Keep the version in plugin.json alone."), Related: related(theirs),
			Mistake: "version",
		})
	}
	ours, theirs = entry.Get("name"), manifest.Root.Get("name")
	if differ(ours, theirs) && manifest.refusal == nil {
		f.ignore(ours.Span, driver.Advice, message.New("ignore this name in the plugin's IDs"), driver.Note{
			Cause: message.New("plugin.json has the name %s", text.Quoted(theirs.Text)), Related: related(theirs), Mistake: "name",
		})
	}
}

// checkDependencies turns off each plugin that depends on a plugin which this marketplace lacks or cannot load.
func (m *marketplace) checkDependencies() {
	dependents := map[*plugin][]func() *plugin{}
	var lost []*plugin
	for _, p := range m.plugins {
		from, parent := m.checker, p.entry
		if manifest := manifestAt(m.Setup, p.dir); manifest.Path != "" {
			from, parent = manifest, manifest.Root
		}
		for _, n := range parent.Get("dependencies").Elements() {
			name, market, _ := strings.Cut(dependencyName(n), "@")
			if market != "" && market[0] != '^' && market != m.Root.Get("name").Str() {
				continue
			}
			turnOff := func(cause message.Message) *plugin {
				if p.exclusion != nil {
					return nil
				}
				p.exclusion = pluginRefusal(from.Path, n.Span, cause)
				p.unmet = &driver.Note{Rule: rule.ManifestInvalid, Path: from.Path, Span: n.Span, Impact: driver.Drops, Effect: dropEffect, Cause: cause}
				return p
			}
			broken := message.New("it depends on %s, which does not load", text.Quoted(name))
			switch entry := m.entries[name]; {
			case entry == nil:
				turnOff(message.New("it depends on %s, which its marketplace does not list", text.Quoted(name)))
			case entry.refusal != nil:
				turnOff(broken)
			default:
				dependents[m.byName[name]] = append(dependents[m.byName[name]], func() *plugin { return turnOff(broken) })
			}
		}
		if p.exclusion != nil {
			lost = append(lost, p)
		}
	}
	for ; len(lost) > 0; lost = lost[1:] {
		for _, turnOff := range dependents[lost[0]] {
			if p := turnOff(); p != nil {
				lost = append(lost, p)
			}
		}
	}
}

func marketplaceNotes(s *driver.Setup, part driver.Part) []driver.Note {
	dir, _ := describedBy(part.Path, marketplaceName)
	m := marketplaceAt(s, dir)
	notes := slices.Clone(m.notes)
	for _, p := range m.plugins {
		if p.unmet != nil && p.unmet.Path == m.Path {
			notes = append(notes, *p.unmet)
		}
		notes = append(notes, p.entryHooks(s, false).notes...)
	}
	return append(notes, m.unlisted()...)
}

// unlisted notes the skills and plugins that are in no entry, but are next to ones that are.
func (m *marketplace) unlisted() (notes []driver.Note) {
	pair, ok := m.Root.Pair("plugins")
	if !ok {
		return nil
	}
	listed, near := map[string]bool{}, map[string]bool{}
	for _, p := range m.plugins {
		listed[p.dir] = true
		if p.dir != m.dir {
			near[files.Parent(p.dir)] = true
			continue
		}
		near[files.Child(p.dir, "skills")] = true
		for _, dir := range p.skills {
			if listed[dir] = true; dir != m.dir && m.View.IsFile(files.Child(dir, skill.FileName)) {
				near[files.Parent(dir)] = true
			}
		}
	}
	var first message.Path
	for _, parent := range slices.Sorted(maps.Keys(near)) {
		for _, name := range m.NamesIn(parent) {
			dir, main := files.Child(parent, name), filepath.Join(pluginFolder, manifestName)
			if listed[dir] || !m.View.IsFolder(dir) {
				continue
			}
			if !m.View.IsFile(filepath.Join(dir, main)) && !listed[parent] {
				main = skill.FileName
			}
			if m.View.IsFile(filepath.Join(dir, main)) {
				first = cmp.Or(first, m.PathOf(dir))
				notes = append(notes, driver.Note{
					Rule: rule.PluginUnlisted, Span: pair.Key.Span, Impact: driver.Advice,
					Effect: message.New("not install %s", m.PathOf(dir)), Cause: message.New("no entry holds %s", name),
					Advice: message.New("List it, if users should get it."), Related: []driver.Place{{Path: filepath.Join(dir, main), Label: message.New("is left out")}},
				})
			}
		}
	}
	return foldUnlisted(driver.Capped(notes), first)
}

// foldUnlisted replaces many notes by one, since an author who leaves out so many does it by choice.
// first is the folder that the first note names.
func foldUnlisted(notes []driver.Note, first message.Path) []driver.Note {
	const maxSeparate = 3
	if len(notes) <= maxSeparate {
		return notes
	}
	all := notes[0]
	all.Effect = message.New("not install %s and %s more", first, message.Number(len(notes)-1))
	all.Cause, all.Advice = message.New("no entry holds them"), message.New("List those that users should get.")
	for _, note := range notes[1:] {
		all.Related = append(all.Related, note.Related...)
	}
	return []driver.Note{all}
}
