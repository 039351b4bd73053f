package refactor_test

import (
	"encoding/json"
	"math/rand/v2"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"gopkg.in/yaml.v3"
	"mvdan.cc/sh/v3/shell"

	"skillsp/analysis/refactor"
	"skillsp/internal/change"
)

const callers = `-- kit/.claude-plugin/plugin.json --
{"name": "kit"}
-- kit/hooks/hooks.json --
{"hooks": {"Stop": [{"hooks": [
  {"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/skills/mail/scripts/tidy.py --all"},
  {"type": "command", "command": "python \"${CLAUDE_PLUGIN_ROOT}/skills/mail/scripts/tidy.py\" --all"},
  {"type": "command", "command": "python \"$CLAUDE_PLUGIN_ROOT\"/skills/mail/scripts/tidy.py --all"}
]}]}}
-- kit/skills/mail/SKILL.md --
---
description: Sorts mail. Use when asked to.
hooks:
  Stop:
    - hooks:
        - command: ./scripts/tidy.py --all
        - command: python scripts/tidy.py --all
        - command: 'python scripts/tidy.py --all'
        - command: "python 'scripts/tidy.py' --all"
        - {type: command, command: python scripts/tidy.py --all}
        - command: |
            python scripts/tidy.py --all
---
~~~sh
python scripts/tidy.py --all
python "scripts/tidy.py" --all
python 'scripts/tidy.py' --all
${CLAUDE_SKILL_DIR}/scripts/tidy.py --all
sh -c 'python scripts/tidy.py --all'
sh -c "python scripts/tidy.py --all"
~~~
-- kit/skills/mail/scripts/tidy.py --
`

// commands returns the commands of callers, as parsers other than ours read them.
func (p project) commands() (all []string) {
	var fromYAML, fromJSON struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	texts := p.Texts(p.t)
	front, body, _ := strings.Cut(strings.ReplaceAll(texts[p.Path("kit/skills/mail/SKILL.md")], "\r", ""), "\n---\n~~~sh\n")
	p.must(yaml.Unmarshal([]byte(front), &fromYAML))
	p.must(json.Unmarshal([]byte(texts[p.Path("kit/hooks/hooks.json")]), &fromJSON))
	for _, hook := range slices.Concat(fromYAML.Hooks["Stop"][0].Hooks, fromJSON.Hooks["Stop"][0].Hooks) {
		all = append(all, hook.Command)
	}
	return append(all, strings.Split(strings.TrimSuffix(body, "\n~~~\n"), "\n")...)
}

func TestCommandsRunAScriptOfAnyName(t *testing.T) {
	pieces := []string{" ", " ", "'", "$x", "&", ";", "(", ")", " #", "[a]", "{a,b}", "`", "!", "~", "=", "%", "规则", "ż"}
	if runtime.GOOS != "windows" {
		pieces = append(pieces, `"`, "*", "?", "|", ">", ": ")
	}
	random, archive := rand.New(rand.NewPCG(1, 0)), txtar.Parse([]byte(callers))
	for _, p := range []project{lay(t, archive), lay(t, withCRLF(archive))} {
		start, old, undo := len(p.commands()), "tidy.py", []func(){}
		for round := range 60 {
			parts := []string{"tidy"}
			for range 1 + random.IntN(3) {
				parts = append(parts, pieces[random.IntN(len(pieces))], "up")
			}
			name := strings.Join(parts, "") + ".py"
			if name == old {
				continue
			}
			set, _ := refactor.Moved(t.Context(), p.snapshot(), []change.Move{{From: p.Path("kit/skills/mail/scripts/" + old), To: p.Path("kit/skills/mail/scripts/" + name)}})
			undo = append(undo, p.apply(set.Set))
			commands := p.commands()
			for _, command := range commands {
				words, err := shell.Fields(command, func(string) string { return "/a b" })
				if err == nil && words[0] == "sh" {
					words, err = shell.Fields(words[2], func(string) string { return "/a b" })
				}
				if last := len(words) - 1; err != nil || len(commands) != start || words[last] != "--all" || path.Base(words[last-1]) != name {
					t.Fatalf("after %q became %q, %s is %q (%v)", old, name, command, words, err)
				}
			}
			old = name
			if round%3 == 2 { // every third name starts from the plain one
				for _, back := range slices.Backward(undo) {
					back()
				}
				old, undo = "tidy.py", nil
			}
		}
	}
}
