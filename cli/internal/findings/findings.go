// Package findings prints the result of a check as text, JSON, SARIF or GitHub
// annotations. It decides nothing about skills, and knows nothing about commands or flags.
package findings

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/group"
	"skillsp/internal/message"
	"skillsp/internal/parallel"
	"skillsp/internal/text"
	"skillsp/schema/catalog"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// Report is a workspace.Report whose findings have lines and columns.
type Report struct {
	Checked              workspace.Counts
	Excluded             int // the number of paths that the settings exclude
	Findings, Suppressed []Finding
	Since                Since
}

// Add adds the findings and the counts of another report.
func (r *Report) Add(other Report) {
	r.Checked = r.Checked.Plus(other.Checked)
	r.Excluded += other.Excluded
	r.Findings = append(r.Findings, other.Findings...)
	r.Suppressed = append(r.Suppressed, other.Suppressed...)
}

// Since counts the findings that are left out because an earlier revision has them too.
type Since struct {
	Revision string `json:"revision"` // "" if the check compared with none
	Old      int    `json:"old"`
}

// Note tells the reader what was left out. It is the zero message if nothing was.
func (s Since) Note() message.Message {
	if s.Old == 0 {
		return message.Message{}
	}
	return message.New("--since left out %s that %s already has.", message.Count(s.Old, "finding"), text.Printable(s.Revision))
}

// Finding is a finding.Finding with its lines and columns. They start at 1, and columns count code points.
type Finding struct {
	Path               string // as reports show it
	Line, Column       int
	EndLine, EndColumn int
	Severity           rule.Severity
	Rule               *rule.Rule
	Message            message.Message
	Runtimes           []string
	Fixable            bool

	suppressedBy config.Silencer
	excerpt      excerpt
}

// excerpt is the first line of a finding, split where the marked text starts and ends.
type excerpt struct{ before, marked, after string }

// Locate finds the lines and columns of findings, which must be sorted by file.
func Locate(view *files.View, paths terminal.Paths, findings []finding.Finding) []Finding {
	byFile := group.Adjacent(findings, func(a, b finding.Finding) bool { return a.Path == b.Path })
	located := make([][]Finding, len(byFile))
	parallel.Each(len(byFile), func(i int) { located[i] = locateInFile(view, paths, byFile[i]) })
	return slices.Concat(located...)
}

func locateInFile(view *files.View, paths terminal.Paths, findings []finding.Finding) []Finding {
	path := findings[0].Path
	src := view.Read(path).Text
	last := 0
	for _, f := range findings {
		last = max(last, f.Span.Start, f.Span.End)
	}
	mapper := text.NewMapper(src[:text.NextLine(src, min(last, len(src)))], text.CodePoints)
	// Keys are masked because a report may end up in a public log.
	src = text.MaskFile(path, src)
	if strings.HasPrefix(filepath.Ext(path), ".json") {
		src = catalog.Mask(src)
	}
	located := make([]Finding, len(findings))
	for i, f := range findings {
		start, end := mapper.Position(f.Span.Start), mapper.Position(f.Span.End)
		_, fixable := f.SafeFix()
		located[i] = Finding{
			Path: paths.Show(path), Line: start.Line + 1, Column: start.Column + 1, EndLine: end.Line + 1, EndColumn: end.Column + 1,
			Severity: f.Severity, Rule: f.Rule, Message: f.Message, Runtimes: f.Runtimes, Fixable: fixable, suppressedBy: f.SuppressedBy,
		}
		// A line with a key gets no excerpt. The other half of the key is often
		// next to it, and has no pattern by which it could be masked.
		if f.Secret == "" {
			located[i].excerpt = excerptOf(src, mapper.Line(start.Line), f.Span)
		}
	}
	return located
}

func excerptOf(src string, line, marked text.Span) excerpt {
	from := min(max(marked.Start, line.Start), line.End)
	to := min(max(marked.End, line.Start), line.End)
	return excerpt{src[line.Start:from], src[from:to], src[to:line.End]}
}
