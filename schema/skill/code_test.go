package skill

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"skillsp/internal/text"
)

// contain puts each line of a text into a quote or a list item.
func contain(src, first, rest string) string {
	var out strings.Builder
	for line := range strings.Lines(src) {
		out.WriteString(first + line)
		first = rest
	}
	return out.String()
}

func TestAFenceReadsTheSameInEveryContainer(t *testing.T) {
	lines := []string{
		"python tools/a.py", "tools/b.sh --all", "  tools/c.sh", "python \\", "cp a \\",
		"  ./d.sh", "> out/e.py", ">> f", "", "\tg", "cat <<EOF", "EOF", "- h", "echo `i`",
	}
	containers := [][2]string{{"> ", "> "}, {" > ", "> "}, {"- ", "  "}, {"10. ", "    "}, {"*   ", "    "}}
	references := func(body *Body) (all []string) {
		for _, ref := range body.References {
			all = append(all, ref.Path)
		}
		return all
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		eol, want := []string{"\n", "\r\n"}[random.IntN(2)], ""
		for range random.IntN(6) {
			want += lines[random.IntN(len(lines))] + eol
		}
		plain := "```sh" + eol + want + "```" + eol
		src := plain
		for range random.IntN(4) {
			c := containers[random.IntN(len(containers))]
			if !strings.HasPrefix(src, " ") || c[1] == "> " { // after a list's marker, a space would widen the item
				src = contain(src, c[0], c[1])
			}
		}
		body := wholeBody(src)
		if len(body.Fences) != 1 {
			t.Fatalf("%q has %d fences", src, len(body.Fences))
		}
		code := body.Code(body.Fences[0])
		if code.Text != want {
			t.Fatalf("%q has the code %q", src, code.Text)
		}
		for span, line := range text.Lines(want, text.Span{End: len(want)}) {
			if got := code.Span(span).In(src); got != line {
				t.Fatalf("%q has the line %q at the place of %q", src, got, line)
			}
		}
		if got, want := references(body), references(wholeBody(plain)); !slices.Equal(got, want) {
			t.Fatalf("%q runs %q, not %q", src, got, want)
		}
	}
}

func TestMarginsThatDifferFromLineToLine(t *testing.T) {
	for src, want := range map[string]string{
		">```\n> a\n>b\n>\n>  c\n>```":       "a\nb\n\n c\n",
		"> > ```\n>> a\n >  > > b":           "a\n> b",
		"-\t```\n\ta\n\n    b\n\t\tc\n\t```": "a\n\nb\n\tc\n",
		"  ```\na\n   b\n```":                "a\n b\n",
		text.BOM + "```\n a\n```":            " a\n",
		"> ```\n> a\nb":                      "a",
		"> ```":                              "",
	} {
		if body := wholeBody(src); body.Code(body.Fences[0]).Text != want {
			t.Errorf("%q has the code %q, want %q", src, body.Code(body.Fences[0]).Text, want)
		}
	}
}
