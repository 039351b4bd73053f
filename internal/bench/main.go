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
	corpus, work               string
}

func main() {
	var b bench
	flag.StringVar(&b.skillsp, "skillsp", "skillsp", "the binary to measure")
	flag.StringVar(&b.skillCheck, "skill-check", "", "a peer's binary")
	flag.StringVar(&b.agnix, "agnix", "", "a peer's binary")
	flag.StringVar(&b.corpus, "corpus", "", "a folder of real skills")
	flag.StringVar(&b.work, "work", "", "a folder outside any repository, for the generated projects; they are reused")
	only := flag.String("only", "", "a regular expression over the tables: check, editor, memory, limits")
	flag.Parse()
	if !filepath.IsAbs(b.work) {
		flag.Usage()
		os.Exit(2)
	}
	for _, table := range []struct {
		name    string
		measure func()
	}{{"check", b.check}, {"editor", b.editor}, {"memory", b.memory}, {"limits", b.limits}} {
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
	return []string{"HOME=" + filepath.Join(b.work, "home"), "PATH=" + os.Getenv("PATH")}
}
