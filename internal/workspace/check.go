package workspace

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"skillsp/analysis"
)

// Report is the outcome of checking some paths.
type Report struct {
	Skills   int
	Findings []analysis.Finding
	Empty    []string // the paths that hold no skill
}

// Check returns the findings on the skills and settings at and below paths.
func (s *Snapshot) Check(paths []string) Report {
	found := s.discover(paths)
	subjects := found.subjects()
	results := make([][]analysis.Finding, len(subjects))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range subjects {
		group.Go(func() error {
			results[i] = s.Findings(path)
			return nil
		})
	}
	_ = group.Wait() // no task returns an error
	return Report{len(found.skills), analysis.Sorted(append(slices.Concat(results...), found.unreadable...)), found.empty}
}
