package findings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"skillsp/cli/internal/terminal"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// TextOptions say how Text prints a report.
type TextOptions struct {
	Fold         bool // only count the hints, and the findings of a rule that repeats often
	AfterGuesses bool // the guesses were already applied too
	AfterFix     bool // the fixes were already applied, so the report does not offer them
}

// Text prints a report for a person: each finding with its line, and then the totals.
func Text(w *terminal.Writer, r Report, options TextOptions) {
	shown := r.Findings
	var folded []repeat
	if options.Fold {
		shown, folded = fold(slices.DeleteFunc(slices.Clone(r.Findings), isHint))
	}
	for _, f := range shown {
		printFinding(w, f)
	}
	printRepeats(w, folded)
	if len(shown) > 0 {
		w.Printf("\n")
	}
	w.Say(totals(r, options.AfterFix))
	if note := guesses(r); !note.IsZero() && !options.AfterGuesses {
		w.Say(note)
	}
	if options.Fold && slices.ContainsFunc(r.Findings, isHint) {
		w.Say(message.New("--all prints the hints."))
	}
	for _, note := range []message.Message{ignored(r), r.Since.Note()} {
		if !note.IsZero() {
			w.Say(note)
		}
	}
}

func severityStyle(s rule.Severity) terminal.Style {
	return [...]terminal.Style{rule.Error: terminal.Red, rule.Warning: terminal.Yellow, rule.Info: terminal.Blue, rule.Hint: terminal.Faint}[s]
}

func printFinding(w *terminal.Writer, f Finding) {
	place := w.Paint(terminal.Bold, fmt.Sprintf("%s:%d:%d", f.Path, f.Line, f.Column))
	severity := w.Paint(severityStyle(f.Severity), f.Severity.String())
	w.Printf("%s: %s: %s %s\n", place, severity, w.Styled(terminal.Plain, f.Message), w.Paint(terminal.Faint, "["+f.Rule.Name+"]"))
	if f.excerpt.line == "" {
		return
	}
	number := strconv.Itoa(f.Line)
	w.Printf("  %s %s\n", w.Paint(terminal.Faint, number+" |"), f.excerpt.line)
	margin := w.Paint(terminal.Faint, strings.Repeat(" ", len(number))+" |")
	underline := w.Paint(severityStyle(f.Severity), strings.Repeat("^", max(1, int(f.excerpt.width))))
	w.Printf("  %s %s%s\n", margin, strings.Repeat(" ", int(f.excerpt.indent)), underline)
}
