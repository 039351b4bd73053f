package audit

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/base/text"
	"skillsp/internal/base/tree"
	"skillsp/internal/skill"
)

// placer turns an offset in a piece of code into one in its file.
type placer func(offset int) int

func from(start int) placer { return func(offset int) int { return start + offset } }

// allTools is what a subagent has that names none.
const allTools = "all tools"

// prompt reads a skill file, a command or a subagent.
func (s *source) prompt(subagent bool) {
	if filepath.Ext(s.path) == ".toml" {
		for at := range s.places(s.src, "!{") {
			if m := bracedCommand.FindStringSubmatch(s.src[at:]); m != nil {
				s.loadCommand(m[1], from(at+len("!{")))
			}
		}
		return
	}
	if tree.IsUTF16(s.src) {
		s.unread(s.path, "it is in UTF-16")
	}
	front := skill.Of(s.whole).Front
	if i := slices.IndexFunc(front.Problems, func(p tree.Problem) bool { return p.Limit || p.Unread || p.Conflict || front.Root == nil }); i >= 0 {
		s.unparsed(front.Problems[i])
	}
	s.fields(front.Root)
	if tools := front.Root.Merged("tools"); !subagent {
		s.tools(tools, Granted)
	} else if tools != nil {
		s.tools(tools, SubagentTool)
	} else if front.Found {
		s.add(SubagentTool, 0, allTools)
	}
	if !subagent {
		s.loadCommands(s.src, from(0))
	}
	s.markdown()
	s.visited[visit{s.view.Real(s.path), asBundled}] = true
}

var bracedCommand = regexp.MustCompile(`^!\{((?:[^{}]|\{[^{}]*\})+)\}`)

// loadCommands tries every !, in code blocks and in other commands too: runtimes pair the backticks differently.
func (s *source) loadCommands(src string, place placer) {
	for at := 0; ; {
		n := strings.IndexByte(src[at:], '!')
		if n < 0 {
			return
		}
		at += n + 1
		before, _ := utf8.DecodeLastRuneInString(src[:at-1])
		start, closing := at+1, "`"
		if strings.HasSuffix(src[:at], "```!") {
			start, closing = at, "```"
		} else if !strings.HasPrefix(src[at:], "`") {
			continue
		}
		code, _, closed := strings.Cut(src[start:], closing)
		inFile := func(offset int) int { return place(start + offset) }
		switch {
		case !s.searches(1):
			return
		case !closed || strings.TrimSpace(code) == "":
		case closing == "```" || at == 1 || unicode.IsSpace(before) || before == '\uFEFF':
			s.loadCommand(code, inFile)
		case !strings.Contains(code, "\n"):
			s.add(OnLoad, inFile(0), oneLine(code)+" (only in runtimes that need no space before the !)")
			s.run(code, inFile)
		}
	}
}

func (s *source) loadCommand(code string, place placer) {
	s.add(OnLoad, place(0), oneLine(code))
	s.run(code, place)
}

func (s *source) markdown() {
	body := skill.Of(s.whole).Body()
	if !body.Unparsed.Empty() {
		s.add(Unread, body.Unparsed.Start, s.name(s.path)+": code blocks past the limit of a body were only searched for URLs")
	}
	s.urls(s.src, TextHost, from(0))
	for _, fence := range body.Fences {
		start := min(text.NextLine(s.src, fence.Opening.End), fence.Span.End)
		code := strings.TrimRight(s.src[start:fence.Span.End], "`~")
		if slices.Contains([]string{"sh", "bash", "zsh", "shell", "console"}, strings.ToLower(fence.Language)) ||
			fence.Language == "" && (strings.Contains(code, "curl ") || strings.Contains(code, "wget ")) {
			s.shell(code, from(start), CommandHost, TextVariable)
		}
		s.lookups(code, TextVariable, from(start))
	}
	for _, ref := range body.References {
		switch ref.Form {
		case skill.InScriptTag, skill.InScriptCall, skill.InCommand:
			s.follow(ref.Path, asScript)
		case skill.AfterVariable:
			s.follow("$ROOT/"+ref.Path, asBundled)
		}
	}
	s.interpreted()
	s.comments(body)
	s.suppressions()
}
