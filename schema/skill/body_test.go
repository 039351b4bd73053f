package skill

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"skillsp/internal/text"
)

func wholeBody(src string) *Body { return parseBody(src, text.Span{End: len(src)}, vocabulary) }

var referenceCases = []struct {
	src  string
	form Form
	want []string // as written
}{
	{"## More\n<reference path=\"a.md\" />\n<reference\n  path='b c.md'/>", InReferenceTag, []string{"a.md", "b c.md"}},
	{"<use_script path=\"scripts/so\nText", InScriptTag, []string{"scripts/so"}},
	{"`<reference path=\"<a>\" />` <!-- [a](b.md) -->", InLink, nil},
	{"<code>\n# x[0](a)\nrun_skill_script(\n  script_path=\"s/a.py\", skill_name='m')\n</code>", InScriptCall, []string{"s/a.py"}},
	{"```\nread_skill_md(\"m\", [\"a\", \"b.md\"])\nread_skill_md(\"m\", [x + \"c\"])\n```", InReadCall, []string{"a", "b.md"}},
	{"> ```\n> run_skill_script(\n>   \"m\",\n>   \"s/a.py\")\n> ```", InScriptCall, []string{"s/a.py"}},
	{"[a](a%20b.md#c) ![b](<c d.png> \"t\") [c][d] [e](https://x.example/a.md)\n\n[d]: e.md",
		InLink, []string{"a%20b.md", "c d.png", "e.md"}},
	{"x \\[a](a.md) \\\\[b](b.md)\n\nx\ny ![c](\nc.png 't\nu') z", InLink, []string{"b.md", "c.png"}},
	{"x \\`a.md` y\n\nx\ny `b.md`\nz ``c.md`` z\n\nx `d.md` y\n===", InBackticks, []string{"b.md", "c.md", "d.md"}},
	{"Run `python \"${SKILL_DIR}/s/a.py\"` or $CLAUDE_SKILL_DIR/b.sh.", AfterVariable, []string{"s/a.py", "b.sh"}},
	{"`a.md`, `s/b.py --in c.txt`, `r/d e.md`, `s/<x>.py`", InBackticks, []string{"a.md", "s/b.py", "c.txt", "r/d e.md"}},
	{"- x\n  ```sh\n  python3 -u s/a.py b.py\n  ./c.sh\n  ```", InCommand, []string{"s/a.py", "./c.sh"}},
	{"See **r/a.md**. 请阅读r/规则.md和r/b.md。https://x.example/a.md", InProse, []string{"r/a.md", "r/规则.md", "r/b.md"}},
}

func TestReferences(t *testing.T) {
	for _, c := range referenceCases {
		var got []string
		for _, ref := range wholeBody(c.src).References {
			got = append(got, ref.Span.In(c.src))
			if ref.Form != c.form {
				t.Errorf("%q: %s has form %d, want %d", c.src, ref.Path, ref.Form, c.form)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.src, got, c.want)
		}
	}
}

func TestAnchors(t *testing.T) {
	var got []string
	for _, h := range wholeBody(text.BOM + "# A &amp; b\n## A & b\n# _Use_ [`__x__`](a.md) <b>żółć</b>\n\n示例\n---\n").Headings() {
		got = append(got, h.Anchor)
	}
	if want := []string{"a--b", "a--b-1", "use-__x__-żółć", "示例"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTangledParagraphEndsTheParse(t *testing.T) {
	const start = "[a](a.md)\n\n"
	body := wholeBody(start + strings.Repeat("[a](", 50_000) + "\n\n[b](b.md)")
	if body.Unparsed.Start != len(start) || len(body.References) != 1 {
		t.Errorf("unparsed %v with %d references", body.Unparsed, len(body.References))
	}
}

// outline lists what a body contains. It panics on a span outside the text.
func outline(src string) (lines []string) {
	body := wholeBody(src)
	for _, r := range body.References {
		lines = append(lines, fmt.Sprint(r.Form, r.Span.In(src), r.AnchorSpan.In(src)))
	}
	for _, tag := range body.Tags {
		lines = append(lines, tag.NameSpan.In(src)+tag.Span.In(src)[:1])
	}
	for _, h := range body.Headings() {
		lines = append(lines, h.Anchor+h.Span.In(src)[:1])
	}
	for _, f := range body.Fences {
		lines = append(lines, fmt.Sprint(f.Opening.In(src), f.Span.In(src)[:1], f.Closed))
	}
	return lines
}

func TestHalfTypedBodiesReadTheSameWithCRLF(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var pieces []string
		for range 3 {
			piece := referenceCases[random.IntN(len(referenceCases))].src
			pieces = append(pieces, piece[:random.IntN(len(piece)+1)], strings.Repeat("\n", random.IntN(3)))
		}
		src := strings.Join(pieces, "")
		if lf, crlf := outline(src), outline(strings.ReplaceAll(src, "\n", "\r\n")); !slices.Equal(lf, crlf) {
			t.Fatalf("%q:\n  LF %q\nCRLF %q", src, lf, crlf)
		}
	}
}

func FuzzBodySpans(f *testing.F) {
	for _, c := range referenceCases {
		f.Add(c.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		outline(src)
		doc := Parse(src, vocabulary)
		for _, mention := range doc.IDMentions() {
			if mention.Span.In(src) != mention.ID {
				t.Errorf("%+v is not in %q", mention, src)
			}
		}
		for i := range doc.Body().Headings() {
			extent := doc.Extent(i)
			if extent.End < extent.Start || extent.End > len(src) {
				t.Errorf("%v is not in %q", extent, src)
			}
		}
	})
}

func BenchmarkBody(b *testing.B) {
	const section = "## Sorting the inbox\n\n" +
		"Sort each message by its sender, then by its subject. Keep what the user has starred, and ask before you delete anything.\n\n" +
		"- Read `references/rules.md` first.\n- See [the guide](guide.md#tone) for the tone of replies.\n\n" +
		"```sh\npython scripts/sort.py --folder inbox\necho done\n```\n\n"
	src := strings.Repeat(section, 26)
	b.SetBytes(int64(len(src)))
	for b.Loop() {
		wholeBody(src)
	}
}
