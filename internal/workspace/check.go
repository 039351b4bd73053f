package workspace

import (
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"skillsp/analysis"
	"skillsp/internal/config"
	"skillsp/internal/parallel"
	"skillsp/internal/skill"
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
	// The walk mostly waits for the system, so the skills are parsed beside it.
	unparsed := make(chan string, parseAhead)
	var parsers sync.WaitGroup
	for range max(1, runtime.GOMAXPROCS(0)-1) {
		parsers.Go(func() { s.parse(unparsed) })
	}
	found := s.discover(paths, func(path string) { unparsed <- path })
	close(unparsed)
	subjects := found.subjects()
	results := make([][]analysis.Finding, len(subjects))
	parallel.Each(len(subjects), func(i int) {
		if results[i] = findings(subjects[i]); s.options.Progress != nil {
			s.options.Progress(len(subjects))
		}
	})
	parsers.Wait()
	return Report{len(found.skills), analysis.Sorted(append(slices.Concat(results...), found.unreadable...)), found.empty}
}

// parseAhead is the number of skills by which the walk may outrun their parsing.
const parseAhead = 1 << 14

func (s *Snapshot) parse(paths <-chan string) {
	for path := range paths {
		// The check of the file meets a crash again, and reports it.
		analysis.Guard(path, func() []analysis.Finding {
			skill.Of(s.View.Read(path)).Body()
			return nil
		})
	}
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
		return analysis.CheckSettings(site, path, s.namedOrAll(), cfg)
	}
	if isCatalog(s.View, path) && !cfg.Excludes(path) {
		return analysis.CheckCatalog(s.View, path, s.namedOrAll(), cfg)
	}
	owner, ok := s.Owner(path)
	if !ok || cfg.Excludes(owner.Path) {
		return nil
	}
	return slices.DeleteFunc(analysis.Check(owner, s.configFor(owner.Path)), func(f analysis.Finding) bool { return cfg.Excludes(f.Path) })
}
