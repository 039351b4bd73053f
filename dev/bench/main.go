// Command bench measures a skillsp binary from outside, and prints the tables
// of docs/performance.md. .ci/bench runs it.
package main

import (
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
	skillsp, skillCheck, agnix string // binaries
	corpus, requests, work     string
	rows                       string
	size                       int
	env                        []string // for every program, in addition to HOME and PATH
}

func main() {
	var b bench
	flag.StringVar(&b.skillsp, "skillsp", "skillsp", "the binary to measure")
	flag.StringVar(&b.skillCheck, "skill-check", "", "a peer's binary")
	flag.StringVar(&b.agnix, "agnix", "", "a peer's binary")
	flag.StringVar(&b.corpus, "corpus", "", "a folder of real skills")
	flag.StringVar(&b.requests, "requests", "", "a folder of JSON files with skills and their requests; see docs/matching.md")
	flag.StringVar(&b.work, "work", "", "a folder outside any repository, for the generated projects; they are reused")
	flag.StringVar(&b.rows, "rows", "", `a regular expression over the rows of the growth table, such as "^plugins: check$"`)
	flag.IntVar(&b.size, "n", 0, "the N of the growth table, in place of each row's own")
	only := flag.String("only", "", "a regular expression over the tables: check, editor, scale, memory, limits, match, diff, since, growth")
	flag.Parse()
	if !filepath.IsAbs(b.work) {
		flag.Usage()
		os.Exit(2)
	}
	tables := []struct {
		name    string
		measure func()
	}{
		{"check", b.check}, {"editor", b.editor}, {"scale", b.scale}, {"memory", b.memory}, {"limits", b.limits},
		{"match", b.match}, {"diff", b.diff}, {"since", b.since}, {"growth", b.growth},
	}
	for _, table := range tables {
		if regexp.MustCompile(*only).MatchString(table.name) {
			table.measure()
			fmt.Println()
		}
	}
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

func percentile(times []time.Duration, p int) time.Duration {
	slices.Sort(times)
	return times[(len(times)-1)*p/100]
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
