package findings

import (
	"cmp"
	"path/filepath"

	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// inRepository gives findings the paths by which GitHub knows their files: relative to the
// repository's root, and without symbolic links. If two paths lead to one file, each finding is kept once.
func inRepository(paths terminal.Paths, findings []Finding) (unique []Finding) {
	view := files.NewView()
	dir := view.Real(paths.Dir)
	root := cmp.Or(view.GitRoot(dir), dir)
	type key struct {
		path         string
		line, column int
		rule         *rule.Rule
		message      message.Message
	}
	// The full paths in a message depend on which link led to the file.
	asShown := func(p message.Path) message.Path { return message.Path{Shown: p.Shown} }
	seen := make(map[key]bool, len(findings))
	unique = make([]Finding, 0, len(findings))
	for _, f := range findings {
		f.Path = cmp.Or(trackedPath(view, root, paths.Absolute(filepath.FromSlash(f.Path))), f.Path)
		k := key{f.Path, f.Line, f.Column, f.Rule, message.Map(f.Message, asShown)}
		if !seen[k] {
			seen[k] = true
			unique = append(unique, f)
		}
	}
	return unique
}

// trackedPath returns the path of a file relative to the root, or "" if the file is outside the root.
// It follows symbolic links, except one that leaves the root or is broken: there git tracks the link itself.
func trackedPath(view *files.View, root, path string) string {
	for at := range files.Upward(path) {
		target := view.Real(at)
		if view.Exists(target) && files.Within(root, target) {
			rest, _ := files.Below(at, path)
			rel, _ := files.Below(root, filepath.Join(target, filepath.FromSlash(rest)))
			return rel
		}
	}
	return ""
}
