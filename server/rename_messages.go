package server

import (
	"slices"
	"strconv"

	"skillsp/analysis/paths"
	"skillsp/analysis/refactor"
	"skillsp/internal/text"
)

// mostPlaces is the number of places that a message names.
const mostPlaces = 5

// tellWhatStays names the places in which a rename or a move leaves the old name.
func (s *server) tellWhatStays(st *state, set refactor.Renaming) {
	if len(set.NotUTF8) > 0 {
		s.warn(refactor.ErrNotUTF8(st.snapshot, set.NotUTF8...).Error() + ", and change the old name there by hand.")
	}
	if len(set.Unfit) > 0 {
		s.warn("The new path cannot be written at " + st.places(set.Unfit) + ". Change it by hand, or choose a name without special characters.")
	}
	var doubtful []paths.Target
	for _, edit := range set.Doubtful {
		doubtful = append(doubtful, paths.Target{Path: edit.Path, Span: edit.Span})
	}
	if len(doubtful) > 0 {
		s.warn("The old name stays where it may not mean the skill: " + st.places(doubtful) + ".")
	}
}

func (st *state) places(targets []paths.Target) string {
	var lines []string
	for _, t := range targets {
		line := int(st.mapper(t.Path).position(t.Span.Start).Line) + 1
		lines = append(lines, st.snapshot.Site(t.Path).Show(t.Path)+":"+strconv.Itoa(line))
	}
	if lines = slices.Compact(lines); len(lines) > mostPlaces {
		lines = append(lines[:mostPlaces], text.Number(len(lines)-mostPlaces)+" more")
	}
	return text.Join(lines, "and")
}

// tellOfOtherEncodings says why some actions are not offered.
func (s *server) tellOfOtherEncodings(st *state, offers []offer) {
	var paths []string
	for _, o := range offers {
		for _, edit := range o.Edits {
			paths = append(paths, edit.Path)
		}
	}
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return refactor.IsEditable(st.snapshot, path) })
	if len(paths) > 0 {
		s.warn(refactor.ErrNotUTF8(st.snapshot, paths...).Error() + " to get the actions that edit it.")
	}
}
