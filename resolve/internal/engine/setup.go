package engine

import (
	"path/filepath"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/precedence"
)

// setup is a runtime's finished Setup, with what the engine derives from it.
type setup struct {
	driver.Setup
	runtime   *Runtime
	older     *Runtime                    // its older version, or nil
	sourcesAt map[string][]*driver.Source // Sources by folder
}

func (s *Site) setup(r *Runtime) *setup {
	if r.twinOf != nil {
		return s.keptSetup(r)
	}
	return s.setups[r.number].Get(func() *setup { return s.keptSetup(r) })
}

func (s *Site) keptSetup(r *Runtime) *setup {
	return s.world.kept.setups.Get(runtimeAt{r, s.Launch}, func(runtimeAt) *setup {
		made := &setup{Setup: driver.Setup{Machine: s.machine, Model: r.model, Merge: precedence.MergeByID}, runtime: r}
		kept := s.world.kept
		made.View = s.View.Observed(func(path string, _ files.Access) { kept.read.Put(path, true) })
		made.older = s.runtimes.olderThan(r.model)
		made.Scan = func(src *driver.Source) []driver.Candidate { return keptCandidatesOf(src, made.View) }
		if r.twinOf != nil {
			main := s.setup(r.twinOf)
			made.Machine = main.Machine
			main.Subagents(&made.Setup)
		} else {
			r.model.SetUp(&made.Setup)
		}
		made.sourcesAt = make(map[string][]*driver.Source, len(made.Sources))
		for _, src := range made.Sources {
			made.sourcesAt[src.Dir] = append(made.sourcesAt[src.Dir], src)
		}
		return made
	})
}

func (s *setup) builtIns() []*driver.Member {
	if s.AddLateBuiltIns != nil {
		s.AddLateBuiltIns()
	}
	return s.BuiltIns
}

// sourceOf returns the innermost source that contains path.
func (s *setup) sourceOf(path string) *driver.Source {
	for dir := range files.Upward(path) {
		if sources := s.sourcesAt[dir]; sources != nil {
			return sources[0]
		}
	}
	return nil
}

// asInstalled returns a source that contains one file from elsewhere, as if that file were installed in the
// project.
func (s *setup) asInstalled(path string) *driver.Source {
	source := &driver.Source{Dir: files.Parent(path), Shape: s.Model.Shape, Uninstalled: path}
	if !isFlat(path) {
		source.Dir = files.Parent(source.Dir)
	}
	if len(s.Sources) > 0 {
		for _, src := range s.sourcesAt[filepath.Join(s.Launch, s.Model.Reads[0])] {
			source.Rank, source.Exclusion = src.Rank+1, src.Exclusion
		}
	}
	return source
}

// isElsewhere reports whether a source stands for a skill that is not where its runtime looks. A single command
// that a manifest names is a source of one file too, but it loads from there.
func isElsewhere(src *driver.Source) bool { return src.Uninstalled != "" && !src.Shape.Commands }

func (s *setup) label(src *driver.Source) message.Message {
	switch {
	case src.Layer == driver.BuiltInLayer:
		return message.New("built-in")
	case isElsewhere(src):
		return message.New("as if installed")
	default:
		return s.folderLabel(src.Dir)
	}
}

// folderLabel names a folder as the source of a verdict.
func (s *setup) folderLabel(dir string) message.Message { return message.New("%s", s.PathOf(dir)) }
