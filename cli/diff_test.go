package cli_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

func TestDiffCommentFitsAndHasOnlyText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"`", "``", "@team ", "#12 ", "<b>", "|", "\n", "\n\n# ", "[a](https://a.dev) ", "![a](b)", "\\", "\u202E", "\U000E0041", " ", "**"}
	noise := func(n int) string {
		var out strings.Builder
		for range n {
			out.WriteString(pieces[random.IntN(len(pieces))])
		}
		return strconv.Quote("x" + out.String())
	}
	project := fixture.NewProject(t, new(txtar.Archive))
	write := func(from, to int) {
		for i := from; i < to; i++ {
			project.Write(t, txtar.File{
				Name: fmt.Sprintf(".claude/skills/@s%d`/SKILL.md", i),
				Data: fmt.Appendf(nil, "---\ndescription: %s\nallowed-tools: [%s, %s]\n---\nDo it.\n", noise(40), noise(40), noise(40)),
			})
		}
	}
	write(0, 100)
	project.Commit(t)
	write(50, 300)
	comment := run(t, project, words("diff HEAD --format markdown"))
	if len(comment) > 65_536 || !strings.Contains(comment, "prints the rest") {
		t.Errorf("the comment has %d bytes:\n%s", len(comment), comment)
	}
	var html bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(comment), &html); err != nil {
		t.Fatal(err)
	}
	prose := regexp.MustCompile(`(?s)<code>.*?</code>`).ReplaceAllString(html.String(), "")
	if active := regexp.MustCompile("[@#`|]|<(a|img|h1|!--|b>|i>)|&lt;").FindString(prose); active != "" {
		t.Errorf("%q is outside a code span in:\n%s", active, prose)
	}
}
