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
	Other  Type = "other" // what lies outside all skills and plugins
)

// Subject is what is audited as one.
type Subject struct {
	Type      Type
	ID        string
	Path      string // a skill's file, else a folder
	Abilities []Ability
}

// Dir returns the subject's folder.
func (s Subject) Dir() string {
	if s.Type == Skill {
		return files.Parent(s.Path)
	}
	return s.Path
}

// Report is the audit of one path. The paths in an archive continue its own, as if it were a folder.
type Report struct {
	Subjects []Subject
	NotRead  message.Message // names the files that belong to no subject; zero if there are none
}

// Run audits a folder, an archive, a skill file, or the skill or plugin that holds a file.
func Run(view *files.View, path string) (Report, error) {
	f := &finder{Auditor: New(view, path)}
	switch {
	case view.IsFolder(path):
	case archive.Is(path):
		if err := f.mount(); err != nil {
			return Report{}, err
		}
	default:
		owner, ok := New(view, files.Parent(path)).ownerOf(path)
		if !ok {
			return Report{}, message.Errorf("it is no skill, plugin or ZIP archive")
		}
		if owner.Type == Skill {
			owner.ID, owner.Abilities = idOf(view, owner), New(view, owner.Dir()).Abilities(owner.Path)
			return Report{Subjects: []Subject{owner}}, nil
		}
		return Run(view, owner.Path)
	}
	f.find()
	parallel.Each(len(f.subjects), func(i int) {
		s := &f.subjects[i]
		s.ID, s.Abilities = idOf(f.view, *s), f.Abilities(s.Path)
	})
	return f.report(), nil
}

// Subjects returns the skills and plugins, without their IDs and abilities, and then all else
// as one subject with them. It does not enter the folders that the caller knows to be of no interest.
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
		switch names := skillFiles(view, dir); {
		case slices.Contains(names, path):
			return Subject{Type: Skill, Path: path}, true
		case holdsSkill(view, dir):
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

// skillFiles returns those directly in a folder: SKILL.md in any case, else flat ones and a catalog's.
func skillFiles(view *files.View, dir string) (found []string) {
	entries, _ := view.List(dir) // the walk reports the error
	name, own := filepath.Base(dir), holdsSkill(view, dir)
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

// isOtherMain reports whether a file may stand in for a missing SKILL.md, as it does among the skills in a runtime's folder or a plugin.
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
	if base := filepath.Base(s.Path); !ownsFolder(view, s.Path) {
		name = strings.TrimSuffix(base, filepath.Ext(base))
	}
	if !files.Within(view.Real(s.Dir()), view.Real(s.Path)) {
		return name
	}
	return cmp.Or(resolve.Document(view.Read(s.Path)).Front.Root.Get("name").Str(), name)
}

// finder has a walk of its own, since the workspace's obeys the files that it meets.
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
	f.entered, f.rest = map[string]bool{}, f.readerOf(f.root)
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
			return message.Errorf("its entry %s is damaged or encrypted: %w", text.Quoted(name), err)
		}
	}
	for _, name := range repeated {
		f.repeated = append(f.repeated, below(f.root, name))
	}
	f.view, f.isArchive = f.view.Mount(f.root, entries), true
	f.bounds = []string{f.view.Real(f.root)}
	return nil
}

// folder finds the subjects at and below dir. In one that is owned, a subject above reads the files.
func (f *finder) folder(dir string, owned bool) {
	resolved := f.view.Real(dir)
	if f.entered[resolved] || isGitStore(f.view, dir) {
		return
	}
	// People install a skill by linking to it, so such a link is followed wherever it leads.
	if !within(f.bounds, resolved) && f.view.Stat(dir).Link && (f.isArchive || !holdsSkill(f.view, dir) && !f.isPlugin(dir)) {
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
		f.subjects, whole = append(f.subjects, Subject{Type: Plugin, Path: dir}), true
	}
	for _, path := range skills {
		f.subjects = append(f.subjects, Subject{Type: Skill, Path: path})
	}
	if owned = owned || whole; !owned {
		f.looseParts(dir)
	}
	for _, e := range entries {
		if path := files.Child(dir, e.Name); e.Kind == files.Folder {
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

// others reads the loose files of an archive, which are all delivered. Those of
// a folder may be a whole project, so it returns the names of most of them unread.
func (f *finder) others() (rest Subject, left []message.Path) {
	for _, path := range f.loose {
		if f.isArchive || filepath.Base(path) == config.FileName || !f.view.IsFile(path) {
			f.rest.file(path, asBundled)
		} else if f.rest.mayBeSettings(path) {
			f.rest.doubtful = append(f.rest.doubtful, path)
		}
	}
	for _, path := range f.repeated {
		f.rest.unread(path, message.New("the archive has an earlier entry of the same name"))
	}
	rest = Subject{Other, "other files", f.root, f.rest.result()}
	for _, path := range f.loose {
		if _, read := f.rest.order[path]; !read && f.view.IsFile(path) && !f.isArchive && filepath.Base(path) != config.FileName {
			left = append(left, f.rest.pathOf(path))
		}
	}
	return rest, left
}

func (f *finder) report() Report {
	report := Report{Subjects: f.subjects}
	rest, left := f.others()
	if len(rest.Abilities) > 0 {
		report.Subjects = append(report.Subjects, rest)
	}
	if len(left) > 0 {
		report.NotRead = message.New("%s outside any skill or plugin: %s", message.Count(len(left), "file"), some(left, 3))
	}
	return report
}
