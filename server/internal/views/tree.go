package views

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// This file groups the rows of the tree. rows.go writes their texts.

// NodeKind is what a row of the tree stands for.
type NodeKind string

// The kinds of row.
const (
	RootNode     NodeKind = "root"
	PluginNode   NodeKind = "plugin"
	SkillNode    NodeKind = "skill"
	SubagentNode NodeKind = "subagent"
	CommandNode  NodeKind = "command"
	VerdictNode  NodeKind = "verdict"
	FileNode     NodeKind = "file" // any other that is checked; worth a row only while it has problems
	OutsideNode  NodeKind = "outside"
	BuiltInNode  NodeKind = "builtIn"
)

// Node is a row of the tree of all skills. It has no cost, so that typing seldom changes it.
type Node struct {
	ID                     string // unique, and the same after an edit
	Kind                   NodeKind
	Label, Detail, Tooltip string
	Status                 resolve.Status // "" for a group
	Path                   string         // the file to open, or the folder of a root or a plugin
	Covers                 string         // the file or folder whose problems are this row's, unless a nearer row has them
	NotListed              int            // the skills, subagents and commands here that some runtime does not list
	HasCause               bool           // a file here keeps one of those from being listed
	Children               []Node

	causes []string // the other files that keep this one from being listed
}

// Tree returns the workspace by root, plugin and skill, below a row that counts them. It has
// no children if there is no skill, subagent or command. Without a workspace it has the
// surroundings of the skill, or the part of a plugin, at path.
func Tree(snapshot *workspace.Snapshot, path string) Node {
	scope := snapshot.Workspace()
	if _, ok := snapshot.Owner(path); ok || path != "" && len(snapshot.Parts(path)) > 0 {
		scope = snapshot.Around(path)
	}
	subjects := subjectsByRoot(scope)
	var rows []Node
	var installed []*resolve.Verdict
	for _, dir := range scope.Dirs {
		members := membersAt(snapshot, subjects[dir])
		delete(subjects, dir) // a folder may be a root twice
		root := groupNode(RootNode, dir, filepath.Base(dir), byPlugin(dir, members))
		if len(countsOf(root.Children)) == 0 {
			continue
		}
		found := launchedWith(snapshot.Site(dir), members)
		installed = append(installed, found...)
		root.Path = dir
		root.Tooltip = text.Printable(dir) + "\n" + root.Detail
		root.Children = append(root.Children, builtInNodes(snapshot.Site(dir), dir, found)...)
		if len(scope.Dirs) == 1 {
			rows = root.Children
		} else {
			rows = append(rows, root)
		}
	}
	top := groupNode("", "", "", rows)
	if outside := membersOutside(scope, installed); len(outside) > 0 {
		group := groupNode(OutsideNode, "", message.New("Outside the workspace").String(), byPlugin("", outside))
		top.Children = beforeBuiltIn(top.Children, group)
	}
	markCauses(snapshot, &top)
	return top
}

func beforeBuiltIn(rows []Node, added ...Node) []Node {
	at := slices.IndexFunc(rows, func(n Node) bool { return n.Kind == BuiltInNode })
	if at < 0 {
		at = len(rows)
	}
	return slices.Insert(rows, at, added...)
}

// subjectsByRoot gives each file to the innermost root that contains it.
func subjectsByRoot(scope workspace.Scope) map[string][]string {
	subjects := map[string][]string{}
	for _, path := range scope.Subjects() {
		root := ""
		for _, dir := range scope.Dirs {
			if len(dir) > len(root) && files.Within(dir, path) {
				root = dir
			}
		}
		subjects[root] = append(subjects[root], path)
	}
	return subjects
}

// member is a file with what its runtimes make of it.
type member struct {
	kind         NodeKind
	site         *resolve.Site
	path, covers string
	name         string
	plugin       pluginKey
	verdicts     []*resolve.Verdict
}

// pluginKey has a name too, since a marketplace may make several plugins of one folder.
type pluginKey struct{ dir, name string }

func membersAt(snapshot *workspace.Snapshot, paths []string) []member {
	members := make([]member, len(paths))
	for i, path := range paths {
		members[i] = memberAt(snapshot, path)
	}
	return members
}

func memberAt(snapshot *workspace.Snapshot, path string) member {
	m := member{kind: FileNode, site: snapshot.Site(path), path: path, covers: path, name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	if s, ok := snapshot.Skill(path); ok {
		m.kind = SkillNode
		m.verdicts = verdictsOf(snapshot, s)
		if !s.Flat {
			m.name = filepath.Base(s.Dir)
			m.covers = s.Dir
		}
	} else {
		for _, part := range snapshot.Parts(path) {
			m.plugin.dir = cmp.Or(m.plugin.dir, part.Plugin)
			if v := m.site.PartVerdict(part); v != nil {
				m.kind = NodeKind(part.Kind)
				m.verdicts = append(m.verdicts, v)
			}
		}
	}
	for _, v := range m.verdicts {
		if name, dir := v.WholeEntry().Plugin(); dir != "" && m.plugin.name == "" {
			m.plugin = pluginKey{dir, name}
		}
	}
	return m
}

// launchedWith returns all that the members' runtimes find when they start at a site.
func launchedWith(site *resolve.Site, members []member) (found []*resolve.Verdict) {
	judges := map[*resolve.Runtime]bool{}
	for _, m := range members {
		for _, v := range m.verdicts {
			judges[v.Runtime] = true
		}
	}
	for _, r := range resolve.Runtimes() {
		if judges[r] && r.Scans() {
			found = append(found, site.Launched(r, nil).Verdicts...)
		}
	}
	return found
}

// membersOutside returns the installed skills that are elsewhere, as in the home folder or a remote catalog.
func membersOutside(scope workspace.Scope, installed []*resolve.Verdict) (members []member) {
	seen := map[string]bool{}
	for _, v := range installed {
		if v.Path == "" || seen[v.Path] || scope.Contains(v.Path) {
			continue
		}
		seen[v.Path] = true
		m := member{kind: SkillNode, site: scope.Site(scope.Dirs[0]), path: v.Path, name: v.ID, verdicts: []*resolve.Verdict{v}}
		if filepath.IsAbs(v.Path) && scope.View.IsFile(v.Path) {
			m = memberAt(scope.Snapshot, v.Path)
		}
		if len(m.verdicts) > 0 {
			members = append(members, m)
		}
	}
	return members
}

// byPlugin returns the rows of a root: its plugins, then what belongs to none.
func byPlugin(root string, members []member) (rows []Node) {
	names := map[string][]string{} // of the plugins in each folder
	for _, m := range members {
		if p := m.plugin; p.name != "" && !slices.Contains(names[p.dir], p.name) {
			names[p.dir] = append(names[p.dir], p.name)
		}
	}
	groups := map[pluginKey][]member{}
	for _, m := range members {
		if len(names[m.plugin.dir]) == 1 {
			m.plugin.name = names[m.plugin.dir][0]
		}
		groups[m.plugin] = append(groups[m.plugin], m)
	}
	loose := groups[pluginKey{}]
	delete(groups, pluginKey{})
	for key, group := range groups {
		if !slices.ContainsFunc(group, func(m member) bool { return m.kind != FileNode }) {
			loose = append(loose, group...)
			continue
		}
		id := root + "\n" + key.dir
		if len(names[key.dir]) > 1 {
			id += "\n" + key.name
		}
		row := groupNode(PluginNode, id, cmp.Or(key.name, filepath.Base(key.dir)), memberNodes(key.dir, group))
		row.Path = key.dir
		row.Tooltip = text.Printable(key.dir) + "\n" + row.Detail
		rows = append(rows, row)
	}
	slices.SortFunc(rows, compareNodes)
	return append(rows, memberNodes(root, loose)...)
}
