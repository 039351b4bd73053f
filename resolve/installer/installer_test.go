package installer_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
	"skillsp/internal/files"
	"skillsp/resolve/installer"
)

// TestFind checks the causes and their places. dev/conformance checks what is found against the real programs.
// The title of an expectation is "want PROGRAM", followed by options.
func TestFind(t *testing.T) {
	programs := map[string]*installer.Installer{"skills": installer.Skills, "gh": installer.GitHub, "gemini": installer.Gemini}
	fixture.Each(t, "testdata/*.txtar", func(t *testing.T, _ string, archive *txtar.Archive) {
		root, view := fixture.NewProject(t, archive).Dir, files.NewView()
		for _, file := range archive.Files {
			if words := strings.Fields(file.Name); words[0] == "want" {
				has := func(option string) bool { return strings.Contains(file.Name, option) }
				request := installer.Request{Root: root, Dir: root, Local: has("local"), ByName: has("by-name")}
				var got strings.Builder
				for _, s := range programs[words[1]].Find(view, request) {
					got.WriteString(describe(view, root, s) + "\n")
				}
				if got.String() != string(file.Data) {
					t.Errorf("%s:\n%sgot:\n%s", file.Name, file.Data, &got)
				}
			}
		}
	})
}

func describe(view *files.View, root string, s installer.Skill) string {
	folder := func(file string) string { return files.Show(root, files.Parent(file)) }
	line := fmt.Sprintf("%s: %q as %s", folder(s.File), s.Name, s.Folder)
	if !s.Dropped.IsZero() {
		line = fmt.Sprintf("%s: at %q, %s", folder(s.File), s.Span.In(view.Read(s.File).Text), s.Dropped)
	}
	add := func(applies bool, remark string) {
		if applies {
			line += "; " + remark
		}
	}
	add(s.Internal, "internal")
	add(s.Locked, "locked")
	add(s.Ambiguous, "ambiguous")
	add(s.SameAs != "", "same as "+folder(s.SameAs))
	add(s.OverwrittenBy != "", "overwritten by "+folder(s.OverwrittenBy))
	return line
}
