package skill

import (
	"slices"
	"strings"
	"unicode/utf8"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// Certainty says how clearly the words around a mention show that it means a
// skill. /mail may be a route or a folder, $mail a variable and @mail a person.
type Certainty int

// The certainties.
const (
	NoSkill Certainty = iota
	Doubtful
	Certain
)

// Patterns for the text next to a mention, after quotes and emphasis are trimmed.
var (
	calledSkillBefore = memo.Regexp(`(?i)(?:\bskills?|\bslash command|技能)[:：]?$`)
	calledSkillAfter  = memo.Regexp(`(?i)^(?:skill\b|(?:slash[ -])?command\b|(?:这个)?(?:技能|(?:斜杠)?命令|指令))`)
	calledOtherAfter  = memo.Regexp(`(?i)^(?:(?:` + otherThings + `|variable|team|user|group|channel|decorator|annotation)s?\b|` +
		`(?:这个)?(?:` + otherThingsInChinese + `|(?:环境)?变量|团队|群组|频道|装饰器|注解))`)
	requestBefore   = memo.Regexp(`\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)[\s|*` + "`" + `]*$`)
	otherVerbBefore = memo.Regexp(`(?i)(?:^|[^\w/@$-])(?:echo|printf|export|cd|ls|cat|mkdir|rm|cp|mv|chmod|mount|curl|wget|ping|cc)(?: +-\w+)*$`)
	invokingBefore  = memo.Regexp(`(?i)(?:\b(?:(?:re-?)?run(?:s|ning)?|us(?:e|es|ing)|invok(?:e|es|ing)|call(?:s|ing)?|` +
		`typ(?:e|es|ing)|try|execute|trigger|launch|` +
		`prefer|suggest|recommend|see|says?|first|then|next|finally|before|after|with|via|and|or)|` +
		`(?:^|[^禁停费作应通信专])用|运行|执行|執行|输入|通过|触发|启动|先|再|然后)$`)
	wordBefore = memo.Regexp(`[\pL\pN]$`)
)

const (
	otherThings          = `endpoint|route|url|path|page|api|folder|director(?:y|ie)|dir|volume|mount|webhook|handler`
	otherThingsInChinese = `接口|路由|路径|页面|端点|目录|文件夹|网址|挂载`
	decorations          = " \t`*_\"'“”‘’「」『』【】\u3000"
	maxContextLength     = 400
)

// aboutPaths finds a sign that the words with a slash nearby are routes or folders.
var aboutPaths = memo.Regexp(`(?i:\b(?:` + otherThings + `|browser|server|localhost|http|redirect|navigate)s?\b)|` + otherThingsInChinese +
	`|\b(?:GET|POST|PUT|PATCH|DELETE)\b|浏览器|服务器|重定向|跳转|(?:^|[\s` + "`" + `"'(` + text.WidePunctuation + text.UnspacedLetters + `])/[\w-]+/`)

// Certainty judges a mention, given the sigils with which the runtimes that read the text call a skill.
func (d *Document) Certainty(m IDMention, sigils string) Certainty {
	if m.Sigil == "" && !m.Unmarked {
		return Certain
	}
	at, line := m.Span.Start-len(m.Sigil), text.LineAt(d.Text, m.Span.Start)
	lead := d.Text[max(min(line.Start, at), at-maxContextLength):at]
	before := strings.TrimRight(lead, decorations)
	after := strings.TrimLeft(text.Span{Start: m.Span.End, End: min(line.End, m.Span.End+maxContextLength)}.In(d.Text), decorations)
	withinCode := strings.Count(lead, "`")%2 == 1 && !strings.HasSuffix(lead, "`")
	compound := strings.ContainsAny(m.ID, "-:") // few folders and no variables have such names
	invoked := invokingBefore().MatchString(before)
	switch {
	case requestBefore().MatchString(before) && m.Sigil == "/", otherVerbBefore().MatchString(before):
		return NoSkill
	case withinCode && m.Sigil != "/" && !compound:
		return NoSkill
	case calledSkillAfter().MatchString(after), calledSkillBefore().MatchString(before):
		return Certain
	case m.Unmarked, withinCode, calledOtherAfter().MatchString(after), pairsWords(lead, m):
		return Doubtful
	case m.Sigil != "/":
		return certainIf(strings.Contains(sigils, m.Sigil) && (invoked || compound && m.Sigil == "$"))
	case strings.HasSuffix(strings.ToLower(before), "run"), strings.HasSuffix(strings.ToLower(before), "invoke"):
		return Certain
	case slices.ContainsFunc(d.context(at, invoked), aboutPaths().MatchString):
		return Doubtful
	default:
		return certainIf(invoked || compound || !wordBefore().MatchString(before))
	}
}

// pairsWords reports whether a slash is between two words of a script without spaces, as in 输入/输出.
func pairsWords(lead string, m IDMention) bool {
	last, _ := utf8.DecodeLastRuneInString(lead)
	return m.Sigil == "/" && text.IsUnspaced(last) && strings.IndexFunc(m.ID, text.IsUnspaced) == 0
}

func certainIf(certain bool) Certainty {
	if certain {
		return Certain
	}
	return Doubtful
}

var (
	clauseEnd   = memo.Regexp(`[.!?] |[。！？]`)
	listOrTable = memo.Regexp(`^\s*(?:[-*+|/]|\d+(?:[.)] |[、．）]))`)
)

// context returns the sentence around an offset. For an entry of a list or a table that has no invoking verb, it
// also returns the line that introduces the list or table.
func (d *Document) context(at int, invoked bool) []string {
	line := text.LineAt(d.Text, at)
	before := clauseEnd().Split(d.Text[max(min(line.Start, at), at-maxContextLength):at], -1)
	after := clauseEnd().Split(d.Text[at:min(line.End, at+maxContextLength)], 2)
	found := []string{before[len(before)-1] + after[0]}
	if invoked || !listOrTable().MatchString(line.In(d.Text)) {
		return found
	}
	const maxDistance = 4000
	for _, above := range slices.Backward(strings.Split(d.Text[max(0, line.Start-maxDistance):line.Start], "\n")) {
		switch above = strings.TrimSpace(above); {
		case strings.HasPrefix(above, "|"):
			found = append(found[:1], above) // in the end, the table's header
		case above == "---":
			return found
		case above != "" && !strings.HasPrefix(above, "```") && !listOrTable().MatchString(above):
			return append(found, above)
		}
	}
	return found
}
