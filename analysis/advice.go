package analysis

import (
	"slices"
	"strings"
	"unicode"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// checkAdvice reports what loads correctly but is hard for the model to use.
func checkAdvice(s *resolve.Skill) []finding.Finding {
	judges := s.Judges()
	if len(judges) == 0 {
		return nil
	}
	findings := slices.Concat(longBody(s, judges), firstPerson(s), sideEffects(s))
	for i := range findings {
		findings[i].Path = s.Path
	}
	return append(findings, unfilledTemplate(s, judges)...)
}

func longBody(s *resolve.Skill, judges []string) []finding.Finding {
	const maxLines = 500
	src := s.Doc.Text
	body := strings.TrimLeft(s.Doc.BodySpan.In(src), " \t\r\n")
	lines := strings.Count(strings.TrimRight(body, " \t\r\n"), "\n") + 1
	if lines <= maxLines {
		return nil
	}
	at := len(src) - len(body)
	for range maxLines {
		at = text.NextLine(src, at)
	}
	at = len(src) - len(strings.TrimLeft(src[at:], " \t\r\n"))
	severity := rule.Hint // the limit is only a guideline
	if lines > 2*maxLines {
		severity = rule.Info
	}
	return []finding.Finding{{
		Span: text.Span{Start: at, End: text.LineAt(src, at).End}, Severity: severity, Rule: rule.BodyLong, Runtimes: judges,
		Message: message.New(
			"The body has %s, and the model reads them all each time it uses the skill. Keep it to %d, and move details into files that it refers to.",
			message.Count(lines, "line"), maxLines),
	}}
}

// sideEffects reports a skill that pushes or deploys, if its author has not decided whether the model may start it.
func sideEffects(s *resolve.Skill) []finding.Finding {
	hasField := func(r *resolve.Runtime) bool {
		_, ok := r.Fields().Lookup(resolve.ManualKey)
		return ok
	}
	judges := s.JudgesThat(hasField)
	if len(judges) == 0 || saysWhoCalls(s.Doc.Front.Root) {
		return nil
	}
	span, ok := s.Doc.Shipping()
	if !ok {
		return nil
	}
	return []finding.Finding{{
		Span: span, Severity: rule.Hint, Rule: rule.SideEffects, Runtimes: judges,
		Message: message.New("This skill pushes or deploys, and the model may start it without being asked. Set %s: true, so that only the user can.",
			resolve.ManualKey),
		Fixes: []change.Set{change.Guess(message.New("Set %s: true", resolve.ManualKey), s.Path, s.Doc.SetValue(resolve.ManualKey, "true"))},
	}}
}

// saysWhoCalls reports whether frontmatter has the manual-only field in any spelling, or leaves the skill to the model alone.
func saysWhoCalls(root *tree.Node) bool {
	return slices.ContainsFunc(root.Entries(), func(pair tree.Pair) bool {
		key := strings.ToLower(pair.Key.Text)
		return strings.Contains(key, "invocation") || strings.Contains(key, "invocable") && pair.Value.IsBool(false) ||
			text.Nearest(key, []string{resolve.ManualKey}) != ""
	})
}

// checkThinSummaries reports each field that some runtime's model uses to choose the skill, if it says little more than
// the name of a feature.
func checkThinSummaries(s *resolve.Judged, _ Collection) []finding.Finding {
	const minWords = 4
	if s.Pending {
		return nil // the skill may not be listed in the end
	}
	var findings []finding.Finding
	for _, v := range s.Verdicts {
		key, summary := v.Summary()
		summary = strings.TrimSpace(summary)
		isThin := !hasWords(summary, minWords)
		if summary == "" || !isThin && !isVague(summary) || saysWhen().MatchString(summary) {
			continue
		}
		doc := s.Open().Doc
		value := doc.Front.Root.Get(key)
		if !value.Is(tree.String) {
			continue
		}
		// Text that is written but that the runtime loses has its own finding.
		written := text.Span{Start: value.Span.Start, End: max(value.Span.End, text.LineAt(doc.Text, value.Span.End).End)}
		losesText := value.Style == tree.Plain && hasWords(written.In(doc.Text), minWords) || hasWords(value.Text, minWords)
		if isThin && losesText || !isThin && !isVague(strings.TrimSpace(value.Text)) {
			continue
		}
		span := value.Locate(doc.Text, text.Span{End: len(value.Text)})
		i := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Span == span })
		if i < 0 {
			i = len(findings)
			f := finding.Finding{
				Path: s.Path, Span: span, Severity: rule.Info, Rule: rule.DescriptionThin,
				Message: message.New("The model chooses this skill by its %s, and %s says too little. Say in a sentence when to use it.",
					key, text.Quote(summary)),
			}
			if !isThin {
				f.Severity = rule.Hint
				f.Message = message.New("The model chooses this skill by its %s, and %s names only a topic. Name the requests that should trigger it.",
					key, text.Quote(summary))
			}
			findings = append(findings, f)
		}
		findings[i].Runtimes = append(findings[i].Runtimes, v.Runtime.Name)
	}
	return findings
}

// onlyTopic matches a whole text that has a topic and no action, such as "Handles CI related issues" or 处理 CI 相关问题.
var onlyTopic = memo.Regexp(`(?i)^(?:(?:handles?|helps? with|deals? with|assists? with|takes? care of|(?:used? )?for) ` +
	`(?:(?:[\w/-]+ ){1,4}` + vagueNoun + `|(?:\w+ )?(?:` + vagueNoun + `|anything|everything) (?:related to|about|around|with)(?: [\w/-]+){1,3})|` +
	`(?:用于|用来|负责|帮助|协助|处理|解决)[^，。；：、,;:]{1,16}(?:相关|有关|方面)的?(?:问题|事务|事项|事情|任务|工作|内容|操作)|` +
	`(?:用于|负责)?处理[^，。；：、,;:]{1,8}(?:问题|事务|事项|事情|任务))[.。]?$`)

const vagueNoun = `(?:issues|matters|problems|things|stuff|tasks|questions|topics|work)`

func isVague(summary string) bool {
	const long = 90 // bytes; most texts are longer, and need no search
	return len(summary) < long && onlyTopic().MatchString(summary)
}

// saysWhen matches Chinese that says when to use a skill. Such a text can be shorter than hasWords requires:
// 写周报时使用.
var saysWhen = memo.Regexp(`\pL\s*[时時](?:使用|调用|触发|用)`)

// hasWords reports whether s has at least n words. Some writing systems put no space between words, or join
// particles to them. For those, the number of letters in a typical word counts as one word.
func hasWords(s string, n int) bool {
	const word = 12 // divisible by the number of letters per word in each writing system
	left := n * word
	inWord := false
	for _, r := range s {
		spaced := r < 0x0E00 // all writing systems without spaces come later in Unicode
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			inWord = inWord && (unicode.IsMark(r) || strings.ContainsRune("'’-_", r))
		case !spaced && unicode.In(r, unicode.Han, unicode.Hangul):
			left, inWord = left-word/2, false
		case !spaced && unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Lm):
			left, inWord = left-word/3, false
		case !spaced && unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan):
			left, inWord = left-word/4, false
		case !inWord:
			left, inWord = left-word, true
		}
		if left <= 0 {
			return true
		}
	}
	return false
}

// speaker matches a description that starts in the first person. Later in the text, "I" probably quotes the user.
var speaker = memo.Regexp(`^\s*(I(?:'ll|'m|’ll|’m| can| will| am| help)\b|我(?:可以|[能会會将將是来帮幫]|负责))`)

// firstPerson reports a description in the first person. It affects the runtimes that follow tags, because their
// guide asks for the third person.
func firstPerson(s *resolve.Skill) []finding.Finding {
	judges := s.JudgesThat((*resolve.Runtime).FollowsTags)
	if len(judges) == 0 {
		return nil
	}
	value := s.Doc.Front.Root.Get("description")
	m := speaker().FindStringSubmatchIndex(value.Str())
	if m == nil {
		return nil
	}
	return []finding.Finding{{
		Span: value.Locate(s.Doc.Text, text.Span{Start: m[2], End: m[3]}), Severity: rule.Hint, Rule: rule.DescriptionFirstPerson, Runtimes: judges,
		Message: message.New(
			`%s puts this text in the system prompt, where "I" is unclear, and its guide asks for the third person. Say what the skill does and when to use it.`,
			finding.RuntimeTitles(s.Judged, (*resolve.Runtime).FollowsTags)),
	}}
}
