package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/internal/message"
)

// tally estimates how many of some findings are true.
type tally struct {
	findings        int
	labelled, right int     // in the sample
	covered         int     // the findings of the strata that have a label
	estimate        float64 // how many of those are true
}

// count gives each stratum the share of true labels in its part of the sample.
func count(findings []finding, sample map[stratum][]finding, known labels) (t tally) {
	t.findings = len(findings)
	for key, members := range groupBy(findings, stratumOf) {
		var labelled, right int
		for _, f := range sample[key] {
			verdict, ok := known[f.place()]
			if ok {
				labelled++
			}
			if verdict {
				right++
			}
		}
		if labelled > 0 {
			t.labelled += labelled
			t.right += right
			t.covered += len(members)
			t.estimate += float64(len(members)*right) / float64(labelled)
		}
	}
	return t
}

func (t tally) share() float64 { return t.estimate / float64(t.covered) }

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// precision prints the share of true findings as Markdown tables.
func (o *options) precision(cmd *cobra.Command, builds []string) error {
	s, err := o.survey(cmd.Context(), builds)
	if err != nil {
		return err
	}
	w, findings := cmd.OutOrStdout(), s.runs[0].findings
	drawn := o.sample.draw(findings)
	sample := groupBy(drawn, stratumOf)
	tallies := func(key func(finding) string) map[string]tally {
		byKey := map[string]tally{}
		for name, group := range groupBy(findings, key) {
			byKey[name] = count(group, sample, s.labels)
		}
		return byKey
	}
	byRepo, all := tallies(repoOf), count(findings, sample, s.labels)
	printTable(w, "Rule", tallies(ruleOf))
	printTable(w, "Repository", byRepo)

	if all.labelled > 0 {
		mean, judged := meanShare(byRepo)
		fmt.Fprintf(w, "%d of %s are true.\n", all.right, message.Count(all.labelled, "label"))
		fmt.Fprintf(w, "Weighted by count: %s of %s.\n", percent(all.share()), message.Count(all.covered, "finding"))
		fmt.Fprintf(w, "Mean over repositories: %s, over the %d of %d that have a label.\n", percent(mean), judged, len(s.repos))
	}
	if open := len(drawn) - all.labelled; open > 0 {
		fmt.Fprintf(w, "Not labelled yet: %d of the sample's %s.\n", open, message.Count(len(drawn), "finding"))
	}
	return summarize(w, s.repos, s.runs)
}

func meanShare(tallies map[string]tally) (mean float64, judged int) {
	var sum float64
	for _, t := range tallies {
		if t.labelled > 0 {
			sum += t.share()
			judged++
		}
	}
	return sum / float64(judged), judged
}

func printTable(w io.Writer, title string, tallies map[string]tally) {
	fmt.Fprintf(w, "| %s | Findings | Labelled | True | Weighted by count |\n| --- | --- | --- | --- | --- |\n", title)
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		t, share := tallies[name], "-"
		if t.labelled > 0 {
			share = percent(t.share())
		}
		fmt.Fprintf(w, "| `%s` | %d | %d | %d | %s |\n", name, t.findings, t.labelled, t.right, share)
	}
	fmt.Fprintln(w)
}
