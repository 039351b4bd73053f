package server

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/server/internal/watch"
)

const watchedFiles = "workspace/didChangeWatchedFiles"

func (s *server) newWatcher() *watch.Watcher {
	return watch.New(watch.Options{
		Limit:        s.maxWatches,
		Polls:        s.polls,
		Scope:        s.watchScope,
		IsRelevant:   func(e watch.Event) bool { return s.current.Load().isOutdatedBy(e) },
		Changed:      s.forget,
		LimitReached: s.warnOfLimit,
		Guard:        func(work func()) error { return s.guard(message.New("the watching of folders"), work) },
		Register:     s.registerWatch,
		Unregister:   s.unregisterWatch,
	})
}

func (s *server) watchScope() (watch.Scope, bool) {
	st := s.current.Load()
	if st == nil || s.stopping.Load() {
		return watch.Scope{}, false
	}
	return watch.Scope{
		View:          st.snapshot.View,
		Roots:         st.roots,
		Open:          maps.Keys(st.open),
		EditorFolders: func() []string { return st.delegable(s.host.Home) },
	}, true
}

// delegable returns the folders for the editor to watch: the workspace, and the sources outside it.
func (st *state) delegable(home string) []string {
	if !st.can.watch {
		return nil
	}
	view, dirs := st.snapshot.View, slices.Clone(st.roots)
	for _, root := range st.roots {
		for _, r := range resolve.Runtimes() {
			for _, source := range st.snapshot.Site(root).Sources(r) {
				// A project's settings can name any folder, even the whole disk.
				dir := view.Real(source)
				if !files.Within(dir, view.Real(root)) && !files.Within(dir, home) {
					dirs = append(dirs, dir)
				}
			}
		}
	}
	return dirs
}

// isOutdatedBy reports whether an event affects an answer, or may bring a skill.
// Most events, such as events from a build or in the home folder, do neither.
func (st *state) isOutdatedBy(e watch.Event) bool {
	view := st.snapshot.View
	if _, open := st.open[e.Path]; open || view.Outdated(e.Path, e.CreatedOrRemoved) {
		return true
	}
	return e.CreatedOrRemoved && view.WasWalked(files.Parent(e.Path)) && (st.snapshot.MayChangeScan(e.Path) || e.IsFolder())
}

func watchID(id int) string { return name + ".watch." + strconv.Itoa(id) }

func (s *server) registerWatch(id int, dir string) error {
	pattern := map[string]any{"baseUri": uri.File(dir), "pattern": "**/*"}
	options, _ := json.Marshal(map[string]any{"watchers": []any{map[string]any{"globPattern": pattern}}}) // strings always encode
	return s.client.RegisterCapability(s.serving, &protocol.RegistrationParams{
		Registrations: []protocol.Registration{{ID: watchID(id), Method: watchedFiles, RegisterOptions: options}},
	})
}

func (s *server) unregisterWatch(id int) {
	_ = s.client.UnregisterCapability(s.serving, &protocol.UnregistrationParams{
		Unregisterations: []protocol.Unregistration{{ID: watchID(id), Method: watchedFiles}},
	})
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	var paths []string
	st, disk := s.current.Load(), files.NewView()
	for _, changed := range params.Changes {
		if path, ok := pathOf(changed.URI); ok && st.isOutdatedBy(watch.Reported(st.snapshot.View, disk, path)) {
			paths = append(paths, path)
		}
	}
	s.forget(paths...)
	return nil
}

// warnOfLimit says what goes unnoticed. Any large repository has more folders
// than the limit, so that alone is only for the log.
func (s *server) warnOfLimit(depth watch.Depth) {
	limit := message.New("only %s folders are watched, and this workspace has more.", message.Number(s.maxWatches))
	if depth == watch.NamesOnly {
		s.log(message.Sentences(limit, message.New("A new skill in one of the deepest folders is found when you open it.")))
		return
	}
	s.warn(message.Sentences(limit,
		message.New("Findings may be out of date after another program changes a skill that is not open."),
		message.New("Open a smaller folder, or exclude some in .skillsp.yaml.")))
}
