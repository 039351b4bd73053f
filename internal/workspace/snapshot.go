// Package workspace holds immutable snapshots of the files. A snapshot finds
// the skills, and hands the view and the configuration down to the rules. It
// knows nothing of positions, editors or reports.
package workspace

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/catalog"
	"skillsp/internal/config"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// Options are what the command line or the editor decides.
type Options struct {
	Host     resolve.Host
	Runtimes []string // if set, exactly these judge every file
	Launch   string   // the launch folder for the files of its project, or ""
	Roots    []string // the workspace folders, or the checked paths

	Progress func(all int) // called for each of all the subjects of a check, from any goroutine; it may be nil
}

// Snapshot is one state of the files. It is safe for concurrent use.
type Snapshot struct {
	View *files.View

	options Options
	world   *resolve.World
	configs memo.Table[string, *config.Config] // by folder
	walks   *memo.Table[string, []string]      // the subjects, by the folder that was walked
	guests  memo.Table[string, map[string][]*resolve.Verdict]
}

// New returns a snapshot of the disk.
func New(options Options) *Snapshot { return newSnapshot(files.NewView(), options) }

func newSnapshot(view *files.View, options Options) *Snapshot {
	return &Snapshot{View: view, options: options, world: resolve.NewWorld(view, options.Host), walks: new(memo.Table[string, []string])}
}

// WithOptions returns a snapshot of the same files and fetched catalogs under other options.
func (s *Snapshot) WithOptions(options Options) *Snapshot {
	options.Host.Catalogs = s.options.Host.Catalogs
	return newSnapshot(s.View, options)
}

// WithBuffers returns a snapshot in which the given paths hold the given texts.
func (s *Snapshot) WithBuffers(texts map[string]string) *Snapshot {
	next := newSnapshot(s.View.WithBuffers(texts), s.options)
	// A walk depends on settings and ignore files, but on no Markdown.
	if next.View.Layout == s.View.Layout && !slices.ContainsFunc(slices.Collect(maps.Keys(texts)), func(path string) bool { return filepath.Ext(path) != ".md" }) {
		next.walks = s.walks
	}
	return next
}

// WithoutBuffer returns a snapshot in which path is read from the disk again.
func (s *Snapshot) WithoutBuffer(path string) *Snapshot {
	return newSnapshot(s.View.WithoutBuffer(path), s.options)
}

// Forget returns a snapshot that looks again at paths that changed on the
// disk; given none, at everything.
func (s *Snapshot) Forget(paths ...string) *Snapshot {
	return newSnapshot(s.View.Forget(paths...), s.options)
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
	return site.Skill(path, s.named(s.configFor(path).RuntimesFor(path))), true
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
	if path == "" {
		return nil, false
	}
	if own, ok := s.Skill(path); ok {
		return own, true
	}
	for dir := range files.Upward(files.Parent(path)) {
		entries, _ := s.View.List(dir)
		if i := slices.IndexFunc(entries, func(e files.Entry) bool { return strings.EqualFold(e.Name, skill.FileName) }); i >= 0 {
			return s.Skill(files.Child(dir, entries[i].Name))
		}
		if e, ok := files.Find(entries, filepath.Base(dir)+".md"); ok && catalog.Holds(s.View, files.Child(dir, e.Name)) {
			return s.Skill(files.Child(dir, e.Name))
		}
		if _, top := files.Find(entries, ".git"); top || dir == s.options.Host.Home {
			break
		}
	}
	return nil, false
}
