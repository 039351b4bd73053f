package views

import (
	"maps"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
)

// This file finds the rows of the tree that keep others from being listed: a manifest, a setting, a skill with the same ID.

// causesOf returns the files that the reasons of a member's verdicts name, except its own.
func causesOf(m member) (paths []string) {
	for _, v := range m.verdicts {
		if v.Status == resolve.Listed {
			continue
		}
		if v.ShadowedBy != nil {
			paths = append(paths, v.ShadowedBy.Path)
		}
		for _, path := range v.Reason.Paths() {
			paths = append(paths, path.Full)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		return path == "" || m.covers != "" && files.Within(m.covers, path) || !m.site.View.IsFile(path)
	})
}

// markCauses marks each cause and the groups above it. A cause without a row, such as the settings at home, gets one.
func markCauses(snapshot *workspace.Snapshot, top *Node) {
	affected, hasRow := map[string]int{}, map[string]bool{}
	eachNode(top, func(n *Node) {
		hasRow[n.Path] = true
		for _, path := range n.causes {
			affected[path]++
		}
	})
	var missing []member
	for _, path := range slices.Sorted(maps.Keys(affected)) {
		if !hasRow[path] {
			missing = append(missing, member{kind: FileNode, site: snapshot.Site(path), path: path, covers: path})
		}
	}
	top.Children = beforeBuiltIn(top.Children, memberNodes("", missing)...)
	eachNode(top, func(n *Node) {
		n.HasCause = slices.ContainsFunc(n.Children, func(child Node) bool { return child.HasCause })
		if count := affected[n.Path]; count > 0 && n.Kind != VerdictNode {
			n.HasCause = true
			cause := message.New("the cause of %s not listed", message.Number(count)).String()
			n.Detail = strings.TrimSuffix(cause+" · "+n.Detail, " · ")
		}
	})
}

// eachNode visits a row after the rows below it.
func eachNode(n *Node, visit func(*Node)) {
	for i := range n.Children {
		eachNode(&n.Children[i], visit)
	}
	visit(n)
}
