package porting

import (
	"cmp"
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
)

// Hooks is what a runtime runs of a map of events.
type Hooks struct {
	Events     []string
	MoreEvents bool // it may have events besides these

	Types        []string // of the handlers that it runs
	SkippedTypes []string // any type that is in neither list makes it refuse the whole file
	Keys         []string // of a handler, besides those that all runtimes read; what it does with others is not known

	Caveat message.Message // what differs in every hook that it runs; it may be zero
}

var commonKeys = []string{"type", "command", "timeout", "statusMessage", "description"}

// Check judges a file of hooks, or the hooks in a manifest.
func (h Hooks) Check(p *driver.PortedPart) {
	if p.Value.Get("modules") != nil {
		p.Change(message.New("it is not known to load the modules that a file of hooks names"))
	}
	var missing []string
	mayRun := false
	for _, event := range cmp.Or(p.Value.Get("hooks"), p.Value).Entries() {
		if !event.Value.Is(tree.List) || event.Key.Text == "modules" {
			continue
		}
		if !slices.Contains(h.Events, event.Key.Text) {
			missing = append(missing, text.Excerpt(event.Key.Text))
			continue
		}
		for _, group := range event.Value.Items {
			for _, handler := range group.Get("hooks").Elements() {
				mayRun = h.runs(p, handler) || mayRun
			}
		}
	}
	switch {
	case missing != nil && h.MoreEvents:
		p.Change(message.New("it is not known to run hooks on %s", message.Or(missing)))
		mayRun = true
	case missing != nil:
		p.Change(message.New("it runs no hooks on %s", message.Or(missing)))
	}
	switch {
	case !mayRun && p.Result == driver.Changed:
		p.Result = driver.Lost
	case !h.Caveat.IsZero():
		p.Change(h.Caveat)
	}
}

func (h Hooks) runs(p *driver.PortedPart, handler *tree.Node) bool {
	kind := cmp.Or(handler.Get("type").Str(), "command")
	switch {
	case slices.Contains(h.SkippedTypes, kind):
		p.Change(message.New("it skips hooks of the type %s", kind))
		return false
	case !slices.Contains(h.Types, kind):
		p.Lose(message.New("one hook of the type %s makes it refuse them all", text.Excerpt(kind)))
		return false
	}
	for _, pair := range handler.Entries() {
		if key := pair.Key.Text; !slices.Contains(commonKeys, key) && !slices.Contains(h.Keys, key) {
			p.Change(message.New("it is not known to read the key %s of a hook", text.Excerpt(key)))
		}
	}
	return true
}
