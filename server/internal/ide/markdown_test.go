package ide_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/server/internal/ide"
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
		p := lay(t, txtar.Parse([]byte(strings.ReplaceAll(baited, "§", bait))))
		shown := map[string]bool{}
		for _, runtimes := range [][]string{nil, {"nexent", "sid-code", "copilot", "codex"}} {
			snapshot := workspace.New(workspace.Options{Host: p.Host, Launch: p.Dir, Roots: []string{p.Dir}, Runtimes: runtimes})
			for path, src := range p.tree() {
				for offset := range len(src) + 1 {
					tip, _ := ide.Hover(snapshot, path, offset)
					shown[tip.Markdown] = true
					for _, proposal := range ide.Complete(snapshot, path, offset) {
						shown[proposal.Markdown] = true
					}
				}
			}
		}
		quoting := 0
		for markdown := range shown {
			var page bytes.Buffer
			p.must(goldmark.Convert([]byte(markdown), &page))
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
