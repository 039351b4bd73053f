package server

import (
	"slices"
	"strings"
)

type proposal struct {
	Label            string
	TextEdit         textEdit
	InsertTextFormat int
	Command          struct{ Command string }
}

func (e *editor) proposals(place string) (all []proposal, labels []string) {
	e.call("textDocument/completion", e.at(place), &all)
	for _, p := range all {
		labels = append(labels, p.Label)
		if snippet := strings.Contains(p.TextEdit.NewText, "$1") || strings.Contains(p.TextEdit.NewText, "${1"); snippet != (p.InsertTextFormat == 2) {
			e.fail("got %+v", p)
		}
	}
	return all, labels
}

// MarkComplete checks that each label is proposed at a place, and none that
// follows a "!". Given none, it expects silence.
func (e *editor) MarkComplete(place string, wants ...string) {
	_, labels := e.proposals(place)
	for _, want := range wants {
		if label, absent := strings.CutPrefix(want, "!"); slices.Contains(labels, label) == absent {
			e.fail("want %q, got %q", want, labels)
		}
	}
	if len(wants) == 0 && len(labels) > 0 {
		e.fail("got %q", labels)
	}
}

// MarkFirst checks the first proposals at a place, in their order.
func (e *editor) MarkFirst(place string, want ...string) {
	if _, labels := e.proposals(place); len(labels) < len(want) || !slices.Equal(labels[:len(want)], want) {
		e.fail("got %q", labels)
	}
}

// MarkContinues checks which proposals have the editor propose again, and which, after a "!", do not.
func (e *editor) MarkContinues(place string, wants ...string) {
	all, labels := e.proposals(place)
	for _, want := range wants {
		label, ends := strings.CutPrefix(want, "!")
		if i := slices.Index(labels, label); i < 0 || (all[i].Command.Command == "suggest") == ends {
			e.fail("want %q, got %+v", want, all)
		}
	}
}

// MarkSpace checks all that is proposed when a space has just been typed before a place.
func (e *editor) MarkSpace(place string, want ...string) { e.triggered(" ", place, want) }

// MarkDash is MarkSpace for a dash.
func (e *editor) MarkDash(place string, want ...string) { e.triggered("-", place, want) }

func (e *editor) triggered(by, place string, want []string) {
	params := e.at(place)
	params["context"] = object{"triggerKind": 2, "triggerCharacter": by}
	var all []proposal
	e.call("textDocument/completion", params, &all)
	if !slices.EqualFunc(all, want, func(p proposal, label string) bool { return p.Label == label }) {
		e.fail("got %+v", all)
	}
}

// MarkAccept inserts a proposal. A snippet keeps its tab stops.
func (e *editor) MarkAccept(place, label string) {
	all, labels := e.proposals(place)
	if !slices.Contains(labels, label) {
		e.fail("got %q", labels)
	}
	e.applyEdits(e.file, []textEdit{all[slices.Index(labels, label)].TextEdit})
}
