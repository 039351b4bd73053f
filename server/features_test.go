package server_test

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"golang.org/x/tools/txtar"

	"skillsp/analysis/refactor"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/internal/text"
	"skillsp/server/internal/complete"
	"skillsp/server/internal/navigate"
	"skillsp/server/internal/views"
)

// Each § stands for a text that tries to be more than text.
const baited = `Not on Windows: the baits are no file names there.
-- .claude/skills/ship/SKILL.md --
---
name: '§'
description: '§'
when_to_use: '§'
argument-hint: '§'
arguments: ['§']
allowed-tools: ['§']
paths: ['§', '**']
'§': x
---
# §
[a](<§.md>) [b](guide.md#) <reference path="" /> /post $ARGUMENTS $§ ` + "`limit`" + `
-- .claude/skills/ship/§.md --
§
-- .claude/skills/ship/guide.md --
# §
-- .claude/skills/ship/config/schema.yaml --
limit: {type: '§', description_en: '§', description_zh: '§', default: '§', depends_on: '§'}
'§': {type: string}
-- .claude/skills/ship/config/config.yaml --
limit: '§'
'§': x
l
-- .claude/skills/post/SKILL.md --
---
description: '§'
---
-- .claude/skills/§/SKILL.md --
---
name: '§'
description: [§
---
-- .claude/settings.json --
{"permissions": {"allow": ["Skill(post)", "Skill()"]}, "skillOverrides": {"": "on"}}
`

func TestTextFromASkillStaysTextInHoversAndProposals(t *testing.T) {
	inCode := regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`)
	for _, bait := range []string{"[bait](command:x)", "` ![bait](x) ``` | *bait*", "\x1b[31m<b title=bait>"} {
		p := fixture.NewProject(t, txtar.Parse([]byte(strings.ReplaceAll(baited, "§", bait))))
		shown := map[string]bool{}
		for _, runtimes := range [][]string{nil, {"nexent", "sid-code", "copilot", "codex"}} {
			snapshot := workspace.New(workspace.Options{Host: p.Host, Launch: p.Dir, Roots: []string{p.Dir}, Runtimes: runtimes})
			for path, src := range p.Texts(t) {
				for offset := range len(src) + 1 {
					tip, _ := views.Hover(snapshot, path, offset)
					shown[tip.Markdown] = true
					for _, proposal := range complete.At(snapshot, path, offset) {
						shown[proposal.Markdown] = true
					}
				}
			}
		}
		quoting := 0
		for markdown := range shown {
			var page bytes.Buffer
			if err := goldmark.Convert([]byte(markdown), &page); err != nil {
				t.Fatal(err)
			}
			prose := inCode.ReplaceAllString(page.String(), "")
			if strings.Contains(prose, "bait") || strings.Contains(prose, "raw HTML") || strings.Contains(markdown, "\x1b") {
				t.Errorf("%q is more than text in:\n%s", bait, markdown)
			}
			if strings.Contains(markdown, "bait") {
				quoting++
			}
		}
		if quoting < 5 {
			t.Errorf("only %d texts quote %q", quoting, bait)
		}
	}
}

// Each feature is asked at the end of each start of a file, as if it were being typed.
func TestHalfTypedFilesGetSpansThatExist(t *testing.T) {
	if testing.Short() {
		t.Skip("it tries thousands of inputs")
	}
	check := func(t *testing.T, _ string, archive *txtar.Archive) {
		p, random := fixture.NewProject(t, archive), rand.New(rand.NewPCG(1, 0))
		whole := workspace.New(workspace.Options{Host: p.Host, Launch: p.Dir, Roots: []string{p.Dir}})
		tree := p.Texts(t)
		for _, path := range slices.Sorted(maps.Keys(tree)) {
			for range 6 {
				src := text.Bytes.Cut(tree[path], random.IntN(len(tree[path])+1))
				snapshot := whole.WithBuffers(map[string]string{path: src})
				spans := navigate.Folds(snapshot, path)
				for _, offset := range []int{len(src), random.IntN(len(src) + 1)} {
					for _, proposal := range complete.At(snapshot, path, offset) {
						spans = append(spans, proposal.Span)
						if !proposal.Span.Touches(offset) && offset > len(text.BOM) && src[offset-1] != '\r' {
							t.Errorf("%+v is not at %d of %q", proposal, offset, src)
						}
					}
					tip, _ := views.Hover(snapshot, path, offset)
					renamed, _, _ := refactor.Renamable(snapshot, path, offset)
					spans = append(spans, tip.Span, renamed)
					navigate.References(t.Context(), snapshot, path, offset, true)
					refactor.Refactorings(t.Context(), snapshot, path, offset)
				}
				for _, symbol := range navigate.Outline(snapshot, path) {
					spans = append(spans, symbol.Extent)
				}
				for _, span := range spans {
					if span.Start < 0 || span.Start > span.End || span.End > len(src) {
						t.Errorf("%v is not in %q", span, src)
					}
				}
			}
		}
	}
	fixture.EachCase(t, "..", check)
	fixture.Each(t, "../testdata/lsp/*.txtar", check)
}
