package views

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// groupNode counts what is below it. Its detail is "" if that is nothing of the user's.
func groupNode(kind NodeKind, key, label string, children []Node) Node {
	group := Node{ID: string(kind) + ":" + key, Kind: kind, Label: text.Printable(label), Children: children}
	for _, child := range children {
		group.NotListed += child.NotListed
	}
	group.Detail = message.Series(countsOf(children)).String()
	// A side bar is narrow, so what is wrong comes first.
	if group.NotListed > 0 {
		group.Detail = message.New("%s not listed", message.Number(group.NotListed)).String() + " · " + group.Detail
	}
	group.Tooltip = group.Detail
	return group
}

// countsOf counts the skills, subagents and commands in some rows, and leaves out the kinds that have none.
func countsOf(rows []Node) (counts []message.Message) {
	if n := countNodes(rows, SkillNode); n > 0 {
		counts = append(counts, message.Count(n, "skill"))
	}
	if n := countNodes(rows, SubagentNode); n > 0 {
		counts = append(counts, message.Count(n, "subagent"))
	}
	if n := countNodes(rows, CommandNode); n > 0 {
		counts = append(counts, message.Count(n, "command"))
	}
	return counts
}

func countNodes(nodes []Node, kind NodeKind) (count int) {
	for _, n := range nodes {
		switch n.Kind {
		case kind:
			count++
		case RootNode, PluginNode:
			count += countNodes(n.Children, kind)
		}
	}
	return count
}

func compareNodes(a, b Node) int {
	order := []NodeKind{SkillNode, SubagentNode, CommandNode, FileNode}
	if a.Kind != b.Kind {
		return slices.Index(order, a.Kind) - slices.Index(order, b.Kind)
	}
	return cmp.Or(strings.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label)), strings.Compare(a.ID, b.ID))
}

// memberNodes returns the rows of the members of a root or a plugin. Those with the same name also say where they are.
func memberNodes(dir string, members []member) []Node {
	type name struct {
		kind NodeKind
		text string
	}
	uses := map[name]int{}
	for _, m := range members {
		uses[name{m.kind, m.name}]++
	}
	rows := make([]Node, len(members))
	for i, m := range members {
		place := ""
		if m.covers != "" && (m.kind == FileNode || uses[name{m.kind, m.name}] > 1) {
			place = files.Parent(m.covers)
			if rel, inside := files.Below(dir, place); inside && dir != "" {
				place = rel
			} else {
				place = m.site.Show(place)
			}
		}
		rows[i] = memberNode(m, place)
	}
	slices.SortFunc(rows, compareNodes)
	return rows
}

// memberNode is named after the file or folder, which stays put while the author types a name.
func memberNode(m member, place string) Node {
	row := Node{ID: "file:" + m.path, Kind: m.kind, Label: text.Printable(m.name), Covers: m.covers, Tooltip: text.Printable(m.path), causes: causesOf(m)}
	if m.covers != "" {
		row.Path = m.path
		row.Tooltip = text.Printable(m.site.Show(m.path))
	}
	for _, v := range m.verdicts {
		verdict := verdictNode(m.site, row.ID+"\n"+v.Runtime.Name, v.Runtime.Title, v)
		verdict.Path = row.Path
		// One file may be two parts to one runtime.
		if !slices.ContainsFunc(row.Children, func(n Node) bool { return n.ID == verdict.ID }) {
			row.Children = append(row.Children, verdict)
			row.Tooltip += "\n" + verdict.Tooltip
		}
	}
	var details []string
	for _, group := range byStatus(m.verdicts) {
		row.Status = cmp.Or(row.Status, group[0].Status)
		if group[0].Status != resolve.Listed {
			row.NotListed = 1
			details = append(details, statusAmong(m.verdicts, group).String())
		}
	}
	switch m.kind {
	case FileNode:
		row.Label = text.Printable(filepath.Base(m.path))
	case SubagentNode:
		details = append(details, message.New("subagent").String())
	case CommandNode:
		details = append(details, message.New("command").String())
	}
	if place != "" && place != "." {
		details = append(details, text.Printable(place))
	}
	row.Detail = strings.Join(details, " · ")
	return row
}

// statusAmong names the runtimes that give a status, unless all do.
func statusAmong(all, group []*resolve.Verdict) message.Message {
	status := describe.Status(group[0].Status)
	if len(group) == len(all) {
		return status
	}
	return message.New("%s in %s", status, message.And(titlesOf(group)))
}

func verdictNode(site *resolve.Site, id, label string, v *resolve.Verdict) Node {
	said := printable(describe.Outcome(site, v))
	return Node{ID: id, Kind: VerdictNode, Label: text.Printable(label), Detail: said, Tooltip: v.Runtime.Title + ": " + said, Status: v.Status}
}

// builtInNodes returns a row for each runtime that has skills of its own. They count for nothing.
func builtInNodes(site *resolve.Site, root string, verdicts []*resolve.Verdict) (groups []Node) {
	for _, r := range resolve.Runtimes() {
		group := Node{ID: string(BuiltInNode) + ":" + root + "\n" + r.Name, Kind: BuiltInNode}
		group.Label = message.New("Built into %s", r.Title).String()
		group.Tooltip = message.New("The skills that come with %s", r.Title).String()
		for _, v := range verdicts {
			if v.Runtime != r || v.Path != "" {
				continue
			}
			row := verdictNode(site, group.ID+"\n"+v.ID, v.ID, v)
			if v.Status == resolve.Listed {
				row.Detail = ""
			}
			group.Children = append(group.Children, row)
		}
		slices.SortFunc(group.Children, compareNodes)
		if len(group.Children) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}
