package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

var (
	messageEscapes  = strings.NewReplacer("%", "%25")
	propertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// printAnnotations writes the workflow commands of GitHub Actions, one line each.
func (a *app) printAnnotations(findings []placedFinding) {
	commands := [...]string{rule.Error: "error", rule.Warning: "warning", rule.Info: "notice", rule.Hint: "notice"}
	for _, f := range a.inRepository(findings) {
		a.printf("::%s file=%s,line=%d,endLine=%d,", commands[f.severity], propertyEscapes.Replace(text.Printable(f.Path)), f.Line, f.EndLine)
		if f.Line == f.EndLine { // GitHub takes columns only then
			a.printf("col=%d,endColumn=%d,", f.Column, f.EndColumn)
		}
		a.printf("title=%s::%s\n", f.Rule, messageEscapes.Replace(text.Printable(f.Message)))
	}
}

// inRepository gives findings the paths by which GitHub knows their files: from the
// repository's root, and without links. A file that two paths reach has each finding once.
func (a *app) inRepository(findings []placedFinding) (placed []placedFinding) {
	view := files.NewView()
	dir := view.Real(a.Dir)
	root := cmp.Or(view.GitRoot(dir), dir)
	seen := map[string]bool{}
	for _, f := range findings {
		f.Path = cmp.Or(trackedPath(view, root, a.absolute(filepath.FromSlash(f.Path))), f.Path)
		key := fmt.Sprintf("%q %d:%d %s %q", f.Path, f.Line, f.Column, f.Rule, f.Message)
		if !seen[key] {
			seen[key], placed = true, append(placed, f)
		}
	}
	return placed
}

// trackedPath returns the path of a file from the root, or "" if it is outside. It
// follows links, but one that leads out of the root, or to nothing, is itself what git has.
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
