package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/internal/message"
	"skillsp/internal/save"
)

// labels record which findings are true. They contain no text from a repository.
type labels map[place]bool

const (
	labelColumns = "# repository\tcommit\tpath\tline\trule\tverdict"
	openVerdict  = "?"
)

func labelRow(p place, verdict string) string {
	path := strings.NewReplacer("%", "%25", "\t", "%09", "\n", "%0A", "\r", "%0D", "\x1b", "%1B").Replace(p.path)
	return strings.Join([]string{p.repo, p.commit, path, strconv.Itoa(p.line), p.rule, verdict}, "\t")
}

// readLabels reads a file of labels, or a worksheet. No file name gives no labels.
func readLabels(file string) (labels, error) {
	all := labels{}
	if file == "" {
		return all, nil
	}
	return all, eachLine(file, all.add)
}

func (all labels) add(row string) error {
	cells := strings.Split(row, "\t")
	if len(cells) < 6 {
		return errors.New("want six columns, with tabs between them")
	}
	path, pathErr := url.PathUnescape(cells[2])
	line, lineErr := strconv.Atoi(cells[3])
	switch verdict := strings.ToLower(strings.TrimSpace(cells[5])); {
	case pathErr != nil:
		return pathErr
	case lineErr != nil:
		return fmt.Errorf("the fourth column is %q; want a line number", cells[3])
	case verdict == "true", verdict == "false":
		all[place{cells[0], cells[1], path, line, cells[4]}] = verdict == "true"
	case verdict != openVerdict:
		return fmt.Errorf("the verdict is %q; want true, false or %s", verdict, openVerdict)
	}
	return nil
}

// label adds the verdicts of worksheets to the file of labels, and leaves their other columns out.
func (o *options) label(cmd *cobra.Command, worksheets []string) error {
	if o.labels == "" {
		return errors.New("name the file of labels with --labels")
	}
	all, err := readLabels(o.labels)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	known := len(all)
	for _, worksheet := range worksheets {
		if err := eachLine(worksheet, all.add); err != nil {
			return err
		}
	}
	rows := []string{labelColumns}
	for _, p := range slices.SortedFunc(maps.Keys(all), comparePlaces) {
		rows = append(rows, labelRow(p, strconv.FormatBool(all[p])))
	}
	if err := save.File(o.labels, []byte(strings.Join(rows, "\n")+"\n")); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s, %d of them new.\n", message.Count(len(all), "label"), len(all)-known)
	return nil
}
