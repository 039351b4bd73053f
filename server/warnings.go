package server

import (
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/refactor"
	"skillsp/internal/message"
)

// maxPlaces is the number of places that a message names.
const maxPlaces = 5

// warnOfUnchanged names the places in which a rename or a move leaves the old name.
func (s *server) warnOfUnchanged(st *state, set refactor.Renaming) {
	if len(set.NotUTF8) > 0 {
		s.warn(refactor.NotUTF8(st.snapshot, set.NotUTF8,
			message.New("Save it as UTF-8, and change the old name there by hand."),
			message.New("Save them as UTF-8, and change the old name there by hand.")))
	}
	if len(set.Unquotable) > 0 {
		s.warn(message.Sentences(
			message.New("The new path cannot be written at %s.", st.places(set.Unquotable)),
			message.New("Change it by hand, or choose a name without special characters.")))
	}
	if doubtful := append(set.Doubts(), set.Leftovers...); len(doubtful) > 0 {
		s.warn(message.New("The old name stays where it may not refer to the skill: %s.", st.places(doubtful)))
	}
}

func (st *state) places(targets []paths.Target) message.Message {
	var places []message.Message
	for _, t := range targets {
		line := int(st.mapper(t.Path).position(t.Span.Start).Line) + 1
		places = append(places, message.At(st.snapshot.Site(t.Path).PathOf(t.Path), line))
	}
	return message.AndMore(slices.Compact(places), maxPlaces)
}

// warnOfOtherEncodings says why some actions are not offered.
func (s *server) warnOfOtherEncodings(st *state, offers []offer) {
	var paths []string
	for _, o := range offers {
		for _, edit := range o.Edits {
			paths = append(paths, edit.Path)
		}
	}
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return refactor.IsEditable(st.snapshot, path) })
	if len(paths) > 0 {
		s.warn(refactor.NotUTF8(st.snapshot, paths,
			message.New("Save it as UTF-8 to get the actions that edit it."),
			message.New("Save them as UTF-8 to get the actions that edit it.")))
	}
}
