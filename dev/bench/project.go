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

// topics are what sets one description apart from another.
var topics = strings.Fields(`invoice contract budget forecast payroll ledger audit survey roster ticket incident outage release
	migration schema index query cache queue cluster container pipeline dashboard alert metric trace backup archive licence
	patent claim policy tender quote order shipment warehouse supplier customer campaign newsletter podcast transcript
	subtitle glossary syllabus exam thesis citation dataset sensor firmware circuit recipe menu itinerary booking lease`)

func pick(random *rand.Rand, from []string, count int) []string {
	picked := make([]string, count)
	for i := range picked {
		picked[i] = from[random.IntN(len(from))]
	}
	return picked
}

func sentence(random *rand.Rand) string {
	return "Then " + strings.Join(pick(random, words, 8+random.IntN(10)), " ") + "."
}

// topicalDescription has about 250 characters, the median of published skills.
func topicalDescription(random *rand.Rand, number int) string {
	return fmt.Sprintf("Prepares report %d on %s. Use when the user asks about %s. %s", number,
		strings.Join(pick(random, topics, 5), ", "), strings.Join(pick(random, topics, 5), " or "), sentence(random))
}

// markdown has the mix of a published skill: headings, prose, lists, code spans, tables, and in
// each step a shell fence that calls the bundled script.
func markdown(random *rand.Rand, steps int) string {
	var out strings.Builder
	for n := 1; n <= steps; n++ {
		topic := pick(random, topics, 1)[0]
		fmt.Fprintf(&out, "\n## Step %d\n\n%s %s Use `--flag-%d` for **that**.\n\n- %s\n- %s\n", n,
			sentence(random), sentence(random), n, sentence(random), sentence(random))
		fmt.Fprintf(&out, "\n```bash\npython3 scripts/run.py --step %d --input \"$INPUT\" --output out/%s.json\n```\n", n, topic)
		if n%6 == 0 {
			fmt.Fprintf(&out, "\n| Option | Meaning |\n| --- | --- |\n| `--step` | %s |\n", sentence(random))
		}
	}
	return out.String()
}

const script = `#!/usr/bin/env python3
"""Runs one step of the report."""
import argparse
import json

parser = argparse.ArgumentParser()
parser.add_argument("--step", type=int, required=True)
parser.add_argument("--input")
parser.add_argument("--output")
args = parser.parse_args()
with open(args.output, "w", encoding="utf-8") as out:
    json.dump({"step": args.step, "input": args.input}, out)
`

func write(path, content string) {
	succeed(os.MkdirAll(filepath.Dir(path), 0o750))
	succeed(os.WriteFile(path, []byte(content), 0o600))
}

func skillName(i int) string { return fmt.Sprintf("task-%05d", i) }

// writeSkill writes a skill of 8 KB with 17 shell fences and an ending, and its three bundled files.
func writeSkill(random *rand.Rand, source string, number int, ending string) {
	const opening = "# Report\n\nRead [the guide](references/guide.md), run `scripts/run.py`, and fill in `assets/form.txt`.\n"
	folder := filepath.Join(source, skillName(number))
	front := fmt.Sprintf("---\nname: %s\ndescription: %s\n---\n\n", skillName(number), topicalDescription(random, number))
	write(filepath.Join(folder, "SKILL.md"), front+opening+markdown(random, 17)+ending)
	write(filepath.Join(folder, "references", "guide.md"), "# Guide\n"+markdown(random, 2))
	write(filepath.Join(folder, "scripts", "run.py"), script)
	write(filepath.Join(folder, "assets", "form.txt"), sentence(random)+"\n")
}

// repository returns the folder of a generated repository. It calls fill unless an earlier run has done so.
func (b bench) repository(name string, fill func(dir string, random *rand.Rand)) string {
	dir := filepath.Join(b.work, name)
	done := filepath.Join(dir, ".git", "HEAD")
	if _, err := os.Stat(done); err != nil {
		fill(dir, rand.New(rand.NewPCG(1, 2)))
		write(done, "ref: refs/heads/main\n")
	}
	return dir
}

// project returns a repository with skills in one folder, and other files.
func (b bench) project(source string, skills, others int) string {
	name := fmt.Sprintf("%s-%d-%d", strings.Trim(filepath.Dir(source)+filepath.Base(source), "."), skills, others)
	return b.repository(name, func(dir string, random *rand.Rand) {
		for i := range skills {
			writeSkill(random, filepath.Join(dir, source), i, "")
		}
		for i := range others {
			write(filepath.Join(dir, "src", fmt.Sprint(i/2000), fmt.Sprint(i/20), fmt.Sprintf("%d.%s", i, []string{"go", "ts", "json", "md"}[i%4])), "")
		}
	})
}
