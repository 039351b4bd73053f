package refactor_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/finding"
	"skillsp/analysis/refactor"
	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

// withCRLF saves the same files as Windows does.
func withCRLF(archive *txtar.Archive) *txtar.Archive {
	saved := &txtar.Archive{Files: slices.Clone(archive.Files)}
	for i, file := range saved.Files {
		if !strings.Contains(file.Name, " ") {
			saved.Files[i].Name += " crlf"
		}
	}
	return saved
}

func problems(findings []finding.Finding, least rule.Severity) (found []string) {
	for _, f := range findings {
		if f.Severity <= least {
			found = append(found, f.Message.String())
		}
	}
	return found
}

// keepsTheRest checks that each line which no edit is meant for is still there.
func (p project) keepsTheRest(set change.Set, before map[string]string, meant func(path string, line text.Span) bool) {
	after := p.Texts(p.t)
	for path, src := range before {
		rest := after[change.After(set.Moves, path)]
		for span, line := range text.Lines(src, text.Span{End: len(src)}) {
			if meant(path, span) {
				continue
			}
			var kept bool
			_, rest, kept = strings.Cut(rest, line)
			if !kept {
				p.t.Fatalf("%s loses %q of %s", set.Title, line, path)
			}
		}
	}
}

func TestFixesKeepTheRestAndAddNoError(t *testing.T) {
	if testing.Short() {
		t.Skip("it applies every fix of every case")
	}
	eachCase(t, func(t *testing.T, archive *txtar.Archive) {
		for _, p := range []project{lay(t, archive), lay(t, withCRLF(archive))} {
			findings, before, start := p.findings(), p.Texts(p.t), p.snapshot()
			for path := range before {
				start.Skill(path) // reads it before it changes
			}
			for _, f := range findings {
				for _, fix := range f.Fixes {
					undo := p.apply(fix)
					// A fix may change frontmatter, settings, the lines of the finding's places, and lines with the same text.
					p.keepsTheRest(fix, before, func(path string, line text.Span) bool {
						s, isSkill := start.Skill(path)
						isPlace := slices.ContainsFunc(f.Places(), func(place finding.Finding) bool { return place.Path == path && place.Span.Overlaps(line) })
						return slices.ContainsFunc(fix.Edits, func(e change.Edit) bool { return start.View.Real(e.Path) == path }) &&
							(!isSkill || isPlace || line.Start <= max(s.Doc.Front.End, f.Span.End) || strings.Contains(line.In(before[path]), f.Span.In(before[path])))
					})
					if was, is := problems(findings, rule.Error), problems(p.findings(), rule.Error); len(is) > len(was) {
						t.Errorf("%s (%s) adds an error:\n%q\n%q", fix.Title, f.Message, was, is)
					}
					undo()
				}
			}
		}
	})
}

func TestFixingTwiceEqualsOnce(t *testing.T) {
	eachCase(t, func(t *testing.T, archive *txtar.Archive) {
		for _, p := range []project{lay(t, archive), lay(t, withCRLF(archive))} {
			everywhere := func(string) bool { return true }
			once, _ := p.snapshot().Fixed([]string{p.Dir}, everywhere)
			if _, again := once.Fixed([]string{p.Dir}, everywhere); len(again) > 0 {
				t.Errorf("the second run changes %v", again)
			}
		}
	})
}

// generated returns skills that mention each other and link to files and headings.
func generated(seed uint64) *txtar.Archive {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	source, ids := pick(".claude/skills/", ".opencode/skills/", ".sid-code/skills/", "my skills/"), []string{"mail", "mail-merge", "post"}
	prose := func(up string) (lines string) {
		for range 4 + random.IntN(8) {
			id := pick(ids...)
			lines += pick("\n## Notes\n", "\n### Zażółć 规则\n", "\nSteps\n-----\n", "😀 Use /"+id+" or `@"+id+"`.", "Skill("+id+") is "+id+".",
				"[a]("+up+"../"+id+"/SKILL.md#top-level)", "[b]("+up+"docs/my%20guide.md#guide)",
				"Run `scripts/run.py`.", "[c]("+up+"SKILL.md#end)", "```sh\n# no heading\n```") + "\n"
		}
		return lines
	}
	archive := &txtar.Archive{}
	add := func(name, content string) {
		archive.Files = append(archive.Files, txtar.File{Name: name + pick("", " crlf", " noeol"), Data: []byte(content)})
	}
	for _, id := range ids {
		front := "---\nname: " + fmt.Sprintf(pick("%s", `"%s"`, "'%s' # why"), id) + "\ndescription: Sorts. Use when asked to sort.\n---\n"
		add(source+id+"/SKILL.md", front+"# Top level\n"+prose("")+"\n### End\nDone.\n")
		add(source+id+"/docs/my guide.md", "# Guide\n"+prose("../"))
		add(source+id+"/scripts/run.py", "print()\n")
		add(source+id+"/config/config.yaml", "# values\nlimit: 3\n")
	}
	add(".claude/settings.json", `{"permissions": {"allow": ["Skill(mail)", "Skill(post *)"]}}`+"\n")
	add(".opencode/skills/note.md", "---\ndescription: Notes. Use when asked to note.\n---\n[a](../../.claude/settings.json)\n")
	add("form/SKILL.md", "---\nname: form\ndescription: Asks. Use when asked to ask.\n---\n# Form\nAsk.\n")
	add("form/config/schema.yaml", "a: # first\n  type: number\nb: {depends_on: a}\n")
	add("form/config/config.yaml", "'a': 1\nc: [x]\n")
	return archive
}

func eachSeed(t *testing.T, run func(p project)) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			run(lay(t, generated(seed)))
		})
	}
}

func TestRefactoringsKeepTheRestAndBreakNothing(t *testing.T) {
	eachSeed(t, func(p project) {
		before, was, tried := p.Texts(p.t), problems(p.findings(), rule.Warning), 0
		for path, src := range before {
			for line := range text.Lines(src, text.Span{End: len(src)}) {
				for _, r := range refactor.Refactorings(t.Context(), p.snapshot(), path, line.Start) {
					tried++
					undo, moved := p.apply(r.Set), ""
					for _, create := range r.Creates {
						moved += create.Text
					}
					p.keepsTheRest(r.Set, before, func(in string, span text.Span) bool {
						line := span.In(before[in])
						return strings.Contains(line, "](") || in == path && r.Extracts && strings.Contains(moved, line)
					})
					if is := problems(p.findings(), rule.Warning); len(is) > len(was) {
						p.t.Errorf("%s in %s:\n%q\n%q", r.Title, path, was, is)
					}
					undo()
				}
			}
		}
		if tried < 5 {
			p.t.Errorf("only %d refactorings were offered", tried)
		}
	})
}

func TestRenamingThereAndBackRestoresTheTree(t *testing.T) {
	eachSeed(t, func(p project) {
		before, was := p.Texts(p.t), problems(p.findings(), rule.Warning)
		thereAndBack := func(path string, offset int, old string) {
			for _, name := range []string{"renamed", old} {
				set, err := refactor.Rename(t.Context(), p.snapshot(), path, offset, name)
				p.must(err)
				p.apply(set.Set)
				path = change.After(set.Moves, path)
				if is := problems(p.findings(), rule.Warning); len(is) != len(was) || maps.Equal(p.Texts(p.t), before) != (name == old) {
					p.t.Fatalf("%s, in %s:\n%q\n%q\n%+v", set.Title, path, was, is, set)
				}
			}
		}
		for _, path := range p.snapshot().SkillFiles([]string{p.Dir}) {
			_, old, err := refactor.Renamable(p.snapshot(), path, 0)
			p.must(err)
			thereAndBack(path, 0, old)
		}
		thereAndBack(p.Path("form/config/schema.yaml"), 0, "a")
	})
}

func TestMovingThereAndBackRestoresTheTree(t *testing.T) {
	eachSeed(t, func(p project) {
		before, was := p.Texts(p.t), problems(p.findings(), rule.Warning)
		for from := range before {
			if filepath.Base(from) != "my guide.md" {
				continue
			}
			to := filepath.Join(from, "../../a/b/规则 (1).md")
			for _, move := range []change.Move{{From: from, To: to}, {From: to, To: from}} {
				moves := []change.Move{move}
				set, _ := refactor.Moved(p.t.Context(), p.snapshot(), moves)
				p.apply(set.Set)
				if is := problems(p.findings(), rule.Warning); len(is) != len(was) {
					p.t.Fatalf("%v:\n%q\n%q", move, was, is)
				}
			}
			if !maps.Equal(p.Texts(p.t), before) {
				p.t.Fatalf("%s is not as it was", from)
			}
		}
	})
}
