// Package conformance compares skillsp with the real runtimes on seeded random
// projects. It contains only tests, and asks skillsp by its command line.
// A runtime is one file with one test, which hands a program to conform.
package conformance

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"sync"
	"testing"
)

const recordedSeed = 1

var (
	live    = flag.Bool("live", false, "run the real programs instead of replaying their answers")
	record  = flag.Bool("record", false, "run live, and save the answers")
	seed    = flag.Uint64("seed", recordedSeed, "run live on the projects of another seed")
	version = flag.String("version", "", "run live with another version of the program, such as latest")
	habits  = flag.Int("habits", 400, "how many files with mixed habits to generate")
	layouts = flag.Int("layouts", 16, "how many random layouts to generate")
	keep    = flag.String("keep", "", "lay the projects out in this folder, and leave them there")
)

// program is all that the harness knows of one runtime.
type program struct {
	runtime      string // as --runtime takes it
	pkg, version string // on npm
	node         string // the version of Node that it needs, from conda-forge; "" for the machine's

	folders     []string // sources, from a folder of the project; the first takes the habits
	homeFolders []string // sources, from the home folder
	perLaunch   int      // habit files that fit the listing's budget; 0 for all
	fewer       int      // divides the number of layouts, for a program that starts slowly
	// habitsSetUp adds what a project of habit files needs. It may be nil.
	habitsSetUp func(p *project)
	// settings adds random settings files and variables to a layout. It may be nil.
	settings func(d dice, p *project)

	// observe runs the program inside the sandbox. It returns the skills that
	// the program reports, if it can be asked, and the listing that the model gets.
	observe func(s *sandbox) (reported []skill, listing string)
	entry   *regexp.Regexp      // matches one entry of the listing; its first group is the ID
	entryID func(string) string // decodes that group; may be nil

	reportsHidden bool // the report has the skills that are off the listing too
	order         bool // the order of the listing is defined
	winners       bool // which of two skills with the same ID wins is defined

	readsCatalogs bool

	known []knownDifference
}

// knownDifference excuses a difference about a file whose text matches. It
// still counts against the figures.
type knownDifference struct {
	text *regexp.Regexp
	why  string
}

func (prog program) projects() []*project {
	var all []*project
	for batch := range slices.Chunk(habitFiles(dice{rand.New(rand.NewPCG(*seed, 0))}, *habits), cmp.Or(prog.perLaunch, max(*habits, 1))) {
		p := newProject(fmt.Sprintf("habits-%d", len(all)+1), "project")
		for _, f := range batch {
			p.write(f.text, p.repo, prog.folders[0], f.folder, "SKILL.md")
		}
		if prog.habitsSetUp != nil {
			prog.habitsSetUp(p)
		}
		all = append(all, p)
	}
	for i := range uint64(*layouts / cmp.Or(prog.fewer, 1)) {
		all = append(all, layout(dice{rand.New(rand.NewPCG(*seed, i+1))}, fmt.Sprintf("layout-%d", i+1), prog))
	}
	return all
}

// runsLive reports whether the flags ask for the real programs.
func runsLive(t *testing.T) bool {
	if *record && (*seed != recordedSeed || *version != "") {
		t.Fatal("only the pinned version and the default seed are recorded; change the pin first")
	}
	return *live || *record || *seed != recordedSeed || *version != ""
}

// conform compares skillsp with a program, or with its recorded answers.
func conform(t *testing.T, prog program) {
	if job := os.Getenv(jobVariable); job != "" {
		observeInside(t, prog, job)
		return
	}
	var actual *installation
	if runsLive(t) {
		actual = install(t, prog, cmp.Or(*version, prog.version))
		t.Run("new", actual.listsANewSkill)
		if prog.readsCatalogs {
			t.Run("catalog", actual.followsACatalog)
		}
	}
	var (
		recorded = readRecording(t, prog)
		projects = prog.projects()
		answers  = make([]answer, len(projects))
		mu       sync.Mutex
		total    = figures{}
	)
	t.Cleanup(func() {
		t.Logf("%s %s, seed %d\n%s", prog.pkg, actual.versionOr(prog.version), *seed, total)
		if *record && !slices.ContainsFunc(answers, func(a answer) bool { return a.Hash == "" }) {
			writeRecording(t, prog, answers)
		}
	})
	for i, p := range projects {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			root := p.create(t, prog)
			ours := predict(t, prog, p, root) // first, since a program may write to the project
			theirs, old := recorded[p.name], recorded[p.name]
			fresh := old.Hash == p.hash() && old.Version == prog.version
			if actual != nil {
				theirs = actual.answer(t, p, root)
			} else if !fresh {
				t.Fatalf("the recording is of another project or version; run go test ./dev/conformance -run %s -record", topTest(t))
			}
			if actual != nil && fresh && !*record {
				for _, d := range prog.compare(p, theirs, old, figures{}) {
					t.Errorf("changed since the recording: %s", d.describe(p, "recording"))
				}
			}
			mu.Lock()
			defer mu.Unlock()
			answers[i] = theirs
			for _, d := range prog.compare(p, theirs, ours, total) {
				if why := prog.excuse(p, d); why != "" {
					t.Logf("known difference on %s: %s", d.subject, why)
				} else {
					t.Error(d.describe(p, "skillsp"))
				}
			}
		})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
