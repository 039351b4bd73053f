package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

func ecosystem(args ...string) (string, error) {
	var out strings.Builder
	cmd := command()
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(&strings.Builder{})
	err := cmd.Execute()
	return out.String(), err
}

func succeeds(t *testing.T, args ...string) string {
	t.Helper()
	out, err := ecosystem(args...)
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, out)
	}
	return out
}

func wantAll(t *testing.T, out string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}

func lay(t *testing.T, archive string) fixture.Project {
	t.Helper()
	p := fixture.NewProject(t, txtar.Parse([]byte("Not on Windows: the builds are shell scripts.\n"+archive)))
	t.Setenv("HOME", p.Home)
	t.Setenv("XDG_CONFIG_HOME", p.Home)
	return p
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A real build on a fetched commit, from the sample to the figures.
func TestListIsFetchedAndLabelled(t *testing.T) {
	program := filepath.Join(fixture.Build(t), "skillsp")
	p := lay(t, `
-- 我的 skills/mail/SKILL.md --
---
name: mail
description: Sorts incoming mail into folders. Use when asked to tidy an inbox.
---

Read [the secret sauce](rules.md).
`)
	p.Commit(t)
	commit := strings.TrimSpace(p.Git(t, "rev-parse", "HEAD"))
	p.Write(t, txtar.File{Name: "我的 skills/mail/rules.md"})
	p.Commit(t)
	p.Write(t, txtar.File{Name: "~/list.txt bom", Data: fmt.Appendf(nil, "# Round\nfile://%s %s  # mail\n", p.Dir, commit)})
	labels := p.Path("~/labels.tsv")
	flags := []string{"--repos", p.Path("~/list.txt"), "--cache", p.Path("~/cache")}

	sheet := succeeds(t, append(flags, "sample", program)...)
	wantAll(t, sheet, "/project\t"+commit+"\t我的 skills/mail/SKILL.md\t6\tlink-dead\t?\t", "the secret sauce")

	p.Write(t, txtar.File{Name: "~/sheet.tsv cr", Data: []byte(strings.Replace(sheet, "\t?\t", "\tTRUE\t", 1))})
	flags = append(flags, "--labels", labels)
	succeeds(t, append(flags, "label", p.Path("~/sheet.tsv"))...)
	if kept := read(t, labels); !strings.HasSuffix(kept, "\t6\tlink-dead\ttrue\n") {
		t.Errorf("the labels hold more or less than the verdict:\n%s", kept)
	}
	wantAll(t, succeeds(t, append(flags, "precision", program)...), "| `link-dead` | 1 | 1 | 1 | 100.0% |")
	if again := succeeds(t, append(flags, "sample", program)...); strings.Contains(again, "link-dead") {
		t.Errorf("a labelled finding is drawn again:\n%s", again)
	}
}

// Each build prints the report that the repository has for it.
const twoBuilds = `
-- old exec --
#!/bin/sh
cat old.json
-- new exec --
#!/bin/sh
cat new.json || exit 2
exit 1
-- labels.tsv --
big	-	a.md	1	link-dead	true
big	-	a.md	2	link-dead	false
big	-	a.md	1	text-lost	true
small	-	a.md	1	link-dead	true
-- repos/big/a.md --
first line
second line
-- repos/big/old.json --
{"findings": [
 {"path": "a.md", "line": 1, "severity": "warning", "rule": "link-dead", "message": "One."},
 {"path": "a.md", "line": 2, "severity": "warning", "rule": "link-dead", "message": "Two."},
 {"path": "a.md", "line": 3, "severity": "warning", "rule": "link-dead", "message": "Three."},
 {"path": "a.md", "line": 4, "severity": "warning", "rule": "link-dead", "message": "Four."},
 {"path": "a.md", "line": 1, "severity": "error", "rule": "text-lost", "message": "Old words."},
 {"path": "a.md", "line": 1, "severity": "info", "rule": "body-long", "message": "Long."}]}
-- repos/big/new.json --
{"findings": [
 {"path": "a.md", "line": 1, "severity": "hint", "rule": "link-dead", "message": "One."},
 {"path": "a.md", "line": 3, "severity": "warning", "rule": "link-dead", "message": "Three."},
 {"path": "a.md", "line": 4, "severity": "warning", "rule": "link-dead", "message": "Four."},
 {"path": "a.md", "line": 1, "severity": "error", "rule": "text-lost", "message": "New \u001b[2J words."}]}
-- repos/small/old.json --
{"findings": [{"path": "a.md", "line": 1, "severity": "warning", "rule": "link-dead", "message": "Kept."}]}
-- repos/small/new.json --
{"findings": [{"path": "a.md", "line": 1, "severity": "warning", "rule": "link-dead", "message": "Kept."}]}
`

func TestDiff(t *testing.T) {
	t.Chdir(lay(t, twoBuilds).Dir)
	out := succeeds(t, "diff", "old", "new", "--repos", "repos", "--labels", "labels.tsv")
	wantAll(t, out,
		"link-dead: 2 went, 0 came\n",
		"- big a.md:2:0: warning: Two. (labelled false)\n    | second line\n",
		"text-lost: 1 went, 1 came\n",
		"\n3 went, 1 came.\n",
		"on that line:\n- big a.md:1:0: warning: One.\n    | first line\n\nold: 6 findings in ",
		"new: 4 findings in ")
	for _, unwanted := range []string{"Kept.", "Long.", "\x1b"} {
		if strings.Contains(out, unwanted) {
			t.Errorf("%q is in:\n%s", unwanted, out)
		}
	}
	wantAll(t, succeeds(t, "diff", "old", "new", "--repos", "repos", "--severity", "hint"), "body-long: 1 went", "link-dead: 2 went, 1 came")
}

func TestPrecisionWeighsEachStratum(t *testing.T) {
	t.Chdir(lay(t, twoBuilds).Dir)
	wantAll(t, succeeds(t, "precision", "old", "--repos", "repos", "--labels", "labels.tsv"),
		"| `link-dead` | 5 | 3 | 2 | 60.0% |",
		"| `big` | 5 | 3 | 2 | 60.0% |",
		"3 of 4 labels are true.",
		"Weighted by count: 66.7% of 6 findings.",
		"Mean over repositories: 80.0%, over the 2 of 2",
		"Not labelled yet: 2 of the sample's 6 findings.")
}

func TestCrashIsReportedAndIsNoChange(t *testing.T) {
	for name, test := range map[string]struct{ build, want string }{
		"panic":    {"echo 'panic: boom' >&2; exit 2", "exit status 2: panic: boom"},
		"no JSON":  {"echo hello", "its report is not JSON"},
		"one rule": {`echo '{"findings": [{"path": "a.md", "rule": "check-failed", "message": "It crashed."}]}'`, "a.md: It crashed."},
		"a signal": {"kill -9 $$", "signal: killed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(lay(t, twoBuilds+"-- broken exec --\n#!/bin/sh\n"+test.build+"\n").Dir)
			out, err := ecosystem("diff", "old", "broken", "--repos", "repos")
			if err == nil {
				t.Error("the command succeeded")
			}
			wantAll(t, out, "0 went, 0 came.", "CRASHED in big: "+test.want)
		})
	}
}

func TestBadInputNamesItsLine(t *testing.T) {
	t.Chdir(lay(t, twoBuilds+`
-- list.txt --

https://example.com/a/b main
-- sheet.tsv --
big	-	a.md	3	link-dead	true
big	-	a.md	4	link-dead	maybe
`).Dir)
	_, err := ecosystem("sample", "old", "--repos", "list.txt")
	wantAll(t, fmt.Sprint(err), "list.txt:2: want a git URL and a whole commit ID")

	before := read(t, "labels.tsv")
	_, err = ecosystem("label", "sheet.tsv", "--labels", "labels.tsv")
	wantAll(t, fmt.Sprint(err), `sheet.tsv:2: the verdict is "maybe"`)
	if read(t, "labels.tsv") != before {
		t.Error("an invalid worksheet changed the labels")
	}
}

func TestSampleIsSeededAndOutlivesOtherFindings(t *testing.T) {
	var all []finding
	for i := range 200 {
		all = append(all, finding{repo: repo{name: fmt.Sprint(i % 2)}, Line: i, Rule: "common"})
	}
	all = append(all, finding{Rule: "rare"})
	for seed := range uint64(20) {
		s := sampling{seed, 5}
		sample := s.draw(all)
		if len(sample) != 11 || sample[0].Rule != "rare" {
			t.Fatalf("seed %d: want five from each repository and the rare one, got %v", seed, sample)
		}
		if slices.Equal(sample, sampling{seed + 1, 5}.draw(all)) {
			t.Errorf("seeds %d and %d draw the same", seed, seed+1)
		}
		fewer := slices.DeleteFunc(slices.Clone(all), func(f finding) bool { return f.Line%3 == 0 && !slices.Contains(sample, f) })
		slices.Reverse(fewer)
		if !slices.Equal(sample, s.draw(fewer)) {
			t.Errorf("seed %d: the sample depends on findings outside it", seed)
		}
	}
}

// A repository in two lists would wrongly count as new, and a label outside them is never used.
func TestKeptListsAndLabelsAgree(t *testing.T) {
	lists, _ := filepath.Glob("data/*.txt")
	commits := map[string]string{}
	for _, list := range lists {
		err := eachLine(list, func(line string) error {
			words := strings.Fields(line)
			name := nameOf(words[0])
			if commits[name] != "" || !fullCommit.MatchString(words[1]) {
				return fmt.Errorf("%s is listed twice, or without a commit", name)
			}
			commits[name] = words[1]
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
	known, err := readLabels("data/labels.tsv")
	if err != nil || len(known) == 0 {
		t.Fatalf("no labels: %v", err)
	}
	for p := range known {
		if commits[p.repo] != p.commit || p.rule == "key-exposed" {
			t.Errorf("the label %v is in no list, or points at a key", p)
		}
	}
}
