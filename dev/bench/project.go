package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

var words = strings.Fields(`the a of to and each when before after report table column value request user file review
	summary section format result check read write compare list keep source draft record number date owner limit`)

func sentence(random *rand.Rand) string {
	picked := make([]string, 8+random.IntN(10))
	for i := range picked {
		picked[i] = words[random.IntN(len(words))]
	}
	return "Then " + strings.Join(picked, " ") + "."
}

// markdown has the mix of a real skill: headings, prose, lists, code spans and fences.
func markdown(random *rand.Rand, size int) string {
	var out strings.Builder
	for n := 1; out.Len() < size; n++ {
		fmt.Fprintf(&out, "\n## Step %d\n\n%s %s Use `--flag-%d` for **that**.\n\n- %s\n- %s\n", n,
			sentence(random), sentence(random), n, sentence(random), sentence(random))
		if n%3 == 0 {
			fmt.Fprintf(&out, "\n```sh\ntool run --step %d\n```\n", n)
		}
	}
	return out.String()
}

func write(path, content string) {
	succeed(os.MkdirAll(filepath.Dir(path), 0o750))
	succeed(os.WriteFile(path, []byte(content), 0o600))
}

func skillName(i int) string { return fmt.Sprintf("task-%05d", i) }

// project returns a repository with 8 KB skills of three bundled files each, and other files.
func (b bench) project(source string, skills, others int) string {
	dir := filepath.Join(b.work, fmt.Sprintf("%s-%d-%d", strings.Trim(filepath.Dir(source)+filepath.Base(source), "."), skills, others))
	done := filepath.Join(dir, ".git", "HEAD")
	if _, err := os.Stat(done); err == nil {
		return dir
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range skills {
		folder := filepath.Join(dir, source, skillName(i))
		write(filepath.Join(folder, "SKILL.md"), fmt.Sprintf(
			"---\nname: %s\ndescription: Prepares report %d. Use when the user asks for it. %s\n---\n\n# Report\n\nRead [the guide](references/guide.md), run `scripts/run.py`, and fill in `assets/form.txt`.\n%s",
			skillName(i), i, sentence(random), markdown(random, 7600)))
		write(filepath.Join(folder, "references", "guide.md"), "# Guide\n"+markdown(random, 1000))
		write(filepath.Join(folder, "scripts", "run.py"), "print('done')\n")
		write(filepath.Join(folder, "assets", "form.txt"), sentence(random)+"\n")
	}
	for i := range others {
		write(filepath.Join(dir, "src", fmt.Sprint(i/2000), fmt.Sprint(i/20), fmt.Sprintf("%d.%s", i, []string{"go", "ts", "json", "md"}[i%4])), "")
	}
	write(done, "ref: refs/heads/main\n")
	return dir
}
