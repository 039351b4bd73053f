package views_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/server/internal/views"
)

const everyKind = `-- .claude-plugin/marketplace.json --
{"name": "shop", "owner": {"name": "Shop"}, "plugins": [{"name": "kit", "source": "./kit"}]}
-- kit/.claude-plugin/plugin.json --
{"name": "kit", "skills": ["./more"]}
-- kit/hooks/hooks.json --
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/skills/mail/run.sh"}]}]}}
-- kit/agents/post.md --
---
name: post
description: Helps.
skills: [mail, kit:post]
---
-- kit/commands/post.md --
---
description: Posts letters.
---
Use /kit:mail.
-- kit/skills/mail/SKILL.md --
---
name: mail
description: Sorts mail and letters.
---
Run ./run.sh.
-- kit/skills/mail/run.sh --
curl https://mail.acme.dev
-- kit/skills/mail/evals/a.json --
[{"query": "sort mail", "should_trigger": true}, {"query": "post letters", "should_trigger": false}]
-- kit/more/post/SKILL.md --
---
name: post
description: Buys stamps to post letters.
---
-- .openclaw/keep --
-- skills/mail/SKILL.md --
---
name: mail
description: Reads mail.
---
-- ~/.openclaw/openclaw.json --
{skills: {entries: {post: {enabled: false}}}}
`

func TestAnswersAfterEditsOfAnyKindOfFileEqualFreshOnes(t *testing.T) {
	archive, word := txtar.Parse([]byte(everyKind)), regexp.MustCompile(`mail|post|kit|more|skills|true|false`)
	p, random := lay(t, archive), rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	answers := func(snapshot *workspace.Snapshot) string {
		all := []any{views.Overview(snapshot), views.RankingText("", "", views.Rankings(snapshot, "", "post mail"))}
		for _, f := range snapshot.Check([]string{p.Dir}).Findings {
			all = append(all, fmt.Sprint(f.Path, f.Span, f.Message))
		}
		for _, file := range archive.Files {
			all = append(all, views.Lenses(snapshot, p.Path(file.Name)))
		}
		out, err := json.Marshal(all)
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	snapshot, buffers := p.snapshot(), map[string]string{}
	for range 50 {
		file := archive.Files[random.IntN(len(archive.Files))]
		path, src := p.Path(file.Name), string(file.Data)
		if words := word.FindAllStringIndex(src, -1); words != nil && random.IntN(3) > 0 {
			at := words[random.IntN(len(words))]
			src = text.Apply(src, []text.Edit{{Span: text.Span{Start: at[0], End: at[1]}, New: pick("mail", "post", "kit", "skills", "false", `"`)}})
		}
		buffers[path], snapshot = src, snapshot.WithBuffers(map[string]string{path: src})
		if got, want := answers(snapshot), answers(p.snapshot().WithBuffers(buffers)); got != want {
			t.Fatalf("%q gives\n%s\nnot\n%s", buffers, got, want)
		}
	}
}
