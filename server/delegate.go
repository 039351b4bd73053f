package server

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/internal/files"
	"skillsp/resolve"
)

const (
	watchedFiles     = "workspace/didChangeWatchedFiles"
	editorWatchDelay = 2 * time.Second // an editor agrees to watch before its watcher runs
)

// delegation is a folder that the editor was asked to watch, with all below it.
type delegation struct {
	id      string
	refused bool
}

// delegationAnswer is the editor's word on a delegation.
type delegationAnswer struct {
	dir string
	delegation
}

// trees returns the folders for the editor to watch, by their real paths: the
// workspace, and the sources outside it. What lies above those stays with our own
// watcher, since Neovim watches all below a folder, whatever the pattern says.
func (st *state) trees(home string) map[string]string {
	trees := map[string]string{}
	if !st.can.watch {
		return trees
	}
	view, dirs := st.snapshot.View, slices.Clone(st.roots)
	for _, root := range st.roots {
		for _, r := range resolve.Runtimes() {
			for _, source := range st.snapshot.Site(root).Sources(r) {
				// A project's settings can name any folder, even the whole disk.
				if dir := view.Real(source); !files.Within(dir, view.Real(root)) && !files.Within(dir, home) {
					dirs = append(dirs, dir)
				}
			}
		}
	}
	for _, dir := range dirs {
		inside := slices.ContainsFunc(dirs, func(other string) bool {
			return view.Real(other) != view.Real(dir) && files.Within(view.Real(other), view.Real(dir))
		})
		if !inside && view.IsFolder(dir) && trees[view.Real(dir)] == "" {
			trees[view.Real(dir)] = dir
		}
	}
	return trees
}

// delegate asks the editor to watch the trees that it does not watch yet, and no others.
func (w *watcher) delegate(st *state) {
	trees := st.trees(w.host.Home)
	w.revoke(func(dir string) bool { return trees[dir] == "" })
	for dir, spelled := range trees {
		if _, asked := w.delegated[dir]; !asked {
			w.registrations++
			d := delegation{id: name + ".watch." + strconv.Itoa(w.registrations)}
			w.delegated[dir] = d
			w.unwatch(func(at string) bool { return files.Within(dir, at) })
			go w.register(delegationAnswer{dir, d}, uri.File(spelled))
		}
	}
}

// register runs beside the watcher, as the editor may take its time.
func (w *watcher) register(answer delegationAnswer, base uri.URI) {
	pattern := map[string]any{"baseUri": base, "pattern": "**/*"}
	options, _ := json.Marshal(map[string]any{"watchers": []any{map[string]any{"globPattern": pattern}}}) // strings always encode
	answer.refused = w.client.RegisterCapability(w.serving, &protocol.RegistrationParams{
		Registrations: []protocol.Registration{{ID: answer.id, Method: watchedFiles, RegisterOptions: options}},
	}) != nil
	if !answer.refused {
		select {
		case <-time.After(editorWatchDelay):
		case <-w.life.Done():
		}
	}
	select {
	case w.answers <- answer:
	case <-w.life.Done():
	}
}

// settle takes a tree back if the editor refused it. Otherwise it catches up
// with what changed before the editor's watcher ran.
func (w *watcher) settle(answer delegationAnswer) {
	if w.delegated[answer.dir].id != answer.id {
		return
	}
	w.delegated[answer.dir] = answer.delegation
	if answer.refused {
		w.followed = files.Progress{}
		w.rewatch.raise()
		return
	}
	view := w.current.Load().snapshot.View
	var outdated []string
	for depth, dirs := range map[depth][]string{everything: view.Consulted(), namesOnly: view.Walked()} {
		for _, dir := range dirs {
			if files.Within(answer.dir, dir) && (isFolder(dir) || view.IsFolder(dir)) {
				outdated = append(outdated, changedSince(dir, depth, w.since)...)
			}
		}
	}
	w.forget(outdated...)
}

// revoke ends some delegations, and reports whether there were any.
func (w *watcher) revoke(which func(dir string) bool) bool {
	before := len(w.delegated)
	maps.DeleteFunc(w.delegated, func(dir string, d delegation) bool {
		if which(dir) && !d.refused {
			go func() {
				_ = w.client.UnregisterCapability(w.serving, &protocol.UnregistrationParams{Unregisterations: []protocol.Unregistration{{ID: d.id, Method: watchedFiles}}})
			}()
		}
		return which(dir)
	})
	return len(w.delegated) < before
}

func (w *watcher) isDelegated(dir string) bool {
	for tree, d := range w.delegated {
		if !d.refused && files.Within(tree, dir) {
			return true
		}
	}
	return false
}
