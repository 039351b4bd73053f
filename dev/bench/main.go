// Command bench measures a skillsp binary from outside, and prints the tables
// of docs/performance.md. .ci/bench runs it.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// bench is one run.
type bench struct {
	skillsp, baseline     string // binaries
	skillCheck, agnix     string // likewise
	repos, requests, work string
	rows                  string
	size                  int
	env                   []string // for every program, in addition to HOME and PATH
}

func main() {
	var b bench
	flag.StringVar(&b.skillsp, "skillsp", "skillsp", "the binary to measure")
	flag.StringVar(&b.baseline, "baseline", "", "another build of skillsp to compare with, in the tables check, repos, scale and search")
	flag.StringVar(&b.skillCheck, "skill-check", "", "a peer's binary")
	flag.StringVar(&b.agnix, "agnix", "", "a peer's binary")
	flag.StringVar(&b.repos, "repos", "", "a folder with a published repository in each subfolder, as dev/ecosystem takes it")
	flag.StringVar(&b.requests, "requests", "", "a folder of JSON files with skills and their requests; see docs/matching.md")
	flag.StringVar(&b.work, "work", "", "a folder outside any repository, for the generated projects; they are reused")
	flag.StringVar(&b.rows, "rows", "", `a regular expression over the rows of the growth table, such as "^plugins: check$"`)
	flag.IntVar(&b.size, "n", 0, "the N of the growth table, in place of each row's own")
	only := flag.String("only", "", "a regular expression over the tables: check, repos, editor, scale, search, memory, limits, match, diff, since, growth")
	flag.Parse()
	if !filepath.IsAbs(b.work) {
		flag.Usage()
		os.Exit(2)
	}
	tables := []struct {
		name    string
		measure func()
	}{
		{"check", b.check}, {"repos", b.published}, {"editor", b.editor}, {"scale", b.scale}, {"search", b.search},
		{"memory", b.memory}, {"limits", b.limits}, {"match", b.match}, {"diff", b.diff}, {"since", b.since}, {"growth", b.growth},
	}
	for _, table := range tables {
		if regexp.MustCompile(*only).MatchString(table.name) {
			table.measure()
			fmt.Println()
		}
	}
}

// build is a run that measures one build of skillsp.
type build struct {
	bench
	name string
}

// builds returns the build to measure, and then the baseline if there is one.
func (b bench) builds() []build {
	all := []build{{b, "skillsp"}}
	if b.baseline != "" {
		b.skillsp = b.baseline
		all = append(all, build{b, "baseline"})
	}
	return all
}

func must[T any](value T, err error) T {
	succeed(err)
	return value
}

func succeed(err error) {
	if err != nil {
		panic(err)
	}
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func head(cells ...string) {
	row(cells...)
	row(slices.Repeat([]string{"---"}, len(cells))...)
}

func percentile[T cmp.Ordered](values []T, p int) T {
	slices.Sort(values)
	return values[(len(values)-1)*p/100]
}

func ms(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}

func (b bench) environment() []string {
	return append([]string{"HOME=" + filepath.Join(b.work, "home"), "PATH=" + os.Getenv("PATH")}, b.env...)
}
