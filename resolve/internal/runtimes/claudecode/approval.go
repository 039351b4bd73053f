package claudecode

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// Claude Code runs many read-only commands without a permission rule, and publishes no list of them.
// So needsRule lists the opposite: commands that were each refused in a run of version 2.1.358.
var (
	needsRule = memo.Regexp(`^(awk|bash|sh|bun|cargo|cp|curl|env|gh|go|java|kubectl|make|mkdir|` +
		`node|npm|npx|pip|pnpm|printenv|python3?|rm|touch|uv|yarn|` +
		`docker compose|git (add|checkout|commit|fetch|pull|push|symbolic-ref|-C))( |$)`)
	asksVersion = memo.Regexp(`^(node|python3?) (--version|-v|-V)$| (--help|-h)$`)
	readsFiles  = []string{"cat", "head", "ls"}
)

// maxCalls is the number of calls in one body that are checked against the rules.
const maxCalls = 100

func (p *policy) readApprovals(permissions *tree.Node) {
	for _, rule := range permissions.Get("allow").Elements() {
		p.bash = append(p.bash, bashRules([]string{rule.Str()})...)
	}
	if mode := permissions.Get("defaultMode"); mode != nil {
		p.skipsApproval = slices.Contains([]string{"bypassPermissions", "acceptEdits", "auto"}, mode.Str())
	}
}

// bashRules returns the patterns, in parentheses, of the Bash rules among some permission rules.
func bashRules(rules []string) (patterns []string) {
	for _, rule := range rules {
		pattern, ok := strings.CutPrefix(rule, "Bash(")
		if rule == "Bash" || rule == "Bash()" {
			patterns = append(patterns, "*")
		} else if ok {
			patterns = append(patterns, strings.TrimSuffix(pattern, ")"))
		}
	}
	return patterns
}

// In a rule, * is the only wildcard, and it also matches slashes.
var (
	unquote = strings.NewReplacer(`"`, "", "'", "", "/", "\x00")
	literal = strings.NewReplacer(`\`, `\\`, "[", `\[`, "?", `\?`)
)

// bashCovers reports whether a pattern matches a command. When in doubt it says yes:
// it ignores all quotes, which Claude Code does only in the first word.
func bashCovers(pattern, command string) bool {
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		pattern = prefix + " *"
	}
	pattern = literal.Replace(unquote.Replace(pattern))
	command = unquote.Replace(command)
	covered, _ := path.Match(pattern, command) // all that could be malformed is escaped
	bare, _ := path.Match(strings.TrimSuffix(pattern, " *"), command)
	return covered || bare
}

// approvalNotes notes the ! commands that will stop a skill or a command from starting.
func (p *policy) approvalNotes(r *driver.Reading, root string) (notes []driver.Note) {
	if p.noCommands || strings.EqualFold(r.Fields.Get("shell").Str(), "powershell") {
		return nil
	}
	src, checked := r.Doc.Text, 0
	rules := slices.Concat(p.bash, bashRules(r.AllowedTools))
	for _, span := range driver.Capped(findCommands(src, r.Doc.BodySpan.Start)) {
		code := text.Span{Start: span.Start + len("!`"), End: span.End - 1}
		if src[span.Start] == '`' {
			code = text.Span{Start: min(span.Start+len("```!"), span.End-len("```")), End: span.End - len("```")}
		}
		script := shell.Parse(code.In(src))
		inFile := func(s text.Span) text.Span { return text.Span{Start: code.Start + s.Start, End: code.Start + s.End} }
		if v, ok := unbracedRoot(script); ok && r.Layer == driver.PluginLayer {
			notes = append(notes, driver.Note{
				Rule: rule.VariableLiteral, Span: inFile(v.Span), Impact: driver.Alters,
				Effect: message.New("leave $%s empty in this command", v.Name),
				Cause:  message.New("only the form with braces is replaced, and the shell has no such variable"),
				Advice: message.New("Write ${%s}.", v.Name),
				Fixes: []change.Set{
					change.Sure(message.New("Add the braces"), r.Path, text.Edit{Span: inFile(v.Span), New: "${" + v.Name + "}"}),
				},
			})
			continue
		}
		if p.skipsApproval || len(rules) > driver.MaxSameKind || r.Misreading.Affects("allowed-tools") {
			continue
		}
		allowsWhole := func(rule string) bool {
			return rule == "*" || rule == strings.TrimSpace(code.In(src)) && strings.Contains(rule, "$(")
		}
		if slices.ContainsFunc(rules, allowsWhole) {
			continue
		}
		for _, call := range script.Calls {
			checked++
			if checked > maxCalls {
				break
			}
			if cause, advice := refusal(call, rules, r, root); !cause.IsZero() {
				note := driver.Note{
					Rule: rule.CommandNotAllowed, Span: inFile(call.Span), Impact: driver.Alters,
					Effect: message.New("stop before the model reads this file"), Cause: cause, Advice: advice,
				}
				fence, ok := r.Doc.Body().FenceAt(span.Start)
				if ok && !fence.Opening.Touches(span.Start) {
					note = asExample(note, fence.Language)
				}
				notes = append(notes, note)
				break
			}
		}
	}
	return notes
}

// asExample changes the advice on a command inside a code block. A Markdown block only shows
// how to write a command, but in any other block the author may want the command's output.
func asExample(note driver.Note, language string) driver.Note {
	note.Mistake = "example"
	if slices.Contains([]string{"markdown", "md", "yaml"}, strings.ToLower(language)) {
		note.Advice = message.New("A command runs even in an example: put a space between the ! and the backtick in each one.")
	} else {
		note.Advice = message.New(
			"A command runs even in a code block. If it is an example, put a space between the ! and the backtick. If not: %s",
			note.Advice,
		)
	}
	return note
}

func unbracedRoot(script shell.Script) (shell.Variable, bool) {
	for _, call := range script.Calls {
		for _, word := range call.Words {
			for _, v := range word.Variables {
				if !v.Braced && (v.Name == "CLAUDE_PLUGIN_ROOT" || v.Name == "CLAUDE_PLUGIN_DATA") && !slices.Contains(script.Assigned, v.Name) {
					return v, true
				}
			}
		}
	}
	return shell.Variable{}, false
}

// refusal says why a call needs approval, and what to do. It returns zero messages if the call needs none.
func refusal(call shell.Call, rules []string, r *driver.Reading, root string) (cause, advice message.Message) {
	var words []string
	for _, word := range call.Words {
		words = append(words, word.Text)
	}
	command := strings.Join(words, " ")
	program := words[0]
	inPlugin := func(word string) bool {
		return strings.HasPrefix(word, rootVariable) || !r.Command && strings.HasPrefix(word, "${CLAUDE_SKILL_DIR}")
	}
	if r.Layer == driver.PluginLayer && slices.Contains(readsFiles, program) && slices.ContainsFunc(words[1:], inPlugin) {
		cause = message.New("%s needs approval for a plugin's files, which are outside the project, even with a rule that allows it", program)
		return cause, message.New("Read them in a script, and allow that script.")
	}
	ownScript := strings.Contains(program, "/") && !strings.HasPrefix(program, "/")
	if !ownScript && (!needsRule().MatchString(command) || asksVersion().MatchString(command)) {
		return message.Message{}, message.Message{}
	}
	// A rule and a command may spell one folder in two ways.
	folders := strings.NewReplacer(rootVariable, root, "${CLAUDE_SKILL_DIR}", files.Parent(r.Path))
	if slices.ContainsFunc(rules, func(rule string) bool { return bashCovers(folders.Replace(rule), folders.Replace(command)) }) {
		return message.Message{}, message.Message{}
	}
	prefix := program
	if len(words) > 1 && !ownScript && !strings.HasPrefix(words[1], "-") {
		prefix += " " + words[1]
	}
	cause = message.New("%s needs approval, and no rule allows it", text.Quote(command))
	return cause, message.New("Add Bash(%s *) to allowed-tools.", text.Printable(text.CodePoints.Cut(prefix, 200)))
}

// skillNotes returns the notes on a skill's hooks and ! commands.
func (p *policy) skillNotes(d *driver.Draft, r *driver.Reading) []driver.Note {
	root := d.Source.Plugin
	if root == "" {
		root = files.Parent(r.Path)
	}
	return slices.Concat(frontmatterHookNotes(d.Setup, r, root), p.approvalNotes(r, root))
}
