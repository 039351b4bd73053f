package cli

import (
	"path/filepath"
	"strings"

	"skillsp/analysis/explain"
	"skillsp/analysis/ports"
	"skillsp/analysis/workspace"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/skill"
	"skillsp/server/plaintext"
)

type portedPart struct {
	Path    string           `json:"path"`
	Kind    resolve.PartKind `json:"kind"`
	Runtime string           `json:"runtime"`
	Result  resolve.Result   `json:"result"`
	Reason  message.Message  `json:"reason"`
}

// portOf returns what the runtimes do with the parts of a plugin, if the query is a plugin's folder.
func (a *app) portOf(query string) (ports.Report, bool) {
	dir := a.Host.ActualCase(files.NewView(), a.out.Absolute(query))
	snapshot := workspace.New(workspace.Options{Host: a.Host, Launch: a.Dir, Roots: []string{dir}})
	if !snapshot.View.IsFolder(dir) {
		return ports.Report{}, false
	}
	named, _ := resolve.Named(a.runtimes) // the flag has been checked
	return ports.Of(snapshot.Site(dir), dir, named)
}

// explainPlugin prints a report. The steps of the plugin's skills are in JSON, but in the
// text only if the query names one skill too: by its ID, or by its folder.
func (a *app) explainPlugin(query string, report ports.Report) error {
	isName := filepath.Base(query) == query && strings.Trim(query, ".") != ""
	var found []explain.Explanation
	var near []string
	if a.format == "json" || isName || files.NewView().IsFile(files.Child(report.Dir, skill.FileName)) {
		found, near, _ = a.findExplanations(query) // a plugin needs no skill
	}
	if a.format == "json" {
		return a.out.JSON(map[string]any{"explanations": a.explanationRows(found), "near": append([]string{}, near...), "parts": a.portRows(report)})
	}
	if len(found) > 0 {
		a.out.Printf("%s\n", plaintext.Explanations(found))
	}
	a.printPort(report)
	return nil
}

func (a *app) portRows(report ports.Report) (rows []portedPart) {
	for i := range report.Columns[0].Parts {
		for _, column := range report.Columns {
			part := column.Parts[i]
			rows = append(rows, portedPart{a.out.Show(part.Path), part.Kind, column.Runtime.Name, part.Result, message.Clauses(part.Reasons...)})
		}
	}
	return rows
}

// printPort prints a table of the kinds of part by runtime, and then each runtime's reasons.
func (a *app) printPort(report ports.Report) {
	a.out.Printf("%s\n", a.out.Styled(terminal.Bold, message.New("%s: a plugin for %s", a.out.PathOf(report.Dir), report.Origin.Title)))
	table := []terminal.Row{{terminal.Heading(message.New("part"))}}
	for _, parts := range ports.ByKind(report.Columns[0].Parts) {
		table = append(table, terminal.Row{{Text: ports.Count(parts)}})
	}
	for _, column := range report.Columns {
		table[0] = append(table[0], terminal.Heading(message.Verbatim(column.Runtime.Name)))
		for i, parts := range ports.ByKind(column.Parts) {
			table[i+1] = append(table[i+1], resultsCell(parts))
		}
	}
	a.out.Table(table)
	for _, column := range report.Columns {
		var rows []terminal.Row
		for _, group := range report.Groups(column) {
			rows = append(rows, terminal.Row{resultCell(group.Result), {Text: message.New("%s (%s)", group.Reason, group.Parts)}})
		}
		if rows != nil {
			a.out.Printf("\n%s\n", a.out.Paint(terminal.Bold, column.Runtime.Title))
			a.out.Table(rows)
		}
	}
}

func resultCell(result resolve.Result) terminal.Cell {
	cell := terminal.Cell{Text: ports.Label(result), Style: terminal.Red}
	switch result {
	case resolve.Kept:
		cell.Style = terminal.Green
	case resolve.Changed:
		cell.Style = terminal.Yellow
	}
	return cell
}

// resultsCell counts the results of some parts, unless they are all the same. It has the style of the worst.
func resultsCell(parts []resolve.PortedPart) (cell terminal.Cell) {
	var counts []message.Message
	for _, result := range []resolve.Result{resolve.Kept, resolve.Changed, resolve.Lost} {
		n := len(ports.With(parts, result))
		if n == len(parts) {
			return resultCell(result)
		}
		if n > 0 {
			cell = resultCell(result)
			counts = append(counts, message.New("%d %s", n, cell.Text))
		}
	}
	cell.Text = message.Series(counts)
	return cell
}
