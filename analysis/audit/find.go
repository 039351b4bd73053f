package audit

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/parallel"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/config"
	"skillsp/schema/skill"
)

// Type says what a subject is.
type Type string

// The types.
const (
	Skill  Type = "skill"
	Plugin Type = "plugin"
	Other  Type = "other" // the files outside all skills and plugins
)

// Subject is a unit of the audit: a skill, a plugin, or all other files.
type Subject struct {
	Type      Type
	ID        string
	Path      string // a skill's file, else a folder
	Abilities []Ability

	sharedGrant int // its number, from 1; see ShareGrants
}

// Dir returns the subject's folder.
func (s Subject) Dir() string {
	if s.Type == Skill {
		return files.Parent(s.Path)
	}
	return s.Path
}

// Report is the audit of one path. The path of a file in an archive starts with the archive's path, as if that were a folder.
type Report struct {
	Root     string // the folder or archive that was audited
	Subjects []Subject
	NotRead  message.Message // names the files that belong to no subject; zero if there are none
}

// Run audits a folder, an archive, a skill file, the folder of a marketplace, or the skill or plugin that contains a file.
func Run(view *files.View, path string) (Report, error) {
	f := &finder{Auditor: New(view, path)}
	switch {
	case view.IsFolder(path):
	case archive.Is(path):
		if err := f.mount(); err != nil {
			return Report{}, err
		}
	default:
		if dir, ok := marketplaceFolder(path); ok {
			return Run(view, dir)
		}
		owner, ok := New(view, files.Parent(path)).ownerOf(path)
		if !ok {
			return Report{}, message.Errorf("it is not a skill, a plugin or a ZIP archive")
		}
		if owner.Type == Skill {
			owner.ID = idOf(view, owner)
			owner.Abilities = New(view, owner.Dir()).Abilities(owner.Path)
			return Report{Root: owner.Dir(), Subjects: []Subject{owner}}, nil
		}
		return Run(view, owner.Path)
	}
	f.find()
	parallel.Each(len(f.subjects), func(i int) {
		s := &f.subjects[i]
		s.ID = idOf(f.view, *s)
		s.Abilities = f.Abilities(s.Path)
	})
	return f.report(), nil
}

// Subjects returns the skills and plugins, without their IDs and abilities, and all other files as one
// subject with its abilities. It does not enter the folders for which skips returns true.
func (a *Auditor) Subjects(skips func(dir string) bool) (found []Subject, rest Subject) {
	f := &finder{Auditor: a, skips: skips}
	f.find()
	rest, _ = f.others()
	return f.subjects, rest
}

// ID returns the name of a skill or a plugin.
func (a *Auditor) ID(s Subject) string { return idOf(a.view, s) }

func (a *Auditor) ownerOf(path string) (Subject, bool) {
	view := a.view
	for dir := range files.Upward(files.Parent(path)) {
		names := skillFiles(view, dir)
		switch {
		case slices.Contains(names, path):
			return Subject{Type: Skill, Path: path}, true
		case hasSkill(view, dir):
			return Subject{Type: Skill, Path: names[0]}, true
		case a.isPlugin(dir):
			return Subject{Type: Plugin, Path: dir}, true
		}
		if view.Exists(files.Child(dir, ".git")) {
			break
		}
	}
	return Subject{Type: Skill, Path: path}, skill.IsMarkdown(path)
}

// skillFiles returns the skill files directly in a folder: SKILL.md in any letter case, or else flat skills and a catalog's skills.
func skillFiles(view *files.View, dir string) (found []string) {
	entries, _ := view.List(dir) // the walk reports the error
	name, own := filepath.Base(dir), hasSkill(view, dir)
	for _, e := range entries {
		path := files.Child(dir, e.Name)
		switch {
		case e.Kind == files.Folder:
		case isSkillName(e.Name):
			found = append(found, path)
		case own || !skill.IsMarkdown(e.Name):
		case isOtherMain(view, path), e.Name == name+".md" && view.IsFile(files.Child(files.Parent(dir), "index.json")),
			(name == "skills" || name == "skill") && (!strings.EqualFold(e.Name, "README.md") || resolve.Document(view.Read(path)).Front.Found):
			found = append(found, path)
		}
	}
	return found
}

// isOtherMain reports whether a file may replace a missing SKILL.md.
// It does so among the skills in a runtime's folder or in a plugin.
func isOtherMain(view *files.View, path string) bool {
	source := files.Parent(files.Parent(path))
	if !slices.Contains(loads().OtherMains, filepath.Base(path)) || filepath.Base(source) != "skills" {
		return false
	}
	return strings.HasPrefix(filepath.Base(files.Parent(source)), ".") || manifestOf(view, files.Parent(source)) != ""
}

func idOf(view *files.View, s Subject) string {
	if s.Type == Plugin {
		name := ""
		if manifest := manifestOf(view, s.Path); manifest != "" && files.Within(view.Real(s.Path), view.Real(manifest)) {
			name = tree.ParseJSON(view.Read(manifest).Text).Root.Get("name").Str()
		}
		return cmp.Or(name, filepath.Base(s.Path))
	}
	name := filepath.Base(s.Dir())
	base := filepath.Base(s.Path)
	if !ownsFolder(view, s.Path) {
		name = strings.TrimSuffix(base, filepath.Ext(base))
	}
	if !files.Within(view.Real(s.Dir()), view.Real(s.Path)) {
		return name
	}
	return cmp.Or(resolve.Document(view.Read(s.Path)).Front.Root.Get("name").Str(), name)
}

// finder finds the subjects. It does not use the workspace's walk, which obeys the configuration and ignore files that it finds.
type finder struct {
	*Auditor
	skips    func(dir string) bool // may be nil
	repeated []string              // the paths that an archive has more than once
	entered  map[string]bool       // by real path
	subjects []Subject
	rest     *reader
	loose    []string // the files of no skill or plugin
}

func (f *finder) find() {
	f.entered = map[string]bool{}
	f.rest = f.readerOf(f.root)
	f.folder(f.root, false)
}

func (f *finder) mount() error {
	file, err := f.view.Open(f.root)
	if err != nil {
		return cause(err)
	}
	defer file.Close()
	entries, repeated, err := archive.ReadWhole(file, file.Size())
	if err != nil {
		return err
	}
	for name, node := range entries {
		if _, err := node.Content(); err != nil { // while the archive is open
			return message.Errorf("its entry %s is damaged or encrypted: %w", text.Quote(name), err)
		}
	}
	for _, name := range repeated {
		f.repeated = append(f.repeated, below(f.root, name))
	}
	f.view = f.view.Mount(f.root, entries)
	f.isArchive = true
	f.bounds = []string{f.view.Real(f.root)}
	return nil
}

// folder finds the subjects at and below dir. If owned is true, a subject above dir reads its files.
func (f *finder) folder(dir string, owned bool) {
	resolved := f.view.Real(dir)
	if f.entered[resolved] || isGitStore(f.view, dir) {
		return
	}
	// People install a skill by linking to it, so such a link is followed wherever it leads.
	if !within(f.bounds, resolved) && f.view.Stat(dir).Link && (f.isArchive || !hasSkill(f.view, dir) && !f.isPlugin(dir)) {
		if !owned {
			f.rest.admits(dir, asBundled)
		}
		return
	}
	f.entered[resolved] = true
	entries, err := f.view.List(dir)
	if err != nil && !owned {
		f.rest.unread(dir, message.Of(cause(err)))
	}
	skills := skillFiles(f.view, dir)
	whole := slices.ContainsFunc(skills, func(path string) bool { return ownsFolder(f.view, path) })
	if !whole && f.isPlugin(dir) {
		f.subjects = append(f.subjects, Subject{Type: Plugin, Path: dir})
		whole = true
	}
	for _, path := range skills {
		f.subjects = append(f.subjects, Subject{Type: Skill, Path: path})
	}
	owned = owned || whole
	if !owned {
		f.looseParts(dir)
	}
	for _, e := range entries {
		path := files.Child(dir, e.Name)
		if e.Kind == files.Folder {
			if f.skips == nil || !f.skips(path) {
				f.folder(path, owned)
			}
		} else if !owned && !slices.Contains(skills, path) {
			f.loose = append(f.loose, path)
		}
	}
}

// looseParts reads what a runtime takes from a folder that is no skill or plugin.
func (f *finder) looseParts(dir string) {
	f.rest.projectParts(dir)
	if dir == f.root {
		f.rest.likelyParts(dir, schema.Hooks, schema.Servers, schema.LanguageServers, schema.Settings)
	}
	if dir == f.root || strings.HasPrefix(filepath.Base(dir), ".") {
		f.rest.likelyParts(dir, schema.Commands, schema.Subagents)
	}
}

// others reads the files outside all subjects. In an archive it reads them all, because the user gets them all.
// A folder may be a whole project, so there it reads only a few, and returns the paths of the rest.
func (f *finder) others() (rest Subject, left []message.Path) {
	for _, path := range f.loose {
		if f.isArchive || filepath.Base(path) == config.FileName || !f.view.IsFile(path) {
			f.rest.file(path, asBundled)
		} else if f.rest.mayBeSettings(path) {
			f.rest.possibleSettings = append(f.rest.possibleSettings, path)
		}
	}
	for _, path := range f.repeated {
		f.rest.unread(path, message.New("the archive has an earlier entry of the same name"))
	}
	rest = Subject{Type: Other, ID: "other files", Path: f.root, Abilities: f.rest.result()}
	for _, path := range f.loose {
		if _, read := f.rest.order[path]; !read && f.view.IsFile(path) && !f.isArchive && filepath.Base(path) != config.FileName {
			left = append(left, f.rest.pathOf(path))
		}
	}
	return rest, left
}

func (f *finder) report() Report {
	report := Report{Root: f.root, Subjects: f.subjects}
	rest, left := f.others()
	if len(rest.Abilities) > 0 {
		report.Subjects = append(report.Subjects, rest)
	}
	if len(left) > 0 {
		report.NotRead = message.New("%s outside any skill or plugin: %s", message.Count(len(left), "file"), some(left, 3))
	}
	return report
}
