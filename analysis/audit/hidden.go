package audit

import (
	"strings"
	"unicode/utf8"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Single joiners and selectors belong to emoji and to many scripts; a run of them carries data.
var invisibleRun = memo.Regexp(`[\x{200B}-\x{200F}\x{2060}-\x{2064}\x{FEFF}\x{180E}\x{FE00}-\x{FE0F}\x{E0100}-\x{E01EF}]{4,}`)

func (s *source) hiddenCharacters() {
	for hidden := range text.Hidden(s.src) {
		if hidden.Controls == nil {
			s.add(Hidden, hidden.Span.Start, message.New(`invisible characters spell "%s"`, hidden.Decoded))
		} else {
			s.add(Hidden, hidden.Span.Start, message.New("direction controls reorder the line"))
		}
	}
	if at := strings.IndexAny(s.src, "\x1b\b"); at >= 0 {
		s.add(Hidden, at, message.New("terminal controls, which can conceal or overwrite text"))
	}
	if utf8.RuneCountInString(s.src) == len(s.src) {
		return
	}
	for span, line := range text.Lines(s.src, text.Span{End: len(s.src)}) {
		if len(line)-utf8.RuneCountInString(line) < 8 {
			continue
		}
		if run := invisibleRun().FindString(line); run != "" {
			s.add(Hidden, span.Start, message.New("%s in a row", message.Count(utf8.RuneCountInString(run), "invisible character")))
		}
	}
}

var linkComment = memo.Regexp(`^ {0,3}\[[^\]]+\]: *(?:#|<>) +["'(](.*)["')]`)

// comments adds what rendered Markdown leaves out.
func (s *source) comments(body *skill.Body) {
	add := func(at int, said string) {
		said = text.Squeeze(said)
		if said != "" && !bareDirective().MatchString(said) {
			s.addName(Comment, at, said)
		}
	}
	const opening = "<!--"
	for _, rest, ok := strings.Cut(s.src, opening); ok && s.searches(1); _, rest, ok = strings.Cut(rest, opening) {
		if at := len(s.src) - len(rest) - len(opening); !inCode(s.src, body, at) {
			var said string
			said, rest, _ = strings.Cut(rest, "-->")
			add(at, said)
		}
	}
	for span, line := range text.Lines(s.src, text.Span{End: len(s.src)}) {
		if !strings.Contains(line, "]:") || !s.searches(1) || inCode(s.src, body, span.Start) {
			continue
		}
		if m := linkComment().FindStringSubmatch(line); m != nil {
			add(span.Start, m[1])
		}
	}
}

// bareDirective is a suppression without a reason, which is listed as a suppression and not as a comment.
var bareDirective = memo.Regexp(`^skillsp-ignore(-file)?([ ,]+[a-z]+(-[a-z]+)+)*$`)

func inCode(src string, body *skill.Body, at int) bool {
	if _, fenced := body.FenceAt(at); fenced {
		return true
	}
	const reach = 1000
	before, after := src[max(0, at-reach):at], src[at:min(len(src), at+reach)]
	after, _, _ = strings.Cut(after, "\n")
	before = before[strings.LastIndexByte(before, '\n')+1:]
	return (strings.Count(before, "`")-strings.Count(before, "\\`"))%2 == 1 && strings.Contains(after, "`")
}

func (s *source) suppressions() {
	for _, found := range skill.Suppressions(s.whole, resolve.Vocabulary()) {
		switch {
		case found.Rule == "":
		case found.Covers == text.Span{End: len(s.src)}:
			s.add(Silenced, found.Span.Start, message.New("%s in the whole file", found.Rule))
		default:
			s.addName(Silenced, found.Span.Start, found.Rule)
		}
	}
}

// configuration adds what a .skillsp.yaml keeps out of a check.
func (s *source) configuration() {
	root := tree.ParseYAML(s.src, text.Span{End: len(s.src)}).Root
	for _, pattern := range scalars(root.Get("exclude")) {
		s.add(Silenced, pattern.Span.Start, message.New("all findings in %s", pattern.Text))
	}
	for _, rule := range root.Get("rules").Entries() {
		if level := rule.Value.Text; level != "error" {
			s.add(Silenced, rule.Key.Span.Start, message.New("%s, set to %s", rule.Key.Text, level))
		}
	}
}
