package workspace

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

func numbered(name string, edition int) string {
	return fmt.Sprintf("---\nname: %s\ndescription: Prepares report %d. Use when asked for it.\n---\nThen use the `s1` skill.\n", name, edition)
}

// crowd lays out skills s0, s1 and so on, whose names follow a format.
func crowd(t *testing.T, source, names string, skills int) (options Options, paths []string) {
	archive := &txtar.Archive{}
	for i := range skills {
		archive.Files = append(archive.Files, txtar.File{Name: fmt.Sprintf("%s/s%d/SKILL.md", source, i), Data: []byte(numbered(fmt.Sprintf(names, i), 0))})
	}
	project := fixture.NewProject(t, archive)
	for _, file := range archive.Files {
		paths = append(paths, project.Path(file.Name))
	}
	return Options{Host: project.Host, Roots: []string{project.Dir}}, paths
}

// workOfEdits edits and saves one of many skills. It fails if another is read
// or parsed again, and returns the objects and the bytes that were allocated.
func workOfEdits(t *testing.T, source, names string, skills int) (objects, bytes uint64) {
	options, paths := crowd(t, source, names, skills)
	s, edited := New(options), paths[5]
	parsed := map[string]*skill.Document{}
	for _, path := range s.Workspace().Subjects() {
		s.Findings(path)
		parsed[path] = resolve.Document(s.View.Read(path))
	}
	edit := func(edition int) {
		content := numbered(fmt.Sprintf(names, 5), edition)
		s = s.WithBuffers(map[string]string{edited: content})
		s.Findings(edited)
		if err := os.WriteFile(edited, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		s = s.Forget(edited)
		s.Findings(edited)
	}
	edit(1)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for edition := range 20 {
		edit(2 + edition)
	}
	runtime.ReadMemStats(&after)
	for _, path := range paths {
		if again := resolve.Document(s.View.Read(path)) != parsed[path]; again != (path == edited) {
			t.Fatalf("%s read or parsed again: %v", path, again)
		}
	}
	return after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc
}

func TestWorkFollowsTheChange(t *testing.T) {
	for _, c := range []struct{ how, source, names string }{
		{"installed", ".claude/skills", "s%d"},
		{"a collection with a habit", "skills", "Report %d"},
	} {
		t.Run(c.how, func(t *testing.T) {
			fewObjects, fewBytes := workOfEdits(t, c.source, c.names, 10)
			objects, bytes := workOfEdits(t, c.source, c.names, 1000)
			t.Logf("among 10: %d objects, %d bytes; among 1,000: %d objects, %d bytes", fewObjects, fewBytes, objects, bytes)
			if objects > 2*fewObjects || bytes > 2*fewBytes {
				t.Error("an edit allocates over twice as much among 1,000 skills")
			}
		})
	}
}

func TestKeptIndexesAnswerAsFreshOnesDo(t *testing.T) {
	options, paths := crowd(t, "skills", "Report %d", 6)
	r, s, buffers := rand.New(rand.NewPCG(1, 2)), New(options), map[string]string{}
	answers := func(s *Snapshot) (all []any) {
		for _, path := range paths {
			judged, _ := s.Skill(path)
			all = append(all, s.Findings(path))
			for _, v := range s.Mentionable(judged) {
				all = append(all, v.ID, v.Path, v.Description)
			}
		}
		return all
	}
	for step := range 60 {
		if got, want := answers(s), answers(New(options).WithBuffers(buffers)); !reflect.DeepEqual(got, want) {
			t.Fatalf("after %d edits\n got %v\nwant %v", step, got, want)
		}
		path := paths[r.IntN(len(paths))]
		buffers[path] = numbered(fmt.Sprintf([]string{"s%d", "Report %d", "Report (%d)", "my-s%d"}[r.IntN(4)], r.IntN(len(paths))), step)
		s = s.WithBuffers(map[string]string{path: buffers[path]})
	}
}

func TestTypingInABundledFileKeepsTheDescriptions(t *testing.T) {
	options, paths := crowd(t, "skills", "s%d", 3)
	data := filepath.Join(filepath.Dir(paths[0]), "assets", "data.csv")
	s := New(options).WithBuffers(map[string]string{data: "a"})
	if next := s.WithBuffers(map[string]string{data: "ab"}); next.keptDescriptions != s.keptDescriptions {
		t.Error("they are indexed again")
	}
}

func TestTypingInAScriptKeepsTheSetupsAndTheWalk(t *testing.T) {
	for name, kept := range map[string]bool{"s0/scripts/run.py": true, "run.sh": true, "s0/run": true, ".gitignore": false} {
		options, paths := crowd(t, "skills", "s%d", 3)
		path := filepath.Join(paths[0], "../..", name)
		s := New(options).WithBuffers(map[string]string{path: "#!/bin/sh\n"})
		if next := s.WithBuffers(map[string]string{path: "#!/bin/sh\nls\n"}); (next.indexes == s.indexes) != kept {
			t.Errorf("%s: want kept to be %v", name, kept)
		}
	}
}

func TestACollectionNeedsManyReadsUntilCompared(t *testing.T) {
	options, paths := crowd(t, "skills", "s%d", manyUnread+1)
	s := New(options)
	s.LocalFindings(paths[0])
	if !s.NeedsManyReads(paths[0]) {
		t.Error("it is not crowded")
	}
	s.Findings(paths[0])
	if s.WithBuffers(map[string]string{paths[1]: numbered("s1", 1)}).NeedsManyReads(paths[1]) {
		t.Error("it is still crowded")
	}
}
