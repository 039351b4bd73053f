package calls

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/markdown"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/internal/usage"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// This file reads the commands in Markdown, which are written for a reader and not for a shell.

// setting is the kind of place in which commands are written.
type setting int

const (
	shellFence setting = iota // commands are meant to run as they stand
	plainBlock                // it may also be a list of files or a sample of output
	inlineCode                // a command is often a fragment
)

// snippet is a piece of code in Markdown.
type snippet struct {
	setting
	code   string
	inFile func(text.Span) text.Span
}

func (o *origin) inMarkdown(file *files.File) (found []Call) {
	mentions := o.mentions(file.Text)
	if len(mentions) == 0 {
		return nil
	}
	doc := resolve.Document(file)
	found = o.inHooks(doc.Front.Root.Get("hooks"), doc.Text)
	done := doc.BodySpan.Start
	for _, at := range mentions {
		if at <= done || at > doc.Body().Parsed.End {
			continue
		}
		var snippets []snippet
		snippets, done = snippetsAt(doc, at)
		for _, s := range snippets {
			found = append(found, o.inSnippet(s)...)
		}
	}
	return found
}

// snippetsAt returns the code of the fence or line at an offset, and the end of that fence or line.
func snippetsAt(doc *skill.Document, at int) (snippets []snippet, end int) {
	if fence, fenced := doc.Body().FenceAt(at); fenced {
		if kind, ok := settingOf(fence.Language); ok {
			code := doc.Body().Code(fence)
			snippets = append(snippets, snippet{kind, code.Text, code.Span})
		}
		return snippets, fence.Span.End
	}
	part := func(kind setting, start, end int) snippet {
		return snippet{kind, doc.Text[start:end], func(s text.Span) text.Span { return text.Span{Start: start + s.Start, End: start + s.End} }}
	}
	line := text.LineAt(doc.Text, at)
	written := line.In(doc.Text)
	if !strings.Contains(written, "`") && (strings.HasPrefix(written, "    ") || strings.HasPrefix(written, "\t")) {
		for strings.HasSuffix(line.In(doc.Text), `\`) && text.NextLine(doc.Text, line.End) < doc.Body().Parsed.End {
			line.End = text.LineAt(doc.Text, text.NextLine(doc.Text, line.End)).End
		}
		return []snippet{part(inlineCode, line.Start, line.End)}, line.End
	}
	for start, end := range markdown.Backticked(doc.Text[:line.End], line.Start) {
		kind := inlineCode
		if strings.HasSuffix(doc.Text[:start], "!") {
			kind = shellFence // a runtime runs it
		}
		snippets = append(snippets, part(kind, start+len("`"), end-len("`")))
	}
	return snippets, line.End
}

func settingOf(language string) (setting, bool) {
	switch strings.ToLower(language) {
	case "sh", "bash", "zsh", "shell", "console", "shell-session", "terminal", "!", "powershell", "pwsh", "cmd", "bat":
		return shellFence, true
	case "", "text", "txt", "plaintext", "python":
		return plainBlock, true
	}
	return 0, false
}

// commands returns the commands in the masked code. A placeholder and a Windows path keep their written text.
func (s snippet) commands(masked string, wanted func(program string) bool) []shell.Call {
	commands := shell.CallsOf(masked, wanted)
	for _, command := range commands {
		for i, word := range command.Words {
			if hasMask(word.Text) || strings.Contains(word.Span.In(s.code), `\`) && isWindowsPath(word.Span.In(s.code)) {
				command.Words[i].Text = unquoted(word.Span.In(s.code))
			}
		}
	}
	return commands
}

func (o *origin) inSnippet(s snippet) (found []Call) {
	masked := mask(s.code)
	folder := "" // after a cd
	for _, command := range s.commands(masked, func(word string) bool { return mayLaunch(word) || hasMask(word) }) {
		if isChangeOfFolder(command) {
			folder = afterCD(folder, command.Words[1:])
			continue
		}
		launch, ok := launchOf(command.Words)
		if !ok {
			continue
		}
		written := inFolder(folder, launch.path())
		if script := o.script(written); script != "" {
			call := s.call(script, launch, masked)
			call.Mention = call.Mention || o.isAmbiguous(written, script)
			found = append(found, call)
		}
	}
	return found
}

// call reads the arguments of a launch.
func (s snippet) call(script string, l launch, masked string) Call {
	call := Call{Script: script, ScriptSpan: s.inFile(l.script.Span), AsModule: l.asModule, Direct: l.direct}
	call.Words = make([]usage.Word, 0, len(l.arguments))
	whole := l.script.Span
	for _, word := range l.arguments {
		read := documentedWord(word, hasMask(word.Span.In(masked)), call.Words)
		read.Span = s.inFile(word.Span)
		if isRemark(word, s.code[whole.End:word.Span.Start]) {
			read.Kind = usage.AnyWords
			call.Words = append(call.Words, read)
			break
		}
		call.Words = append(call.Words, read)
		whole.End = word.Span.End
	}
	call.Span = s.inFile(whole)

	// Without a launcher, a path is often an entry in a list, or the subject of a sentence.
	hasOption := slices.ContainsFunc(call.Words, func(w usage.Word) bool { return w.Kind != usage.AnyWords && isOption(w.Text) })
	isListed := len(call.Words) == 0 && !strings.HasPrefix(l.script.Text, "./") && !strings.HasPrefix(l.script.Text, "$")
	isRun := !l.direct || hasOption || s.setting == shellFence && strings.Contains(l.script.Text, "/") && !isListed
	call.Mention = !isRun && (s.setting != inlineCode || len(call.Words) == 0)
	standsAlone := s.setting == shellFence || s.setting == plainBlock && !l.direct && len(call.Words) > 0
	hasMore := l.getsMore || continues(masked[whole.End:]) || slices.ContainsFunc(call.Words, isAnyWords)
	call.Complete = isRun && standsAlone && !hasMore
	return call
}

// continues reports whether the text after a command goes on with its arguments, although a shell would not read it so.
func continues(after string) bool {
	line, next, _ := strings.Cut(after, "\n")
	for following := range strings.Lines(next) {
		following = strings.TrimSpace(following)
		if following != "" && following[0] != '#' {
			next = following
			break
		}
	}
	return strings.Contains(line, `\`) || strings.HasPrefix(next, "-") || strings.HasPrefix(next, string(filler))
}

// afterCD returns the written path of the folder in which the next commands run.
func afterCD(folder string, arguments []shell.Word) string {
	if len(arguments) != 1 || arguments[0].Text == "-" {
		return "~"
	}
	return inFolder(folder, arguments[0].Text)
}

func inFolder(folder, written string) string {
	first, _, _ := strings.Cut(written, "/")
	if folder == "" || first == "" || first == "~" || isUnknownFolder(first) {
		return written
	}
	return strings.TrimSuffix(folder, "/") + "/" + written
}

// isWindowsPath reports whether the backslashes in a word separate folders, and are not escapes.
func isWindowsPath(written string) bool {
	for _, part := range strings.Split(written, `\`)[1:] {
		if part == "" || strings.ContainsAny(part[:1], " \"'\r\n") {
			return false
		}
	}
	return true
}

func unquoted(written string) string {
	return strings.ReplaceAll(strings.ReplaceAll(written, `"`, ""), "'", "")
}
