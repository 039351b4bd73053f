package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func (b bench) match() {
	head("1,000 requests among 1,000 skills", "`match`", "`check`")
	random := rand.New(rand.NewPCG(3, 4))
	var requests strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&requests, "Prepare report %d. %s\n", i, sentence(random))
	}
	for _, source := range []string{"skills", ".claude/skills"} {
		dir := b.project(source, 1000, 0)
		results := b.race(job{dir: dir, args: []string{b.skillsp, "match", "-", "--format", "json"}, stdin: requests.String()}, b.ours(dir))
		row("in `"+source+"`", fmt.Sprintf("%s (×%.1f)", results[0], results[0].time.Seconds()/results[1].time.Seconds()), results[1].String())
	}
	if b.requests == "" {
		return
	}
	fmt.Println()
	head("Collection", "Skills", "Requests", "First", "Among the first three")
	for _, path := range must(filepath.Glob(filepath.Join(b.requests, "*.json"))) {
		b.rates(path)
	}
}

// rates prints how often a request's own skill ranks first, and among the first three.
func (b bench) rates(path string) {
	var collection struct {
		Skills   map[string]string // descriptions by ID
		Requests []struct{ Skill, Request string }
	}
	succeed(json.Unmarshal(must(os.ReadFile(path)), &collection))
	name := strings.TrimSuffix(filepath.Base(path), ".json")
	dir := filepath.Join(b.work, "requests", name)
	succeed(os.RemoveAll(dir))
	for id, description := range collection.Skills {
		write(filepath.Join(dir, "skills", filepath.Base(id), "SKILL.md"), fmt.Sprintf("---\nname: %q\ndescription: %q\n---\n", id, description))
	}
	var lines strings.Builder
	for _, r := range collection.Requests {
		lines.WriteString(strings.Join(strings.Fields(r.Request), " ") + "\n")
	}
	cmd := exec.Command(b.skillsp, "match", "-", "--runtime", "spec", "--top", "3", "--format", "json")
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = dir, b.environment(), strings.NewReader(lines.String()), os.Stderr
	type skill struct{ ID string }
	var report struct{ Matches []struct{ Skills []skill } }
	succeed(json.Unmarshal(must(cmd.Output()), &report))
	var first, three int
	for i, r := range collection.Requests {
		at := slices.Index(report.Matches[i].Skills, skill{r.Skill})
		if at == 0 {
			first++
		}
		if at >= 0 {
			three++
		}
	}
	percent := func(n int) string { return fmt.Sprintf("%.1f%%", 100*float64(n)/float64(len(collection.Requests))) }
	row(name, fmt.Sprint(len(collection.Skills)), fmt.Sprint(len(collection.Requests)), percent(first), percent(three))
}
