package claudecode

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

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
			listed[dir] = true
			if dir != m.dir && m.View.IsFile(files.Child(dir, skill.FileName)) {
				near[files.Parent(dir)] = true
			}
		}
	}
	var first message.Path
	for _, parent := range slices.Sorted(maps.Keys(near)) {
		for _, name := range m.NamesIn(parent) {
			dir := files.Child(parent, name)
			main := filepath.Join(pluginFolder, manifestName)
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
					Effect: message.New("not install %s", m.PathOf(dir)), Cause: message.New("no entry includes %s", name),
					Advice:  message.New("List it, if users should get it."),
					Related: []driver.Place{{Path: filepath.Join(dir, main), Label: message.New("is left out")}},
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
	all.Cause, all.Advice = message.New("no entry includes them"), message.New("List those that users should get.")
	for _, note := range notes[1:] {
		all.Related = append(all.Related, note.Related...)
	}
	return []driver.Note{all}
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
