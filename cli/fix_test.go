package cli_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

func TestFixLeavesWhatItCouldDamage(t *testing.T) {
	const name, fixable = ".sid-code/skills/a/SKILL.md", "---\ndescription: Sorts mail: use it when asked to.\n---\nSee [it](Docs/a.md).\n"
	for _, c := range []struct {
		content, want string
		linked        bool
	}{
		{content: fixable + "\xc7\xeb\xd4\xcb\xd0\xd0\n", want: "did not change " + name + ": it is not UTF-8"},
		{content: "\xff\xfe" + strings.Join(strings.Split(fixable, ""), "\x00") + "\x00", want: "UTF-16"},
		{content: fixable, want: "cannot fix " + name + ": it is hard-linked", linked: true},
	} {
		project := fixture.NewProject(t, &txtar.Archive{Files: []txtar.File{{Name: name, Data: []byte(c.content)}, {Name: ".sid-code/skills/a/docs/a.md"}}})
		if c.linked {
			if err := os.Link(project.Path(name), project.Path("other")); err != nil {
				t.Skip("this file system has no hard links: ", err)
			}
		}
		said := run(t, project, []string{"check", "--fix"})
		if after, _ := os.ReadFile(project.Path(name)); string(after) != c.content || !strings.Contains(said, c.want) {
			t.Errorf("it holds %q after:\n%s", after, said)
		}
	}
}
