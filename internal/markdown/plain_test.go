package markdown

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"skillsp/internal/text"
)

func TestPassingOverPlainLinesChangesNothing(t *testing.T) {
	pieces := []string{
		"\n", "\n", "\n", "\n\n", "\n\n", "\r\n", "a", "a b", "邮", "- ", "- a", "* a", "1. a", "2) ", "-", "+", "> ", " ", "  ", "    ", "\t", "\f",
		"---", "===", "***", "|", "# h", "```", "~~~", "`c`", "[l](x)", "[d]: x", "]", "<!--", "-->", "<code>", "</code>",
		"`", "``", "`a.md`", "`a/b`", ".", "\n```\n", "\n```", "````", "\n   ```", "\\", "[", "[d]", "](", ")", "!", "` a/b `", "<a>", "\r", "\v", "\x00",
	}
	thorough, random := newGrammar(false), rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		var body strings.Builder
		for range 1 + random.IntN(16) {
			body.WriteString(pieces[random.IntN(len(pieces))])
		}
		var got, want textReader
		src := body.String()
		outlined := random.IntN(2) == 0
		got.read(grammar, src, text.Span{End: len(src)}, outlined)
		want.read(thorough, src, text.Span{End: len(src)}, outlined)
		namesNothing := func(r Region) bool {
			return r.Kind == CodeSpan && marksIn(r.In(src))&pathSign == 0
		}
		sameRegions := slices.Equal(slices.DeleteFunc(got.regions, namesNothing), slices.DeleteFunc(want.regions, namesNothing))
		sameBlocks := slices.Equal(got.headings, want.headings) && slices.Equal(got.fences, want.fences)
		if !sameRegions || !sameBlocks || !slices.Equal(got.labels, want.labels) {
			t.Fatalf("%q gives %v and %v, not %v and %v", src, got.regions, got.headings, want.regions, want.headings)
		}
	}
}
