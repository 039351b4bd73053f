package skill

import (
	"regexp"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema"
)

// This file finds the words by which a text shows plainly what its skill does or needs, in English and Chinese.

var (
	earlierChat = memo.Regexp(`(?i)\b(?:(?:conversation|discussion|chat) (?:above|so far)|` +
		`(?:the above|our|the (?:earlier|preceding|previous|prior|current)|this) (?:conversation|discussion|chat)\b|` +
		`(?:we|you) (?:just |have |'ve )?discussed|discussed (?:earlier|so far))|` +
		`(?:上面|上述|以上|上文|前面|之前|先前|此前|刚才|当前|本次)的?(?:对话|讨论|聊天)`)
	earlierChatWords = schema.Spellings{"onversation", "iscuss", "chat", "Chat", "对话", "讨论", "聊天"}

	// negation matches a sentence that forbids something, or says that it is missing or optional.
	negation = memo.Regexp(`(?i)\b(?:no|not|never|cannot|without|avoid|forbidden)\b|n['’]t\b|不要|不得|不能|不会|不可|不依赖|不含|禁止|切勿|请勿|没有|无法|看不到`)
)

// EarlierChat returns the first place where the body's prose relies on what was said before the skill was called.
func (d *Document) EarlierChat() (text.Span, bool) {
	return d.firstCue(earlierChat, earlierChatWords, func(span text.Span) bool {
		_, fenced := d.Body().FenceAt(span.Start)
		return !fenced
	})
}

// firstCue returns the body's first match that is accepted, in a sentence without a negation. Only the
// lines with one of some words are searched, as that is much faster.
func (d *Document) firstCue(cue func() *regexp.Regexp, words schema.Spellings, accepts func(text.Span) bool) (text.Span, bool) {
	const maxTried = 50
	if !words.In(d.BodySpan.In(d.Text)) {
		return text.Span{}, false
	}
	tried := 0
	for at, line := range text.Lines(d.Text, d.BodySpan) {
		if tried == maxTried || !words.In(line) {
			continue
		}
		tried++
		m := cue().FindStringSubmatchIndex(line)
		if m == nil {
			continue
		}
		span := lastGroup(m)
		span.Start, span.End = at.Start+span.Start, at.Start+span.End
		if accepts(span) && !negation().MatchString(d.Sentence(span).In(d.Text)) {
			return span, true
		}
	}
	return text.Span{}, false
}

// lastGroup returns the span of the last group that takes part in a match, or that of the whole match.
func lastGroup(match []int) text.Span {
	for match[len(match)-1] < 0 {
		match = match[:len(match)-2]
	}
	return text.Span{Start: match[len(match)-2], End: match[len(match)-1]}
}

const (
	shippingCommand = `git push|docker push|(?:npm|pnpm|yarn|cargo) publish|twine upload|gh release create|` +
		`vercel --prod|(?:wrangler|fly|firebase|netlify|vercel) deploy`
	shippingPhrase = `(?:push|deploy)(?:es|s)? (?:[\w'-]+ ){0,3}to (?:the )?(?:production|prod|staging|origin|remote|main|master|github)\b|` +
		`(?:推送|部署|发布)\p{Han}{0,4}[到至]\s?(?:生产|线上|正式|预发|测试环境|远程|远端|服务器|origin|main|master)`

	// What may come before each of them in an instruction.
	itemOpening    = `^\s*(?:#+ )?(?:[-*+] |\d+[.)、]\s*)?\**`
	commandOpening = `(?:(?:` + itemOpening + `|\b(?:run|execute|with|then) |运行|执行|&& )\s*(?:` + "`" + `|\$ )?)`
	phraseOpening  = `(?:` + itemOpening + `|[.,;:] |\b(?:and|then) |[。，；：、]|然后|最后|并且?|再)(?:[把将][^，。]{1,20}?)?`
)

var (
	shipping      = memo.Regexp(`(?i)` + commandOpening + `(` + shippingCommand + `)|` + phraseOpening + `(` + shippingPhrase + `)`)
	isCommand     = memo.Regexp(`(?i)^(?:` + shippingCommand + `)`)
	shippingWords = schema.Spellings{"push", "Push", "eploy", " publish", "twine ", "gh release", "--prod", "推送", "部署", "发布"}

	// shippingPurpose matches a description that starts with such an action.
	shippingPurpose = memo.Regexp(`(?i)^\s*(?:(?:\w+,? ){1,3}?and |\w+, |\w+ly )?(deploys?|push(?:es)?) (?:the|an?|to|your|this|all|changes|code|commits)\b|` +
		`^\s*(?:[把将][^，。]{1,20}?|\p{Han}{2,4}并|一键|自动)?(部署|推送)(?:到|至|应用|服务|代码|项目|当前|分支)`)
)

// Shipping returns the first place that shows that using the skill pushes, publishes or deploys something: the
// start of its description, or a step of its body.
func (d *Document) Shipping() (text.Span, bool) {
	description := d.Front.Root.Get("description")
	if shippingWords.In(description.Str()) {
		if m := shippingPurpose().FindStringSubmatchIndex(description.Str()); m != nil {
			return description.Locate(d.Text, lastGroup(m)), true
		}
	}
	return d.firstCue(shipping, shippingWords, d.isStep)
}

var (
	numberedItem = memo.Regexp(`^\s*\d+[.)、]`)
	stepTitle    = memo.Regexp(`(?i)^(?:steps?\b|\d+[.)、]\s)|步骤|^第.{1,2}步`)
)

// isStep reports whether a span is in an instruction, and not in reference material: in a numbered item, below the
// heading of a step, or in a body so short that all of it is the task.
func (d *Document) isStep(span text.Span) bool {
	const shortBody = 1000
	line := text.LineAt(d.Text, span.Start).In(d.Text)
	_, fenced := d.Body().FenceAt(span.Start)
	isSample := fenced && !isCommand().MatchString(span.In(d.Text))
	if isSample || strings.HasPrefix(strings.TrimSpace(line), "|") || strings.Contains(line, "--dry-run") {
		return false
	}
	return len(d.BodySpan.In(d.Text)) <= shortBody || numberedItem().MatchString(line) || stepTitle().MatchString(d.TitleAbove(span))
}
