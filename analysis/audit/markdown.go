package audit

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// placer turns an offset in a piece of code into one in its file.
type placer func(offset int) int

func from(start int) placer { return func(offset int) int { return start + offset } }

// prompt reads a skill file, a command or a subagent.
func (s *source) prompt(subagent bool) {
	if strings.EqualFold(filepath.Ext(s.path), ".toml") {
		if subagent {
			s.keys(s.document(), s.settingsKeys())
		} else {
			s.tomlCommand()
		}
		return
	}
	if tree.IsUTF16(s.src) {
		s.unread(s.path, message.New("it is in UTF-16"))
	}
	front := resolve.Document(s.whole).Front
	hidesFields := func(p tree.Problem) bool { return p.Limit || p.Unread || p.Conflict || front.Root == nil }
	if i := slices.IndexFunc(front.Problems, hidesFields); i >= 0 {
		s.unparsed(front.Problems[i])
	}
	s.inFrontmatter = true
	if subagent {
		s.subagentFields(front.Root)
		if front.Found || !s.origin.guessed {
			s.subagentTools(front.Root)
		}
	} else {
		s.keys(front.Root, loads().SkillKeys)
		s.loadCommands(s.src, from(0))
	}
	s.markdown()
	s.visited[visit{s.view.Real(s.path), asBundled}] = true
}

// subagentFields reads the frontmatter of a subagent.
func (s *source) subagentFields(front *tree.Node) {
	first := len(s.found)
	s.keys(front, loads().SubagentKeys)
	for i := first; i < len(s.found) && s.origin.inPlugin; i++ {
		if a := &s.found[i]; a.Path == s.path && (a.Group == Hook || a.Group == Server) {
			a.Text = message.New("%s (Claude Code ignores this in a plugin)", a.Text)
		}
	}
}

// tomlCommand reads a command whose prompt has shell code in !{…}.
func (s *source) tomlCommand() {
	root := s.document()
	if root == nil {
		s.bracedCommands(s.src, from(0))
	}
	for _, pair := range root.Entries() {
		if pair.Key.Text == "prompt" {
			s.bracedCommands(pair.Value.Text, s.placeWithin(pair.Value))
		} else {
			s.unknownKey(pair.Key.Text, pair)
		}
	}
}

// placeWithin finds the line of an offset in a TOML string.
// With escaped line ends the result may be too late, but it is never after the end of the string.
func (s *source) placeWithin(n *tree.Node) placer {
	if at := strings.Index(n.Span.In(s.src), n.Text); at >= 0 {
		return from(n.Span.Start + at)
	}
	return func(offset int) int {
		at := n.Span.Start
		if opening := strings.TrimLeft(n.Span.In(s.src), `"'`); strings.HasPrefix(opening, "\n") || strings.HasPrefix(opening, "\r\n") {
			at = text.NextLine(s.src, at)
		}
		for range strings.Count(n.Text[:offset], "\n") {
			at = text.NextLine(s.src, at)
		}
		return min(at, n.Span.End)
	}
}

// bracedCommands counts braces, as Gemini CLI does, so a command may contain {{args}}.
func (s *source) bracedCommands(src string, place placer) {
	for rest := 0; s.searches(1); {
		n := strings.Index(src[rest:], "!{")
		if n < 0 {
			return
		}
		start, depth := rest+n+len("!{"), 1
		for rest = start; rest < len(src) && depth > 0; rest++ {
			switch src[rest] {
			case '{':
				depth++
			case '}':
				depth--
			}
		}
		if depth > 0 {
			s.add(Unread, place(start), message.New("%s: a !{ is not closed", s.pathOf(s.path)))
		} else if code := src[start : rest-1]; strings.TrimSpace(code) != "" {
			at := place(start)
			s.loadCommand(code, func(int) int { return at })
		}
	}
}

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
			s.add(OnLoad, inFile(0), message.New("%s (only in runtimes that need no space before the !)", oneLine(code)))
			s.run(code, inFile)
		}
	}
}

func (s *source) loadCommand(code string, place placer) {
	s.addName(OnLoad, place(0), oneLine(code))
	s.run(code, place)
}

func (s *source) markdown() {
	body := resolve.Document(s.whole).Body()
	if !body.Unparsed.Empty() {
		s.add(Unread, body.Unparsed.Start, message.New("%s: code blocks past the limit of a body were only searched for URLs", s.pathOf(s.path)))
	}
	s.urls(s.src, TextHost, from(0))
	for _, fence := range body.Fences {
		block := body.Code(fence)
		code := block.Text
		if slices.Contains([]string{"sh", "bash", "zsh", "shell", "console"}, strings.ToLower(fence.Language)) ||
			fence.Language == "" && (strings.Contains(code, "curl ") || strings.Contains(code, "wget ")) {
			s.shell(code, block.Offset, CommandHost, TextVariable)
		}
		s.lookups(code, TextVariable, block.Offset)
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
