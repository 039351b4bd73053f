package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/internal/text"
)

// diff prints, by rule, the findings that only one of two builds has.
func (o *options) diff(cmd *cobra.Command, builds []string) error {
	s, err := o.survey(cmd.Context(), builds)
	if err != nil {
		return err
	}
	w, before, after := cmd.OutOrStdout(), s.runs[0], s.runs[1]
	went, came := before.without(after), after.without(before)
	wentByRule, cameByRule := groupBy(went, ruleOf), groupBy(came, ruleOf)
	for _, rule := range slices.Sorted(maps.Keys(groupBy(slices.Concat(went, came), ruleOf))) {
		fmt.Fprintf(w, "%s: %d went, %d came\n", rule, len(wentByRule[rule]), len(cameByRule[rule]))
		printFindings(w, "-", wentByRule[rule], s.labels)
		printFindings(w, "+", cameByRule[rule], s.labels)
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "%d went, %d came.\n", len(went), len(came))

	remaining := groupBy(after.findings, finding.place)
	lost := slices.DeleteFunc(went, func(f finding) bool { return !s.labels[f.place()] || remaining[f.place()] != nil })
	if len(lost) > 0 {
		fmt.Fprintln(w, "\nLabelled true, and no longer reported on that line:")
		printFindings(w, "-", lost, nil)
		fmt.Fprintln(w)
	}
	return summarize(w, s.repos, s.runs)
}

// without returns the findings that are missing from another run, except where it crashed.
func (r run) without(other run) (only []finding) {
	count := map[finding]int{}
	for _, f := range other.findings {
		count[f]++
	}
	for _, f := range r.findings {
		if count[f]--; count[f] < 0 && other.crashes[f.repo] == nil {
			only = append(only, f)
		}
	}
	return only
}

func printFindings(w io.Writer, sign string, findings []finding, known labels) {
	for _, f := range findings {
		head := fmt.Sprintf("%s %s %s:%d:%d: %v: %s", sign, f.repo.name, f.Path, f.Line, f.Column, f.Severity, f.Message)
		if verdict, labelled := known[f.place()]; labelled {
			head += fmt.Sprintf(" (labelled %t)", verdict)
		}
		fmt.Fprintf(w, "%s\n    | %s\n", text.Printable(head), f.source())
	}
}
