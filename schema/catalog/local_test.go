package catalog_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/cli"
	"skillsp/dev/fixture"
)

func TestALargeIndexIsCheckedOrSaidNotToBe(t *testing.T) {
	index := func(kib int, last string) string {
		return fmt.Sprintf("{\"note\": %q,\n\"skills\": [{\"name\": \"mail\", \"files\": [\"mail.md\"%s]}]}",
			strings.Repeat("x", kib<<10), last)
	}
	for _, c := range []struct{ name, title, text, want string }{
		{"sound", "site/index.json", index(300, ""), "1 skill: no findings"},
		{"saved oddly", "site/index.json bom crlf", index(300, `, "gone.md"`),
			"index.json:2:50: error: OpenCode will fail to download this file"},
		{"broken", "site/index.json", index(300, ","), "index.json:2:49: error: OpenCode will load nothing"},
		{"too large", "site/index.json", index(2048, ""), "does not check this catalog: it is larger than 2 MiB"},
		{"too many values", "site/index.json", index(0, strings.Repeat(`, "a"`, 100_000)),
			"does not check this catalog: the JSON contains more than 100,000"},
		{"no catalog", "docs/index.json", index(2048, ""), "no findings"},
	} {
		t.Run(c.name, func(t *testing.T) {
			project := fixture.NewProject(t, &txtar.Archive{Files: []txtar.File{
				{Name: c.title, Data: []byte(c.text)},
				{Name: "site/mail/mail.md", Data: []byte("---\ndescription: Sorts mail. Use when asked to tidy.\n---\n")},
			}})
			var out bytes.Buffer
			cli.Run([]string{"check"}, cli.Process{Dir: project.Dir, Host: project.Host, Stdout: &out, Stderr: &out})
			if !strings.Contains(out.String(), c.want) {
				t.Errorf("want %q in:\n%s", c.want, &out)
			}
		})
	}
}
