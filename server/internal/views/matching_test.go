package views_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/server/internal/views"
)

func skillText(name, description, body string) string {
	return "---\nname: " + name + "\ndescription: " + description + "\n---\n" + body + "\n"
}

// exported writes the exported fields of a value. An entry also refers to the view that it comes from.
func exported(t *testing.T, value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRankingsAfterEditsEqualFreshOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	archive := new(txtar.Archive)
	for _, name := range []string{"mail", "post", "trip"} {
		archive.Files = append(archive.Files, txtar.File{Name: "skills/" + name + "/SKILL.md", Data: []byte(skillText(name, "Helps.", ""))})
	}
	p := lay(t, archive)
	snapshot, buffers := p.snapshot(), map[string]string{}
	for range 200 {
		name := pick("mail", "post", "trip")
		description := pick("Sorts letters.", "Sorts letters. For stamps, see post.", "Buys stamps.", "")
		path := p.Path("skills/" + name + "/SKILL.md")
		buffers[path] = skillText(pick(name, name, "other"), description, pick("Go.", "Stay."))
		snapshot = snapshot.WithBuffers(map[string]string{path: buffers[path]})
		const request = "sort stamps for the post"
		got, want := views.Rankings(snapshot, "", request), views.Rankings(p.snapshot().WithBuffers(buffers), "", request)
		if exported(t, got) != exported(t, want) {
			t.Fatalf("%q gives\n%s\nnot\n%s", buffers, views.RankingText(request, "", got), views.RankingText(request, "", want))
		}
	}
}

func BenchmarkRankingAfterAnEdit(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	description := func() string {
		words := make([]string, 45)
		for i := range words {
			n := random.IntN(1 + random.IntN(4000))
			words[i] = fmt.Sprintf("%c%c%cating", 'a'+n%26, 'a'+n/26%26, 'a'+n/676)
		}
		return strings.Join(words, " ")
	}
	archive := new(txtar.Archive)
	for i := range 1000 {
		name := fmt.Sprint("s", i)
		archive.Files = append(archive.Files, txtar.File{Name: "skills/" + name + "/SKILL.md", Data: []byte(skillText(name, description(), ""))})
	}
	p, fixed := fixture.NewProject(b, archive), description()
	path := p.Path("skills/s0/SKILL.md")
	for part, edit := range map[string]func() string{
		"description": func() string { return skillText("s0", description(), "") },
		"body":        func() string { return skillText("s0", fixed, description()) },
	} {
		b.Run(part, func(b *testing.B) {
			snapshot := workspace.New(workspace.Options{Host: p.Host, Launch: p.Dir, Roots: []string{p.Dir}})
			views.Rankings(snapshot, path, fixed)
			for b.Loop() {
				snapshot = snapshot.WithBuffers(map[string]string{path: edit()})
				views.Rankings(snapshot, path, fixed)
			}
		})
	}
}
