package hooks_test

import (
	"testing"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/hooks"
)

func FuzzHooks(f *testing.F) {
	f.Add(`{"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "exec python3 -u \"$A/\u00e9.py\" || b", "timeout": "5"}]}]}`)
	f.Add("Stop:\r\n- hooks:\r\n  - type: command\r\n    command: >\r\n      a ${B:-c}\r\n      $(d)\r\n  - {type: command, command: sh, args: ['a''b']}\r\n")
	claudeCode, err := resolve.Named([]string{"claude-code"})
	if err != nil {
		f.Fatal(err)
	}
	events, _ := claudeCode[0].Fields().Lookup("hooks")
	f.Fuzz(func(t *testing.T, src string) {
		var spans []text.Span
		for _, parsed := range []tree.Document{tree.ParseJSON(src), tree.ParseYAML(src, text.Span{End: len(src)})} {
			doc := hooks.Read(parsed.Root, events.Nested)
			for _, p := range doc.Problems {
				spans = append(spans, p.Span)
			}
			for _, group := range doc.Groups {
				for _, hook := range group.Hooks {
					for _, call := range hook.Code(src).Calls {
						script, _, _ := hooks.ScriptOf(call)
						spans = append(spans, call.Span, script.Span)
					}
				}
			}
		}
		for _, span := range spans {
			if span.Start < 0 || span.Start > span.End || span.End > len(src) {
				t.Errorf("%v is not in %q", span, src)
			}
		}
	})
}
