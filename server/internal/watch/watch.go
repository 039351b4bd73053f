// Package watch reports changes in the folders that a files.View has looked at.
// It asks the editor or the system to watch them, or polls. It knows neither
// the editor protocol nor skills.
package watch

import (
	"context"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"skillsp/internal/files"
)

// DefaultLimit is the usual number of folders that are watched. The system's supply is shared with other programs.
const DefaultLimit = 4096

// burst is the time within which events are reported together.
const burst = 20 * time.Millisecond

// Depth is what matters about a watched folder.
type Depth int

// The depths.
const (
	NamesOnly  Depth = iota + 1 // a search went through it, so a new entry may matter
	Everything                  // an answer depends on it
)

// Scope is what has to be watched at one moment.
type Scope struct {
	View  *files.View      // it knows which folders were consulted, and which were searched
	Roots []string         // the folders of the workspace
	Open  iter.Seq[string] // the open files, whose folders come first when the limit is reached
	// EditorFolders returns the folders that the editor may be asked to watch, with all below them.
	EditorFolders func() []string
}

// Options connects a Watcher to its user. Register and Unregister run in
// goroutines of their own, and the other functions in the goroutine of Run.
type Options struct {
	Limit int  // the number of folders that are watched, apart from the delegated ones
	Polls bool // the system is not asked to watch

	Scope        func() (Scope, bool)    // it reports false while there is nothing to watch
	IsRelevant   func(Event) bool        // it filters the events
	Changed      func(paths ...string)   // it gets the paths that have changed, which may be none
	LimitReached func(Depth)             // it learns once that folders of a depth are left out
	Guard        func(work func()) error // it turns a panic into an error

	Register   func(id int, dir string) error // it asks the editor to watch a folder
	Unregister func(id int)
}

// Watcher follows the folders that answers depend on.
//
// The editor watches what it can. The rest is left to the system on Linux, and
// polled elsewhere: on Windows a watch keeps the folders above it from being
// renamed, and on macOS it takes a descriptor for each file.
type Watcher struct {
	options Options
	refresh signal
	answers chan delegationAnswer

	// The rest belongs to the goroutine of Run.
	system        *systemWatcher // or nil
	since         time.Time      // before the first look at the disk
	followed      files.Progress // the view's, when follow last ran
	roots, open   []string       // the scope's, at the same time
	watched       map[string]Depth
	polled        map[string]polledFolder // the folders in watched that the system does not watch
	missing       map[string]bool         // a watch further up reports when they are created
	limitReported Depth                   // the user knows that folders of this depth are past the limit

	delegated     map[string]delegation // by real path
	registrations int
}

// New returns a watcher that has not started. It has to be made before the first look at the disk.
func New(options Options) *Watcher {
	return &Watcher{
		options:   options,
		refresh:   make(signal, 1),
		answers:   make(chan delegationAnswer),
		since:     time.Now().Add(-coarsestClock),
		delegated: map[string]delegation{},
	}
}

// Refresh tells the watcher that the scope may have more folders. Any goroutine may call it.
func (w *Watcher) Refresh() { w.refresh.raise() }

// Run watches until ctx ends. After a panic it starts again, and then polls.
func (w *Watcher) Run(ctx context.Context) {
	polls := w.options.Polls
	for {
		if err := w.options.Guard(func() { w.run(ctx, polls) }); err == nil {
			return
		}
		polls = true
		select {
		case <-ctx.Done():
			return
		case <-time.After(maxPollInterval): // the panic may happen again
			w.Refresh()
		}
	}
}

// run starts with no folder watched, and returns when ctx ends.
func (w *Watcher) run(ctx context.Context, polls bool) {
	w.system = nil
	w.followed = files.Progress{}
	w.watched = map[string]Depth{}
	w.polled = map[string]polledFolder{}
	w.missing = map[string]bool{}
	var (
		events          <-chan fsnotify.Event
		losses          signal
		changed         []string
		quiet, nextPoll <-chan time.Time
	)
	if !polls {
		if system, err := newSystemWatcher(); err == nil {
			defer func() { _ = system.notify.Close() }()
			w.system = system
			events, losses = system.notify.Events, system.lost
		}
	}
	take := func(e Event) {
		dropped := e.CreatedOrRemoved && w.drop(func(dir string) bool { return files.Within(e.Path, dir) })
		if dropped {
			w.followed = files.Progress{} // even if the view has no need to look again
		}
		if dropped || w.options.IsRelevant(e) {
			changed = append(changed, e.Path)
			if quiet == nil {
				quiet = time.After(burst)
			}
		}
	}
	for {
		if nextPoll == nil && len(w.polled) > 0 {
			nextPoll = time.After(minPollInterval)
		}
		select {
		case <-ctx.Done():
			return
		case <-w.refresh:
			_ = w.options.Guard(func() { w.follow(ctx) })
		case answer := <-w.answers:
			w.settle(answer)
		case e := <-events:
			take(Event{e.Name, e.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename)})
		case <-nextPoll:
			start := time.Now()
			for _, e := range w.poll() {
				take(e)
			}
			nextPoll = time.After(min(max(pollIntervalFactor*time.Since(start), minPollInterval), maxPollInterval))
		case <-quiet:
			w.options.Changed(changed...)
			changed, quiet = nil, nil
		case <-losses:
			lost := slices.Collect(maps.Keys(w.watched))
			w.unwatch(func(string) bool { return true })
			w.followed = files.Progress{}
			w.options.Changed(lost...)
		}
	}
}

// signal wakes a loop. Signals that come while it works count as one.
type signal chan struct{}

func (c signal) raise() {
	select {
	case c <- struct{}{}:
	default:
	}
}
