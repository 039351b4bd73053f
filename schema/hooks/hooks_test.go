package hooks_test

import (
	"slices"
	"testing"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/hooks"
)

func FuzzHooks(f *testing.F) {
	f.Add(`{"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "exec python3 -u \"$A/\u00e9.py\" || b", "timeout": "5"}]}]}`)
	f.Add("Stop:\r\n- hooks:\r\n  - type: command\r\n    command: >\r\n      a ${B:-c}\r\n      $(d)\r\n  - {type: command, command: sh, args: ['a''b']}\r\n")
	f.Add("pre_tool_use:\n- {matcher: [a], command: '${A}/b', args: ['--c=${D}'], timeout: x}\n- {comand: e}\n")
	runtimes, err := resolve.Named([]string{"claude-code", "sid-code"})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, src string) {
		var spans []text.Span
		for _, parsed := range []tree.Document{tree.ParseJSON(src), tree.ParseYAML(src, text.Span{End: len(src)})} {
			for _, runtime := range runtimes {
				format, _ := runtime.HookFormat()
				spans = append(spans, spansOf(hooks.Read(parsed.Root, format), src)...)
			}
		}
		for _, span := range spans {
			if span.Start < 0 || span.Start > span.End || span.End > len(src) {
				t.Errorf("%v is not in %q", span, src)
			}
		}
	})
}

func spansOf(doc hooks.Document, src string) (spans []text.Span) {
	for _, p := range slices.Concat(doc.Problems, doc.Ignored) {
		spans = append(spans, p.Span)
	}
	for _, group := range doc.Groups {
		for _, hook := range group.Hooks {
			code := hook.Code(src)
			for _, call := range code.Calls {
				script, _, _ := hooks.ScriptOf(call)
				spans = append(spans, call.Span, script.Span)
			}
			for _, v := range code.Inherited {
				spans = append(spans, v.Span)
			}
		}
	}
	return spans
}
