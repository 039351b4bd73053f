// Package findings prints the result of a check as text, JSON, SARIF or GitHub
// annotations. It decides nothing about skills, and knows nothing about commands or flags.
package findings

import (
	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/group"
	"skillsp/internal/message"
	"skillsp/internal/parallel"
	"skillsp/internal/text"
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
	Guessable          bool // --unsafe-fixes has a guess for it
	Fixes              []analysis.PlacedFix

	suppressedBy config.Silencer
	excerpt      excerpt
}

// Detail is what a format needs of a finding, besides its place.
type Detail int

// The details.
const (
	NoDetail Detail = iota
	Excerpts
	Fixes
)

// Locate finds the lines and columns of findings, which must be sorted by file. It reads each file once, and keeps
// no text but the excerpts, if they are wanted. A finding in a file that has changed since its check is at the
// start of the file, and has no excerpt.
func Locate(view *files.View, paths terminal.Paths, findings []finding.Finding, detail Detail) []Finding {
	type inFile struct {
		findings []finding.Finding
		located  []Finding
	}
	located := make([]Finding, len(findings))
	var jobs []inFile
	rest := located
	for _, found := range group.Adjacent(findings, func(a, b finding.Finding) bool { return a.Path == b.Path }) {
		jobs = append(jobs, inFile{found, rest[:len(found)]})
		rest = rest[len(found):]
	}
	parallel.Each(len(jobs), func(i int) { locateInFile(view, paths, jobs[i].findings, jobs[i].located, detail) })
	return located
}

func locateInFile(view *files.View, paths terminal.Paths, findings []finding.Finding, located []Finding, detail Detail) {
	path := findings[0].Path
	src := view.Scratch(path).Read(path).Text
	last := 0
	for _, f := range findings {
		last = max(last, f.Span.Start, f.Span.End)
	}
	mapper := text.NewMapper(src[:text.NextLine(src, min(last, len(src)))], text.CodePoints)
	isUTF8 := change.IsUTF8(src)
	if detail == Excerpts {
		src = analysis.MaskedFile(path, src)
	}
	shown := paths.Show(path)
	placer := analysis.Placer{View: view}
	for i, f := range findings {
		start, end := mapper.Position(f.Span.Start), mapper.Position(f.Span.End)
		_, fixable := f.SafeFix()
		located[i] = Finding{
			Path: shown, Line: start.Line + 1, Column: start.Column + 1, EndLine: end.Line + 1, EndColumn: end.Column + 1,
			Severity: f.Severity, Rule: f.Rule, Message: f.Message, Runtimes: f.Runtimes, Fixable: fixable, suppressedBy: f.SuppressedBy,
		}
		_, hasGuess := f.BestGuess()
		located[i].Guessable = hasGuess && isUTF8
		if detail == Fixes {
			located[i].Fixes = placer.Place(f.Fixes...)
		}
		// A line with a key gets no excerpt. The other half of the key is often
		// next to it, and has no pattern by which it could be masked.
		if detail == Excerpts && f.Secret == "" {
			located[i].excerpt = excerptOf(src, mapper.Line(start.Line), f.Span)
		}
	}
}
