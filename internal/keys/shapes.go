package keys

import (
	"strings"

	"skillsp/internal/message"
)

// shape is a provider's key format: a prefix, then minLength to maxLength bytes from an alphabet.
type shape struct {
	prefix               string
	what                 message.Message
	bytes                *alphabet
	minLength, maxLength int
}

// long is a length that no real token reaches.
const long = 2000

func keyOf(provider string) message.Message { return message.New("%s key", provider) }

func webhookOf(provider string) message.Message { return message.New("%s webhook", provider) }

// If two shapes match, the earlier one wins.
var shapes = []shape{
	{"sk-ant-", keyOf("Anthropic"), wordBytes, 80, long},
	{"sk-proj-", keyOf("OpenAI"), wordBytes, 48, long},
	{"sk-svcacct-", keyOf("OpenAI"), wordBytes, 48, long},
	{"sk-admin-", keyOf("OpenAI"), wordBytes, 48, long},
	{"sk-or-v1-", keyOf("OpenRouter"), plainBytes, 64, long},
	{"sk-", message.New("API key"), plainBytes, 32, 64}, // OpenAI's older keys, DeepSeek, DashScope, Moonshot and others
	{"gsk_", keyOf("Groq"), plainBytes, 52, 52},
	{"xai-", keyOf("xAI"), plainBytes, 80, 80},
	{"pplx-", keyOf("Perplexity"), plainBytes, 48, 48},
	{"nvapi-", keyOf("NVIDIA"), wordBytes, 64, 64},
	{"r8_", keyOf("Replicate"), plainBytes, 37, 37},
	{"hf_", keyOf("Hugging Face"), plainBytes, 34, 40},
	{"tvly-", keyOf("Tavily"), wordBytes, 32, 64},
	{"AKIA", keyOf("AWS"), capitalBytes, 16, 16},
	{"ASIA", keyOf("AWS"), capitalBytes, 16, 16},
	{"LTAI", keyOf("Alibaba Cloud"), plainBytes, 20, 20},
	{"AKID", keyOf("Tencent Cloud"), plainBytes, 32, 32},
	{"AIza", keyOf("Google"), wordBytes, 35, 40},
	{"GOCSPX-", keyOf("Google"), wordBytes, 28, 28},
	{"ya29.", keyOf("Google"), dottedBytes, 100, long},
	{"dop_v1_", keyOf("DigitalOcean"), hexBytes, 64, 64},
	{"ghp_", keyOf("GitHub"), plainBytes, 36, long},
	{"gho_", keyOf("GitHub"), plainBytes, 36, long},
	{"ghs_", keyOf("GitHub"), plainBytes, 36, long},
	{"ghu_", keyOf("GitHub"), plainBytes, 36, long},
	{"ghr_", keyOf("GitHub"), plainBytes, 36, long},
	{"github_pat_", keyOf("GitHub"), wordBytes, 80, long},
	{"glpat-", keyOf("GitLab"), wordBytes, 20, long},
	{"npm_", keyOf("npm"), plainBytes, 36, 40},
	{"pypi-AgE", keyOf("PyPI"), wordBytes, 60, long},
	{"dckr_pat_", keyOf("Docker"), wordBytes, 27, 40},
	{"xoxb-", keyOf("Slack"), wordBytes, 40, long},
	{"xoxp-", keyOf("Slack"), wordBytes, 40, long},
	{"xapp-", keyOf("Slack"), wordBytes, 60, long},
	{"hooks.slack.com/services/", webhookOf("Slack"), pathBytes, 44, 60},
	{"discord.com/api/webhooks/", webhookOf("Discord"), pathBytes, 80, 100},
	{"open.feishu.cn/open-apis/bot/v2/hook/", webhookOf("Feishu"), wordBytes, 36, 36},
	{"sk_live_", keyOf("Stripe"), plainBytes, 24, long},
	{"rk_live_", keyOf("Stripe"), plainBytes, 24, long},
	{"shpat_", keyOf("Shopify"), hexBytes, 32, 32},
	{"SG.", keyOf("SendGrid"), dottedBytes, 66, 67},
	{"lin_api_", keyOf("Linear"), plainBytes, 40, 40},
	{"ntn_", keyOf("Notion"), plainBytes, 46, 46},
	{"figd_", keyOf("Figma"), wordBytes, 40, 40},
	{"ATATT3", keyOf("Atlassian"), wordBytes, 150, long},
	{"sbp_", keyOf("Supabase"), hexBytes, 40, 40},
	{"sb_secret_", keyOf("Supabase"), wordBytes, 31, 40},
	{"AGE-SECRET-KEY-1", privateKey, capitalBytes, 58, 58},
}

// shapeGroups has the shapes with the same startOf, and groupByStart has the index of each group. They avoid trying
// every shape at every byte. The first group is empty.
var shapeGroups, groupByStart = func() (groups [][]shape, byStart [1 << 12]uint8) {
	groups = [][]shape{nil}
	for _, s := range shapes {
		index := &byStart[startOf(s.prefix)]
		if *index == 0 {
			*index = uint8(len(groups))
			groups = append(groups, nil)
		}
		groups[*index] = append(groups[*index], s)
	}
	return groups, byStart
}()

// startOf hashes the first three bytes.
func startOf(s string) int { return (int(s[0])<<6 ^ int(s[1])<<3 ^ int(s[2])) & (1<<12 - 1) }

// appendShaped adds the providers' keys in a run. One may start anywhere in it, as in ${KEY:-…} or -p….
func appendShaped(found []Key, s string, start, end int) []Key {
	for at := start; at+minRun <= end; at++ {
		for _, shape := range shapeGroups[groupByStart[startOf(s[at:])]] {
			if key, ok := shape.at(s[:end], at); ok {
				found = append(found, key)
				at = key.End - 1
				break
			}
		}
	}
	return found
}

func (h shape) at(s string, start int) (Key, bool) {
	rest, ok := strings.CutPrefix(s[start:], h.prefix)
	if !ok {
		return Key{}, false
	}
	body := rest[:h.bytes.span(rest[:min(len(rest), long)])]
	key := Key{Start: start, End: start + len(h.prefix) + len(body), What: h.what, Public: len(h.prefix)}
	if len(body) == long {
		return key, true // not a token, but skipping over it keeps the search linear
	}
	continues := key.End < len(s) && plainBytes[s[key.End]]
	fits := h.minLength <= len(body) && len(body) <= h.maxLength && !continues
	// A short prefix is also the end of words such as "task-", and any prefix turns up in encoded data.
	inWord := !startsWord(s, start) && (len(h.prefix) < 4 || !fits)
	// One AWS key in thirty has no digit.
	isRandom := isMixed(body) || fits && startsWord(s, start) && isUnpronounceable(body)
	if inWord || key.End-start < minRun || !isRandom {
		return Key{}, false
	}
	if fits && !looksMadeUp(body) {
		key.Evidence = Shaped
	}
	return key, true
}

// startsWord reports whether no letter or digit comes directly before an offset. The end of an escape such as \n
// or %20 does not count as one, and neither does the second byte of a GBK character.
func startsWord(s string, at int) bool {
	switch {
	case at == 0 || !plainBytes[s[at-1]]:
		return true
	case at >= 2 && (s[at-2] == '\\' || s[at-2] >= 0x80):
		return true
	default:
		return at >= 3 && s[at-3] == '%'
	}
}
