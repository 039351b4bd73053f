package main

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/internal/text"
)

// sampling says how a sample is drawn.
type sampling struct {
	seed    uint64
	perRepo int
}

// stratum is the findings of one rule in one repository. They tend to be wrong in the same way, so each stratum is sampled separately.
type stratum struct{ repo, rule string }

func stratumOf(f finding) stratum { return stratum{f.repo.name, f.Rule} }

// draw returns the sample, in the order of the files. Whether a finding is drawn depends
// only on the seed and its place, so the next build's sample needs few new labels.
func (s sampling) draw(findings []finding) (sample []finding) {
	turns := map[place]string{}
	var queue []finding
	for _, f := range findings {
		if turns[f.place()] == "" {
			sum := sha256.Sum256(fmt.Append(nil, s.seed, f.place()))
			turns[f.place()], queue = string(sum[:]), append(queue, f)
		}
	}
	slices.SortFunc(queue, func(a, b finding) int { return strings.Compare(turns[a.place()], turns[b.place()]) })

	for _, members := range groupBy(queue, stratumOf) {
		sample = append(sample, members[:min(len(members), s.perRepo)]...)
	}
	slices.SortFunc(sample, func(a, b finding) int { return comparePlaces(a.place(), b.place()) })
	return sample
}

// worksheet prints the sampled findings that have no label. Each row is a label
// whose verdict is open, followed by what the labeller needs.
func (o *options) worksheet(cmd *cobra.Command, builds []string) error {
	s, err := o.survey(cmd.Context(), builds)
	if err != nil {
		return err
	}
	w, findings := cmd.OutOrStdout(), s.runs[0].findings
	strata := groupBy(findings, stratumOf)
	fmt.Fprintln(w, labelColumns+"\tseverity\tcount in this repository\tfolder\tmessage\tsource")
	for _, f := range o.sample.draw(findings) {
		if _, labelled := s.labels[f.place()]; !labelled {
			fmt.Fprintf(w, "%s\t%v\t%d\t%s\t%s\t%s\n",
				labelRow(f.place(), openVerdict), f.Severity, len(strata[stratumOf(f)]), f.repo.dir, text.Printable(f.Message), f.source())
		}
	}
	return summarize(cmd.ErrOrStderr(), s.repos, s.runs)
}
