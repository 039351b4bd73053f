package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/group"
	"skillsp/internal/parallel"
	"skillsp/internal/text"
	"skillsp/schema/catalog"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// placedFinding is an finding.Finding with its place counted from 1, in code points.
type placedFinding struct {
	Path      string   `json:"path"`
	Line      int      `json:"line"`
	Column    int      `json:"column"`
	EndLine   int      `json:"endLine"`
	EndColumn int      `json:"endColumn"`
	Severity  string   `json:"severity"`
	Rule      string   `json:"rule"`
	Message   string   `json:"message"`
	Runtimes  []string `json:"runtimes"`
	Fixable   bool     `json:"fixable"`

	severity             rule.Severity
	suppressedBy         config.Silencer
	before, marked, rest string // its first line, in three parts
}

// place locates findings that are sorted by file.
func (a *app) place(view *files.View, findings []finding.Finding) []placedFinding {
	byFile := group.Adjacent(findings, func(a, b finding.Finding) bool { return a.Path == b.Path })
	placed := make([][]placedFinding, len(byFile))
	parallel.Each(len(byFile), func(i int) { placed[i] = a.placeInFile(view, byFile[i]) })
	return append([]placedFinding{}, slices.Concat(placed...)...)
}

func (a *app) placeInFile(view *files.View, findings []finding.Finding) []placedFinding {
	path := findings[0].Path
	src := view.Read(path).Text
	last := 0
	for _, f := range findings {
		last = max(last, f.Span.Start, f.Span.End)
	}
	mapper := text.NewMapper(src[:text.NextLine(src, min(last, len(src)))], text.CodePoints)
	// A report may end up in a public log.
	if src = text.MaskFile(path, src); strings.HasPrefix(filepath.Ext(path), ".json") {
		src = catalog.Mask(src)
	}
	placed := make([]placedFinding, len(findings))
	for i, f := range findings {
		start, end := mapper.Position(f.Span.Start), mapper.Position(f.Span.End)
		line := mapper.Line(start.Line)
		from, to := min(max(f.Span.Start, line.Start), line.End), min(max(f.Span.End, line.Start), line.End)
		_, fixable := f.SafeFix()
		placed[i] = placedFinding{
			Path: a.show(path), Line: start.Line + 1, Column: start.Column + 1, EndLine: end.Line + 1, EndColumn: end.Column + 1,
			Severity: f.Severity.String(), Rule: f.Rule.Name, Message: f.Message.TODO(), Runtimes: append([]string{}, f.Runtimes...), Fixable: fixable,
			severity: f.Severity, suppressedBy: f.SuppressedBy, before: src[line.Start:from], marked: src[from:to], rest: src[to:line.End],
		}
		if f.Secret != "" { // beside a key often stands its other half, which has no shape of its own
			placed[i].before, placed[i].marked, placed[i].rest = "", "", ""
		}
	}
	return placed
}

func severityStyle(s rule.Severity) style {
	return [...]style{rule.Error: red, rule.Warning: yellow, rule.Info: blue, rule.Hint: faint}[s]
}

func (a *app) printFindings(checked workspace.Counts, findings []placedFinding) {
	a.printEach(findings)
	a.printf("\n")
	a.printTotals(checked, findings)
}

func (a *app) printEach(findings []placedFinding) {
	for _, f := range findings {
		a.printf("%s: %s: %s %s\n", a.paint(bold, fmt.Sprintf("%s:%d:%d", f.Path, f.Line, f.Column)),
			a.paint(severityStyle(f.severity), f.Severity), text.Printable(f.Message), a.paint(faint, "["+f.Rule+"]"))
		a.printExcerpt(f)
	}
}

func (a *app) printTotals(checked workspace.Counts, findings []placedFinding) {
	counts, fixable := map[rule.Severity]int{}, 0
	for _, f := range findings {
		if counts[f.severity]++; f.Fixable {
			fixable++
		}
	}
	var parts []string
	for s := rule.Error; s <= rule.Hint; s++ {
		if counts[s] > 0 {
			parts = append(parts, text.Count(counts[s], s.String()))
		}
	}
	if len(parts) == 0 {
		parts = []string{"no findings"}
	}
	a.printf("%s: %s.", describeCounts(checked), strings.Join(parts, ", "))
	if fixable > 0 && !a.fixed {
		a.printf(" --fix mends %s.", text.Number(fixable))
	}
	a.printf("\n")
}

// printIgnored says what the checked files have kept out of the report.
func (a *app) printIgnored(c checked) {
	var parts []string
	if len(c.suppressed) > 0 {
		parts = append(parts, text.Count(len(c.suppressed), "finding")+" suppressed")
	}
	if c.excluded > 0 {
		parts = append(parts, text.Count(c.excluded, "path")+" excluded")
	}
	if parts != nil {
		a.printf("%s; --no-ignores reports all.\n", strings.Join(parts, ", "))
	}
}

// printExcerpt shows a finding's line, shortened to what fits a terminal.
func (a *app) printExcerpt(f placedFinding) {
	if len(f.before)+len(f.marked)+len(f.rest) == 0 {
		return
	}
	const around, most = 30, 60
	visible := func(s string) string { return text.Printable(strings.ReplaceAll(s, "\t", " ")) }
	before := text.LastColumns(f.before, around)
	if len(before) < len(f.before) {
		before = "…" + before
	}
	marked, rest := text.FirstColumns(f.marked, most), text.FirstColumns(f.rest, around)
	if len(marked) < len(f.marked) {
		rest = "…"
	} else if len(rest) < len(f.rest) {
		rest += "…"
	}
	before, marked = visible(before), visible(marked)
	number := strconv.Itoa(f.Line)
	a.printf("  %s %s%s%s\n", a.paint(faint, number+" |"), before, marked, visible(rest))
	a.printf("  %s %s%s\n", a.paint(faint, strings.Repeat(" ", len(number))+" |"), strings.Repeat(" ", text.Width(before)),
		a.paint(severityStyle(f.severity), strings.Repeat("^", max(1, text.Width(marked)))))
}
