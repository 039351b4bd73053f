// Package ports says what other runtimes keep, change and lose of a plugin, and sums that up.
// It knows no runtime, and not how the result is laid out.
package ports

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/group"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Report is what some runtimes do with the parts of one plugin.
type Report struct {
	*resolve.Port
	Columns []Column
}

// Column is what one runtime does. All columns of a report have the same parts in the same order.
type Column struct {
	Runtime *resolve.Runtime
	Parts   []resolve.PortedPart
}

// Of returns the report on the plugin whose folder is dir, if there is one. Without any runtime it is
// about the plugin's own runtime, and then each program that reads skills from folders.
func Of(site *resolve.Site, dir string, runtimes []*resolve.Runtime) (Report, bool) {
	port := site.Port(dir, resolve.PluginFormat())
	if port == nil {
		return Report{}, false
	}
	if len(runtimes) == 0 {
		others := slices.DeleteFunc(resolve.Runtimes(), func(r *resolve.Runtime) bool { return r == port.Origin || !r.IsUsualPort() })
		runtimes = append([]*resolve.Runtime{port.Origin}, others...)
	}
	report := Report{Port: port}
	for _, r := range runtimes {
		report.Columns = append(report.Columns, Column{r, port.To(r)})
	}
	return report, true
}

// ByKind splits parts, which are in a column's order, into those of each kind.
func ByKind(parts []resolve.PortedPart) [][]resolve.PortedPart {
	return group.Adjacent(parts, func(a, b resolve.PortedPart) bool { return a.Kind == b.Kind })
}

// Count names some parts of one kind: "12 commands", or "hooks".
func Count(parts []resolve.PortedPart) message.Message {
	switch kind := parts[0].Kind; kind {
	case resolve.SkillPart:
		return message.Count(len(parts), "skill")
	case resolve.Command:
		return message.Count(len(parts), "command")
	case resolve.Subagent:
		return message.Count(len(parts), "subagent")
	default:
		return resolve.KindName(kind)
	}
}

// Label returns the word for a result.
func Label(result resolve.Result) message.Message {
	switch result {
	case resolve.Kept:
		return message.New("kept")
	case resolve.Changed:
		return message.New("changed")
	default:
		return message.New("lost")
	}
}

// Group is the parts that are changed or lost for one reason.
type Group struct {
	Result resolve.Result
	Reason message.Message
	Parts  message.Message // names them
}

// Groups returns each reason of a column once, the losses first.
func (r Report) Groups(c Column) (groups []Group) {
	totals := map[resolve.PartKind]int{}
	for _, part := range c.Parts {
		totals[part.Kind]++
	}
	for _, result := range []resolve.Result{resolve.Lost, resolve.Changed} {
		var reasons []message.Message
		byReason := map[message.Message][]resolve.PortedPart{}
		for _, part := range With(c.Parts, result) {
			for _, reason := range part.Reasons {
				if byReason[reason] == nil {
					reasons = append(reasons, reason)
				}
				byReason[reason] = append(byReason[reason], part)
			}
		}
		for _, reason := range reasons {
			var names []message.Message
			for _, parts := range ByKind(byReason[reason]) {
				names = append(names, r.name(parts, totals[parts[0].Kind]))
			}
			groups = append(groups, Group{result, reason, message.Clauses(names...)})
		}
	}
	return groups
}

// With returns the parts that have a result.
func With(parts []resolve.PortedPart, result resolve.Result) []resolve.PortedPart {
	return slices.DeleteFunc(slices.Clone(parts), func(part resolve.PortedPart) bool { return part.Result != result })
}

// maxNamed is the largest number of parts of one kind that a group names.
const maxNamed = 4

// name names some of the parts of one kind, of which the plugin has total.
func (r Report) name(parts []resolve.PortedPart, total int) message.Message {
	var paths, stems []string
	for _, part := range parts {
		paths = append(paths, r.Show(part.Path).Shown)
		stem := strings.TrimSuffix(filepath.Base(part.Path), filepath.Ext(part.Path))
		if filepath.Base(part.Path) == skill.FileName {
			stem = filepath.Base(files.Parent(part.Path))
		}
		stems = append(stems, stem)
	}
	switch isCounted := Count(parts) != resolve.KindName(parts[0].Kind); {
	case len(parts) == 1 || !isCounted:
		return message.AndMore(paths, maxNamed)
	case len(parts) == total && total > 2:
		return message.New("all %s", Count(parts))
	default:
		return message.New("%s: %s", Count(parts), message.AndMore(stems, maxNamed))
	}
}
