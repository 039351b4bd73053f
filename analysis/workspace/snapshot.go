// Package workspace provides immutable snapshots of the files. A snapshot finds
// the skills, and hands the view and the configuration down to the rules. It
// knows nothing of positions, editors, reports or git revisions.
package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/analysis/naming"
	"skillsp/analysis/overlap"
	"skillsp/analysis/references"
	"skillsp/internal/files"
	"skillsp/internal/incremental"
	"skillsp/internal/memo"
	"skillsp/internal/words"
	"skillsp/resolve"
	"skillsp/schema/catalog"
	"skillsp/schema/skill"
)

// Options are what the command line or the editor decides.
type Options struct {
	Host     resolve.Host
	Runtimes []string // if set, exactly these judge every file
	Launch   string   // the launch folder for the files of its project, or ""
	Roots    []string // the workspace folders, or the checked paths

	// Plugins is set by an editor. Without it a survey includes all plugins.
	Plugins *PluginChoice

	NoIgnores bool // obey no comment, lower level or exclusion

	// Progress is called from any goroutine for each skill that a check has read, with 0, and then for
	// each of all its subjects. It may be nil.
	Progress func(all int)

	filter  Filter             // set by WithFilter; it may be nil
	rules   []string           // set by WithRules; nil stands for all
	removed references.Removed // set by WithRemoved
}

// Snapshot is one state of the files. It is safe for concurrent use.
type Snapshot struct {
	View *files.View
	// Derived caches what higher layers computed from exactly this snapshot.
	Derived memo.Cache
	// Kept is shared by successive snapshots, so a reader must check that a value is still current.
	Kept *memo.Cache

	options Options
	kinds   []fileKind
	world   *resolve.World
	changes incremental.Changes
	*indexes
	tallies memo.Table[folderIn, naming.Tally]
	keyUses memo.Table[keyIn, int]

	keptDescriptions *descriptionIndexes
	descriptions     memo.Table[listingKey, overlap.Index]
	words            words.Reader
}

// New returns a snapshot of the disk.
func New(options Options) *Snapshot { return newSnapshot(files.NewView(), options) }

func newSnapshot(view *files.View, options Options) *Snapshot {
	s := &Snapshot{View: view, Kept: new(memo.Cache), options: options, kinds: kinds(), indexes: new(indexes), keptDescriptions: new(descriptionIndexes)}
	s.changes.View = view
	s.world = s.counting(resolve.NewWorld(view, options.Host))
	return s
}

// next returns the snapshot of a view that was made from this one's.
func (s *Snapshot) next(view *files.View) *Snapshot {
	next := newSnapshot(view, s.options)
	next.Kept = s.Kept
	changed, sameNames := view.Changed(s.View)
	sameSetups := sameNames && !slices.ContainsFunc(changed, func(path string) bool { return s.mayChangeSetups(view, path) })
	if sameSetups {
		next.world = next.counting(s.world.Next(view))
		next.indexes = s.indexes
	}
	if sameSetups || s.keepsDescriptions(view) {
		next.keptDescriptions = s.keptDescriptions
	}
	return next
}

// mayChangeSetups reports whether the text that the next view has at a real path may change what a runtime sets up,
// or what a walk finds.
func (s *Snapshot) mayChangeSetups(next *files.View, path string) bool {
	switch filepath.Ext(path) {
	case ".md":
		return false
	case ".json":
		// A runtime may read one of its own files only when it first needs it.
		isOwn := func(k Kind) bool { return k != EvalsFile && k != RequestsFile && k != BundledFile }
		return s.world.HasRead(path) || filepath.Base(path) == catalog.IndexName || slices.ContainsFunc(slices.Collect(s.Kinds(path)), isOwn)
	default:
		return !isPlainScript(s.View, path) || !isPlainScript(next, path)
	}
}

// WithOptions returns a snapshot of the same files and fetched catalogs under other options.
func (s *Snapshot) WithOptions(options Options) *Snapshot {
	options.Host.Catalogs = s.options.Host.Catalogs
	return newSnapshot(s.View, options)
}

// WithView returns a snapshot of other files, such as the files of a git revision, under the
// same options. It reports no progress, and has no filter.
func (s *Snapshot) WithView(view *files.View) *Snapshot {
	options := s.options
	options.Progress = nil
	options.filter, options.rules, options.removed = nil, nil, nil
	return newSnapshot(view, options)
}

// WithBuffers returns a snapshot in which the given paths have the given texts.
func (s *Snapshot) WithBuffers(texts map[string]string) *Snapshot {
	return s.next(s.View.WithBuffers(texts))
}

// WithoutBuffer returns a snapshot in which path is read from the disk again.
func (s *Snapshot) WithoutBuffer(path string) *Snapshot {
	return s.next(s.View.WithoutBuffer(path))
}

// Forget returns a snapshot that looks again at paths that changed on the
// disk; given none, at everything.
func (s *Snapshot) Forget(paths ...string) *Snapshot {
	return s.next(s.View.Forget(paths...))
}

// Site returns the launch folder from which a path is judged.
func (s *Snapshot) Site(path string) *resolve.Site {
	var main *resolve.Site
	if s.options.Launch != "" {
		main = s.world.Site(s.options.Launch)
	} else if len(s.options.Roots) > 0 {
		main = s.world.Site(resolve.LaunchFor(s.View, s.options.Roots[0]))
	}
	root := ""
	for _, r := range s.options.Roots {
		if files.Within(r, path) && len(r) > len(root) {
			root = r
		}
	}
	switch {
	case s.options.Launch != "" && files.Within(main.Project, path):
		return main
	case main != nil && !files.Within(main.Project, path) && main.Reaches(path):
		return main // such as a home skill, which matters for what it does in this project
	case root != "":
		return s.world.Site(resolve.LaunchFor(s.View, root))
	default:
		return s.world.Site(resolve.LaunchFor(s.View, cmp.Or(s.View.GitRoot(path), path)))
	}
}

// Skill returns a skill file with its verdicts.
func (s *Snapshot) Skill(path string) (*resolve.Skill, bool) {
	site := s.Site(path)
	if !site.IsSkillFile(path) {
		return nil, false
	}
	if s.View != site.View { // a scratch snapshot
		return site.Judge(path, s.namedFor(path)).In(s.View).Open(), true
	}
	return site.Skill(path, s.namedFor(path)), true
}

// Judged is like Skill, but keeps no text. Use it for any skill other than the one that the user is working on.
func (s *Snapshot) Judged(path string) (*resolve.Judged, bool) {
	site := s.Site(path)
	if !site.IsSkillFile(path) {
		return nil, false
	}
	return site.Judge(path, s.namedFor(path)), true
}

// namedFor returns the runtimes that the user has named for a file.
func (s *Snapshot) namedFor(path string) []*resolve.Runtime {
	return s.named(s.configFor(path).RuntimesFor(path))
}

// collectionOf returns what the check of a skill needs to know about the other skills.
func (s *Snapshot) collectionOf(judged *resolve.Judged) analysis.Collection {
	others := analysis.Collection{
		IsHabit:      func(key string) bool { return s.isHabit(judged, key) },
		ConfusedWith: func(v *resolve.Verdict) (overlap.Competitor, bool) { return s.confusedWith(judged, v) },
		HasSkill:     func(name string) bool { return s.hasSkillFolder(judged, name) },
		Removed:      s.options.removed,
	}
	if !slices.ContainsFunc(s.namedFor(judged.Path), func(r *resolve.Runtime) bool { return r.IsFormat() }) {
		others.Names = func() naming.Tally { return s.collection(judged) }
	}
	return others
}

// WithDefaultRuntime returns a snapshot in which a runtime is named, if neither the
// settings nor the place of a file say who judges it.
func (s *Snapshot) WithDefaultRuntime(r *resolve.Runtime, path string) *Snapshot {
	if len(s.named(s.configFor(path).RuntimesFor(path))) > 0 || s.Site(path).Owned(path) {
		return s
	}
	options := s.options
	options.Runtimes = []string{r.Name}
	return s.WithOptions(options)
}

// named returns the runtimes of the options, else the given ones.
func (s *Snapshot) named(names []string) []*resolve.Runtime {
	if len(s.options.Runtimes) > 0 {
		names = s.options.Runtimes
	}
	runtimes, _ := resolve.Named(names) // checked where they were read
	return runtimes
}

func (s *Snapshot) namedOrAll() []*resolve.Runtime { return s.named([]string{"all"}) }

// Owner returns the skill that is, or bundles, a file.
func (s *Snapshot) Owner(path string) (*resolve.Skill, bool) {
	if owner, ok := s.OwnerPath(path); ok {
		return s.Skill(owner)
	}
	return nil, false
}

// OwnerPath returns the file of Owner, without judging it.
func (s *Snapshot) OwnerPath(path string) (string, bool) {
	if path == "" {
		return "", false
	}
	ifSkill := func(path string) (string, bool) { return path, s.Site(path).IsSkillFile(path) }
	if _, ok := ifSkill(path); ok {
		return path, true
	}
	for dir := range files.Upward(files.Parent(path)) {
		entries, _ := s.View.List(dir)
		if i := slices.IndexFunc(entries, func(e files.Entry) bool { return strings.EqualFold(e.Name, skill.FileName) }); i >= 0 {
			return ifSkill(files.Child(dir, entries[i].Name))
		}
		if e, ok := files.Find(entries, filepath.Base(dir)+".md"); ok && catalog.IsEntryFile(s.View, files.Child(dir, e.Name)) {
			return ifSkill(files.Child(dir, e.Name))
		}
		if _, top := files.Find(entries, ".git"); top || dir == s.options.Host.Home {
			break
		}
	}
	return "", false
}
