package watch

import (
	"context"
	"maps"
	"slices"
	"time"

	"skillsp/internal/files"
)

// EditorDelay is how long an editor may take to start watching after it has agreed to.
const EditorDelay = 2 * time.Second

// delegation is a folder that the editor was asked to watch, with all below it.
type delegation struct {
	id      int
	refused bool
}

// delegationAnswer is the editor's answer to a delegation.
type delegationAnswer struct {
	dir string
	delegation
}

// trees returns the outermost of the delegable folders, by their real paths. What is above them
// stays with our own watcher, since Neovim watches all below a folder, whatever the pattern says.
func (scope Scope) trees() map[string]string {
	trees := map[string]string{}
	view, dirs := scope.View, scope.EditorFolders()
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
func (w *Watcher) delegate(ctx context.Context, scope Scope) {
	trees := scope.trees()
	w.revoke(func(dir string) bool { return trees[dir] == "" })
	for dir, spelled := range trees {
		if _, asked := w.delegated[dir]; !asked {
			w.registrations++
			d := delegation{id: w.registrations}
			w.delegated[dir] = d
			w.unwatch(func(at string) bool { return files.Within(dir, at) })
			go w.register(ctx, delegationAnswer{dir, d}, spelled)
		}
	}
}

// register runs in a goroutine of its own, because the editor may be slow to answer.
func (w *Watcher) register(ctx context.Context, answer delegationAnswer, spelled string) {
	answer.refused = w.options.Register(answer.id, spelled) != nil
	if !answer.refused {
		select {
		case <-time.After(EditorDelay):
		case <-ctx.Done():
		}
	}
	select {
	case w.answers <- answer:
	case <-ctx.Done():
	}
}

// settle takes a tree back if the editor refused it. Otherwise it catches up
// with what changed before the editor's watcher ran.
func (w *Watcher) settle(answer delegationAnswer) {
	if w.delegated[answer.dir].id != answer.id {
		return
	}
	w.delegated[answer.dir] = answer.delegation
	if answer.refused {
		w.followed = files.Progress{}
		w.Refresh()
		return
	}
	scope, ok := w.options.Scope()
	if !ok {
		return
	}
	view := scope.View
	var outdated []string
	for depth, dirs := range map[Depth][]string{Everything: view.Consulted(), NamesOnly: view.Walked()} {
		for _, dir := range dirs {
			if files.Within(answer.dir, dir) && (isFolder(dir) || view.IsFolder(dir)) {
				outdated = append(outdated, changedSince(dir, depth, w.since)...)
			}
		}
	}
	w.options.Changed(outdated...)
}

// revoke ends some delegations, and reports whether there were any.
func (w *Watcher) revoke(which func(dir string) bool) bool {
	before := len(w.delegated)
	maps.DeleteFunc(w.delegated, func(dir string, d delegation) bool {
		if which(dir) && !d.refused {
			go w.options.Unregister(d.id)
		}
		return which(dir)
	})
	return len(w.delegated) < before
}

func (w *Watcher) isDelegated(dir string) bool {
	for tree, d := range w.delegated {
		if !d.refused && files.Within(tree, dir) {
			return true
		}
	}
	return false
}
