package server

import (
	"maps"

	"skillsp/analysis/workspace"
)

// state is all that an answer depends on, at one moment. It never changes.
type state struct {
	snapshot       *workspace.Snapshot
	can            clientFeatures
	open           map[string]document // by path
	edited         string              // the path that was opened or changed last
	closings       int
	openings       int
	nonEditChanges int // counts saves, closings, and changes on the disk or in the settings

	roots    []string
	initial  settings // from initializationOptions
	settings settings
	revision int // of the settings, so that a late answer from the client loses
}

// update replaces the state with a changed copy, and has it diagnosed.
func (s *server) update(change func(*state)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := *s.current.Load()
	next.open = maps.Clone(next.open)
	change(&next)
	s.current.Store(&next)
	s.rediagnose.raise()
}
