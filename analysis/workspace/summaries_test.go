package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/finding"
	"skillsp/dev/fixture"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// published lays out skills of 8 KB with three bundled files each, and returns a snapshot that counts its reads.
func published(t *testing.T, source string, skills int) (*Snapshot, *files.Counter, fixture.Project) {
	archive := &txtar.Archive{}
	add := func(name, content string) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(content)})
	}
	step := "\n## Step\n\n" + strings.Repeat("Compare each column with the source. ", 11) + "\n\n```sh\npython3 scripts/run.py --all\n```\n"
	for i := range skills {
		folder := fmt.Sprintf("%s/s%d/", source, i)
		var topics strings.Builder
		for n := range 25 {
			fmt.Fprintf(&topics, " topic%d", (i*31+n*n*(i%97+1))%997)
		}
		front := fmt.Sprintf("---\nname: s%d\ndescription: Use for%s.\n---\n", i, topics.String())
		add(folder+"SKILL.md", front+"Read [it](references/guide.md#guide), and `assets/form.txt`.\n"+strings.Repeat(step, 17))
		add(folder+"references/guide.md", "# Guide\n"+step)
		add(folder+"scripts/run.py", "print('done')\n")
		add(folder+"assets/form.txt", "Name:\n")
	}
	add("tools/data.json", "{}\n")
	add(".claude/settings.json", "{}\n")
	project := fixture.NewProject(t, archive)
	view, counter := files.NewCountingView()
	return newSnapshot(view, Options{Host: project.Host, Launch: project.Dir, Roots: []string{project.Dir}}), counter, project
}

var sources = []string{"skills", ".claude/skills"}

// allocationsIn counts the objects that a function has allocated itself while do ran. It shows how often the function was called.
func allocationsIn(function string, do func()) int64 {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	count := func() (objects int64) {
		runtime.GC()
		runtime.GC()
		size, _ := runtime.MemProfile(nil, true)
		records := make([]runtime.MemProfileRecord, size+1000)
		size, _ = runtime.MemProfile(records, true)
		for _, record := range records[:size] {
			frames := runtime.CallersFrames(record.Stack())
			frame, more := frames.Next()
			for more && strings.HasPrefix(frame.Function, "runtime.") {
				frame, more = frames.Next()
			}
			if frame.Function == function {
				objects += record.AllocObjects
			}
		}
		return objects
	}
	before := count()
	do()
	return count() - before
}

func TestACheckListsReadsAndParsesEachFileOnce(t *testing.T) {
	const skills, parse = 200, "skillsp/schema/skill.Parse"
	for _, source := range sources {
		s, counter, project := published(t, source, skills)
		var report Report
		parses := allocationsIn(parse, func() { report = s.Check([]string{project.Dir}) })
		overBudget := len(report.Findings) > skills/4 && report.Findings[0].Rule == rule.ListingOverBudget
		if report.Checked.Skills != skills || overBudget != (source != "skills") {
			t.Fatalf("%s: %d skills have %d findings", source, report.Checked.Skills, len(report.Findings))
		}
		// One is for SKILL.md, and one for the file that it links to.
		if parses < skills || parses > 2*skills {
			t.Errorf("%s: %d skills took %d parses", source, skills, parses)
		}
		opened, listed := counter.Opened(), counter.Listed()
		for _, counts := range []map[string]int{opened, listed} {
			for path, count := range counts {
				if count > 1 && strings.Contains(path, filepath.FromSlash("skills/s")) {
					t.Fatalf("%s was read %d times", path, count)
				}
			}
		}
		if len(opened) < 4*skills || len(listed) < 4*skills {
			t.Errorf("%s: only %d files and %d folders were read", source, len(opened), len(listed))
		}
	}
}

func liveHeap() uint64 {
	runtime.GC()
	runtime.GC() // pools are emptied only by the second
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestOnlyASmallSummaryOfASkillIsKept(t *testing.T) {
	const few, many, limit = 100, 600, 5000
	jobs := map[string]func(*Snapshot, string) any{
		"check": func(s *Snapshot, dir string) any { return s.Check([]string{dir}) },
		"scan": func(s *Snapshot, _ string) any {
			subjects := s.Workspace().Distinct()
			for _, path := range subjects {
				s.Workspace().Findings(path)
			}
			return subjects
		},
	}
	for name, job := range jobs {
		for _, source := range sources {
			kept := func(skills int) int {
				s, counter, project := published(t, source, skills)
				result := job(s, project.Dir)
				*counter = files.Counter{}
				with := liveHeap()
				runtime.KeepAlive(result)
				runtime.KeepAlive(s)
				return int(with - liveHeap())
			}
			perSkill := (kept(many) - kept(few)) / (many - few)
			t.Logf("%s in %s keeps %d bytes for each skill", name, source, perSkill)
			if perSkill > limit || perSkill < 300 {
				t.Errorf("%s in %s keeps %d bytes for each skill of 8 KB", name, source, perSkill)
			}
		}
	}
}

func TestAScanAfterAnEditReadsOnlyTheEditedSkill(t *testing.T) {
	for _, source := range sources {
		s, counter, project := published(t, source, 30)
		scan := func(s *Snapshot) (rules []*rule.Rule) {
			for _, path := range s.Workspace().Distinct() {
				for _, f := range s.Workspace().Findings(path) {
					rules = append(rules, f.Rule)
				}
			}
			return rules
		}
		if found := scan(s); found != nil {
			t.Fatalf("%s has findings: %v", source, found)
		}
		counter.Reset()
		s = s.WithBuffers(map[string]string{project.Path("tools/data.json"): "[]", project.Path(source + "/s7/references/guide.md"): "# Other\n"})
		if found := scan(s); len(found) != 1 {
			t.Errorf("%s: the dead anchor gives %v", source, found)
		}
		for path := range counter.Opened() {
			if !files.Within(s.View.Real(project.Path(source+"/s7")), path) {
				t.Errorf("%s was read again", path)
			}
		}
	}
}

func TestAnEditOfSettingsReadsNoSkillToGiveAVerdict(t *testing.T) {
	s, counter, project := published(t, ".claude/skills", 30)
	path := project.Path(".claude/skills/s7/SKILL.md")
	s.Check([]string{project.Dir})
	counter.Reset()
	s = s.WithBuffers(map[string]string{project.Path(".claude/settings.json"): `{"skillOverrides": {"s7": "off"}}`})
	if judged, _ := s.Judged(path); judged.Verdicts[0].Status == resolve.Listed || len(counter.Opened()) > 0 {
		t.Errorf("it is %s, after reading %v", judged.Verdicts[0].Status, counter.Opened())
	}
}

func TestAKeptCheckFollowsAFileOutsideTheSkill(t *testing.T) {
	project := fixture.NewProject(t, txtar.Parse([]byte(`
-- .claude/skills/mail/SKILL.md --
---
name: mail
description: Writes mail. Use when the user asks for a letter.
---
See [the rules](../../../docs/rules.md#tone).
-- docs/rules.md --
# Tone
`)))
	path := project.Path(".claude/skills/mail/SKILL.md")
	s := New(Options{Host: project.Host, Roots: []string{project.Dir}})
	before := s.Workspace().Findings(path)
	after := s.WithBuffers(map[string]string{project.Path("docs/rules.md"): "# Length\n"}).Workspace().Findings(path)
	if len(after) != len(before)+1 {
		t.Errorf("the findings were %v, and are %v", before, after)
	}
}

func TestAFileThatChangesAfterItsCheckIsNotFixed(t *testing.T) {
	const broken = "---\nname: mail\ndescription: Writes mail. Use when: the user asks for a letter.\n---\n"
	project := fixture.NewProject(t, &txtar.Archive{Files: []txtar.File{{Name: "skills/mail/SKILL.md", Data: []byte(broken)}}})
	path := project.Path("skills/mail/SKILL.md")
	for _, changes := range []bool{false, true} {
		s := New(Options{Host: project.Host, Roots: []string{project.Dir}})
		findings := slices.Clone(s.Check([]string{project.Dir}).Findings)
		if changes {
			if err := os.WriteFile(path, []byte("Another text.\n"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if texts := s.fixOnce(findings, func(string) bool { return true }); (len(texts) == 0) != changes {
			t.Errorf("changed on the disk: %v; fixed: %q", changes, texts)
		}
	}
}

func TestAKeptCheckFollowsAScriptThatBecomesExecutable(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no executable bit here")
	}
	project := fixture.NewProject(t, txtar.Parse([]byte(`
-- .claude/skills/mail/SKILL.md --
---
name: mail
description: Writes mail. Use when the user asks for a letter.
---
`+"```sh\n./scripts/send.sh\n```"+`
-- .claude/skills/mail/scripts/send.sh --
#!/bin/sh
-- notes.md --
`)))
	path := project.Path(".claude/skills/mail/SKILL.md")
	s := New(Options{Host: project.Host, Roots: []string{project.Dir}})
	for _, mode := range []os.FileMode{0o600, 0o700, 0o600} {
		if err := os.Chmod(project.Path(".claude/skills/mail/scripts/send.sh"), mode); err != nil {
			t.Fatal(err)
		}
		s.View.Read(project.Path("notes.md"))
		s = s.WithBuffers(map[string]string{project.Path("notes.md"): mode.String()})
		reported := slices.ContainsFunc(s.Workspace().Findings(path), func(f finding.Finding) bool { return f.Rule == rule.ScriptNotExecutable })
		if reported != (mode == 0o600) {
			t.Errorf("with the mode %v it is reported: %v", mode, reported)
		}
	}
}

func TestAFileThatChangesAndChangesBackIsCheckedAgain(t *testing.T) {
	const content = "---\nname: mail\ndescription: Writes mail. Use when asked for it.\n---\n<!-- skillsp-ignore link-dead -->\n[a](gone.md)\n"
	project := fixture.NewProject(t, &txtar.Archive{Files: []txtar.File{{Name: "skills/mail/SKILL.md", Data: []byte(content)}}})
	path := project.Path("skills/mail/SKILL.md")
	s := New(Options{Host: project.Host, Roots: []string{project.Dir}})
	after := func(content string) []finding.Finding {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return s.Workspace().Findings(path)
	}
	before, during := after(content), after("Another text.\n")
	if len(before) != 0 || len(during) != 1 || during[0].Rule != rule.FileUnreadable {
		t.Fatalf("the findings were %v, and then %v", before, during)
	}
	after(content)
	s = s.Forget(path)
	if found := after(content); len(found) != 0 {
		t.Errorf("the findings are still %v", found)
	}
}
