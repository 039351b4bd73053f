package workspace

import (
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"skillsp/analysis"
	"skillsp/internal/config"
	"skillsp/resolve"
)

// Report is the outcome of checking some paths.
type Report struct {
	Skills   int
	Findings []analysis.Finding
	Empty    []string // the paths that hold no skill
}

// Check returns the findings on the skills and settings at and below paths.
func (s *Snapshot) Check(paths []string) Report { return s.check(paths, s.Findings) }

func (s *Snapshot) check(paths []string, findings func(path string) []analysis.Finding) Report {
	found := s.discover(paths)
	subjects := found.subjects()
	results := make([][]analysis.Finding, len(subjects))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range subjects {
		group.Go(func() error {
			if results[i] = findings(path); s.options.Progress != nil {
				s.options.Progress(len(subjects))
			}
			return nil
		})
	}
	_ = group.Wait() // no task returns an error
	return Report{len(found.skills), analysis.Sorted(append(slices.Concat(results...), found.unreadable...)), found.empty}
}

// Findings returns the findings on the skill or the settings to which a file
// belongs. Some may lie in other files.
func (s *Snapshot) Findings(path string) []analysis.Finding {
	return analysis.Capped(s.allFindings(path))
}

func (s *Snapshot) allFindings(path string) []analysis.Finding {
	return analysis.Guard(path, func() []analysis.Finding { return s.unguarded(path) })
}

func (s *Snapshot) unguarded(path string) []analysis.Finding {
	if filepath.Base(path) == config.FileName {
		return s.checkConfig(path)
	}
	cfg := s.configFor(path)
	if site := s.Site(path); isSettings(site, path) && !cfg.Excludes(path) {
		runtimes := s.named(nil)
		if len(runtimes) == 0 {
			runtimes = resolve.Runtimes()
		}
		return analysis.CheckSettings(site, path, runtimes, cfg)
	}
	if isCatalog(s.View, path) && !cfg.Excludes(path) {
		return analysis.CheckCatalog(s.View, path, s.named(nil), cfg)
	}
	owner, ok := s.Owner(path)
	if !ok || cfg.Excludes(owner.Path) {
		return nil
	}
	return slices.DeleteFunc(analysis.Check(owner, s.configFor(owner.Path)), func(f analysis.Finding) bool { return cfg.Excludes(f.Path) })
}
