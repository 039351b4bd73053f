package paths

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/script"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

var (
	shellPrompt = memo.Regexp(`(?m)^([ \t]*)\$ `)
	blankToFill = memo.Regexp(`<[\pL][^<>\n]{0,60}>`)
	shebang     = memo.Regexp(`^#! ?(?:/usr)?/bin/(?:env +)?(\w+)\r?\n`)
	shellFences = []string{"sh", "bash", "zsh", "shell", "console", "!"}
)

// CheckScriptsRunnable reports the bundled scripts that the shell cannot start, because of their file mode or their
// line ends.
func CheckScriptsRunnable(s *resolve.Skill) []finding.Finding {
	p := proseOf(s)
	bundle := slices.DeleteFunc(Bundled(s), skill.IsMarkdown)
	if len(p.judges) == 0 || len(bundle) == 0 && !pluginVariables.In(s.Doc.Text) {
		return nil
	}
	var scripts []string
	for _, rel := range bundle {
		dir, _, inFolder := strings.Cut(rel, "/")
		if !inFolder && path.Ext(rel) != "" || dir == "scripts" || dir == "bin" {
			scripts = append(scripts, filepath.Join(s.Dir, filepath.FromSlash(rel)))
		}
	}
	direct := directCalls(s.Doc, func(word string) string { return calledFile(s, word) })
	findings := p.breakingLineEnds(direct, scripts)
	// Nexent's helper names the interpreter.
	if len(s.JudgesThat((*resolve.Runtime).FollowsTags)) < len(p.judges) {
		findings = append(findings, p.notExecutable(direct)...)
	}
	return findings
}

// pluginScriptsStart reports the scripts that the text calls from its plugin's folder, and that the shell refuses.
func (p prose) pluginScriptsStart() []finding.Finding {
	direct := directCalls(p.doc, func(word string) string {
		if first, rel, ok := strings.Cut(word, "/"); ok && slices.Contains(pluginVariables, first) {
			return programIn(p.view, p.plugin, rel)
		}
		return ""
	})
	return append(p.breakingLineEnds(direct, nil), p.notExecutable(direct)...)
}

func (p prose) notExecutable(direct map[string]text.Span) (findings []finding.Finding) {
	if len(direct) == 0 || strings.Contains(p.doc.Text, "chmod ") { // it may set the bit itself
		return nil
	}
	for file, word := range direct {
		if !script.LacksExecutableBit(p.view, file) {
			continue
		}
		f := finding.Finding{
			Path: p.path, Span: word, Severity: rule.Warning, Rule: rule.ScriptNotExecutable, Runtimes: p.judges,
			Message: message.New(
				`%s is called directly but is not executable, so the shell reports "Permission denied". Put its interpreter first, or make it executable with chmod +x (on Windows, git add --chmod=+x).`,
				Shorten(filepath.Base(file))),
		}
		if line := shebang().FindStringSubmatch(p.view.Read(file).Text); line != nil {
			f.Fixes = []change.Set{change.Guess(message.New("Call it with %s", line[1]), p.path, text.Edit{Span: text.At(word.Start), New: line[1] + " "})}
		}
		findings = append(findings, f)
	}
	return findings
}

// breakingLineEnds reports the scripts that CRLF breaks, among those that are called directly and the others that
// are given.
func (p prose) breakingLineEnds(direct map[string]text.Span, others []string) (findings []finding.Finding) {
	scripts := slices.AppendSeq(others, maps.Keys(direct))
	slices.Sort(scripts)
	for _, file := range slices.Compact(scripts) {
		_, called := direct[file]
		if line, breaks := script.BreakingCRLF(p.view, file, called); breaks {
			findings = append(findings, p.carriageReturns(file, line))
		}
	}
	return findings
}

func (p prose) carriageReturns(file string, line text.Span) finding.Finding {
	src := p.view.Read(file).Text
	toLF := text.Edit{Span: text.Span{End: len(src)}, New: strings.ReplaceAll(src, "\r\n", "\n")}
	fix := change.Guess(message.New("Change the line endings to LF"), file, toLF)
	// Among other line ends, a CRLF may be data.
	fix.Safe = strings.Count(src, "\r\n") == strings.Count(src, "\n")
	return finding.Finding{
		Path: file, Span: line, Severity: rule.Warning, Rule: rule.ScriptCRLF, Runtimes: p.judges, Fixes: []change.Set{fix},
		Message: message.New("This script has CRLF line endings, and on Linux and macOS the carriage return becomes part of a line's last word. Save it with LF."),
	}
}

// directCalls returns the first place at which the body calls each file without an
// interpreter. fileOf gives the file that a command's first word names, or "".
func directCalls(doc *skill.Document, fileOf func(word string) string) map[string]text.Span {
	src := doc.Text
	body := doc.Body()
	first := map[string]text.Span{}
	// A path alone is a call only where the text around it says so.
	read := func(code string, inFile func(text.Span) text.Span, isCall func(shell.Call) bool) {
		if !hasSlash(code) {
			return
		}
		for _, call := range shell.CallsOf(bareCode(code), hasSlash) {
			word := call.Words[0]
			if !call.Guarded && isCall(call) {
				span := inFile(word.Span)
				file := fileOf(word.Text)
				if old, seen := first[file]; file != "" && (!seen || span.Start < old.Start) {
					first[file] = span
				}
			}
		}
	}
	hasOption := func(call shell.Call) bool {
		return slices.ContainsFunc(call.Words[1:], func(w shell.Word) bool { return strings.HasPrefix(w.Text, "-") && strings.Trim(w.Text, "-") != "" })
	}
	for _, fence := range body.Fences {
		isShell := slices.Contains(shellFences, strings.ToLower(fence.Language))
		if !isShell && fence.Language != "" {
			continue
		}
		code := body.Code(fence)
		read(code.Text, code.Span, func(call shell.Call) bool {
			return hasOption(call) || isShell && isProgramName(call.Words[0].Text)
		})
	}
	for start, end := range markdown.Backticked(src, doc.BodySpan.Start) {
		if !hasSlash(src[start:end]) {
			continue
		}
		if _, fenced := body.FenceAt(start); !fenced {
			before := src[max(start-len("execute: "), 0):start]
			told := strings.HasSuffix(before, "!") || strings.HasPrefix(src[start:], "`./") && runVerb().MatchString(before)
			if !told && !strings.ContainsFunc(src[start:end], unicode.IsSpace) {
				continue // one word has no argument
			}
			inFile := func(s text.Span) text.Span { return text.Span{Start: start + 1 + s.Start, End: start + 1 + s.End} }
			read(src[start+1:end-1], inFile, func(call shell.Call) bool {
				name := call.Words[0].Text
				// In a sentence, `scripts/a.py` is shorthand: a model picks the interpreter itself.
				literal := told || strings.ContainsAny(name[:1], ".${") || path.Ext(name) == ".sh"
				return literal && (hasOption(call) || (told || len(call.Words) > 1) && isProgramName(name))
			})
		}
	}
	return first
}

func hasSlash(s string) bool { return strings.Contains(s, "/") }

// bareCode blanks out each prompt and <placeholder>, which are not shell code. The replacements have the same
// length, so offsets stay valid.
func bareCode(code string) string {
	if strings.Contains(code, "<") {
		code = blankToFill().ReplaceAllStringFunc(code, func(blank string) string { return strings.Repeat("_", len(blank)) })
	}
	if strings.Contains(code, "$ ") {
		code = shellPrompt().ReplaceAllString(code, "$1  ")
	}
	return code
}

func isProgramName(name string) bool {
	return slices.Contains([]string{"", ".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".ts", ".rb", ".pl"}, path.Ext(name))
}

// calledFile returns the file of the skill or its plugin that a command's first word names, or "".
func calledFile(s *resolve.Skill, word string) string {
	base := s.Dir
	first, rest, _ := strings.Cut(word, "/")
	switch {
	case slices.Contains(pluginVariables, first):
		base = s.Plugin()
		word = rest
	case slices.Contains(s.Doc.Vocabulary.ShellSpellings(schema.SkillFolder), first):
		word = rest
	case isRooted(word):
		return ""
	case copiedFolder(s.Judged) == "" && files.Within(s.Dir, filepath.Join(s.Site.Project, word)):
		base = s.Site.Project
	}
	if s.Flat {
		return ""
	}
	return programIn(s.View, base, word)
}

// programIn returns the file below base that a path names, if a Unix shell is meant to start it; else "".
func programIn(view *files.View, base, word string) string {
	if base == "" || slices.Contains([]string{".ps1", ".bat", ".cmd", ".exe", ".md"}, path.Ext(word)) {
		return ""
	}
	if found := Descend(view, base, word); found.Kind == files.Regular && files.Within(base, found.Path) {
		return found.Path
	}
	return ""
}
