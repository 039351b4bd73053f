package keys

import "strings"

// shape is a provider's format: a prefix, then from least to most bytes of an alphabet.
type shape struct {
	prefix, what string
	bytes        *alphabet
	least, most  int
}

// long is more than any token has.
const long = 2000

// Of two shapes that fit, the earlier one counts.
var shapes = []shape{
	{"sk-ant-", "Anthropic key", wordBytes, 80, long},
	{"sk-proj-", "OpenAI key", wordBytes, 48, long},
	{"sk-svcacct-", "OpenAI key", wordBytes, 48, long},
	{"sk-admin-", "OpenAI key", wordBytes, 48, long},
	{"sk-or-v1-", "OpenRouter key", plainBytes, 64, long},
	{"sk-", "API key", plainBytes, 32, 64}, // OpenAI's older keys, DeepSeek, DashScope, Moonshot and others
	{"gsk_", "Groq key", plainBytes, 52, 52},
	{"xai-", "xAI key", plainBytes, 80, 80},
	{"pplx-", "Perplexity key", plainBytes, 48, 48},
	{"nvapi-", "NVIDIA key", wordBytes, 64, 64},
	{"r8_", "Replicate key", plainBytes, 37, 37},
	{"hf_", "Hugging Face key", plainBytes, 34, 40},
	{"tvly-", "Tavily key", wordBytes, 32, 64},
	{"AKIA", "AWS key", capitalBytes, 16, 16},
	{"ASIA", "AWS key", capitalBytes, 16, 16},
	{"LTAI", "Alibaba Cloud key", plainBytes, 20, 20},
	{"AKID", "Tencent Cloud key", plainBytes, 32, 32},
	{"AIza", "Google key", wordBytes, 35, 40},
	{"GOCSPX-", "Google key", wordBytes, 28, 28},
	{"ya29.", "Google key", dottedBytes, 100, long},
	{"dop_v1_", "DigitalOcean key", hexBytes, 64, 64},
	{"ghp_", "GitHub key", plainBytes, 36, long},
	{"gho_", "GitHub key", plainBytes, 36, long},
	{"ghs_", "GitHub key", plainBytes, 36, long},
	{"ghu_", "GitHub key", plainBytes, 36, long},
	{"ghr_", "GitHub key", plainBytes, 36, long},
	{"github_pat_", "GitHub key", wordBytes, 80, long},
	{"glpat-", "GitLab key", wordBytes, 20, long},
	{"npm_", "npm key", plainBytes, 36, 40},
	{"pypi-AgE", "PyPI key", wordBytes, 60, long},
	{"dckr_pat_", "Docker key", wordBytes, 27, 40},
	{"xoxb-", "Slack key", wordBytes, 40, long},
	{"xoxp-", "Slack key", wordBytes, 40, long},
	{"xapp-", "Slack key", wordBytes, 60, long},
	{"hooks.slack.com/services/", "Slack webhook", pathBytes, 44, 60},
	{"discord.com/api/webhooks/", "Discord webhook", pathBytes, 80, 100},
	{"open.feishu.cn/open-apis/bot/v2/hook/", "Feishu webhook", wordBytes, 36, 36},
	{"sk_live_", "Stripe key", plainBytes, 24, long},
	{"rk_live_", "Stripe key", plainBytes, 24, long},
	{"shpat_", "Shopify key", hexBytes, 32, 32},
	{"SG.", "SendGrid key", dottedBytes, 66, 67},
	{"lin_api_", "Linear key", plainBytes, 40, 40},
	{"ntn_", "Notion key", plainBytes, 46, 46},
	{"figd_", "Figma key", wordBytes, 40, 40},
	{"ATATT3", "Atlassian key", wordBytes, 150, long},
	{"sbp_", "Supabase key", hexBytes, 40, 40},
	{"sb_secret_", "Supabase key", wordBytes, 31, 40},
	{"AGE-SECRET-KEY-1", privateKey, capitalBytes, 58, 58},
}

// shapesByStart is indexed by startOf. It spares a look at each shape for each byte.
var shapesByStart = func() (table [1 << 12][]shape) {
	for _, s := range shapes {
		table[startOf(s.prefix)] = append(table[startOf(s.prefix)], s)
	}
	return table
}()

// startOf hashes the first three bytes.
func startOf(s string) int { return (int(s[0])<<6 ^ int(s[1])<<3 ^ int(s[2])) & (1<<12 - 1) }

// appendShaped adds the providers' keys in a run. One may start anywhere in it, as in ${KEY:-…} or -p….
func appendShaped(found []Key, s string, start, end int) []Key {
	for at := start; at+shortestRun <= end; at++ {
		for _, shape := range shapesByStart[startOf(s[at:])] {
			if key, ok := shape.at(s[:end], at); ok {
				found, at = append(found, key), key.End-1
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
		return key, true // no token, but to pass over it keeps the search linear
	}
	goesOn := key.End < len(s) && plainBytes[s[key.End]]
	fits := h.least <= len(body) && len(body) <= h.most && !goesOn
	// A short prefix is also the end of words such as "task-", and any prefix turns up in encoded data.
	inWord := !startsWord(s, start) && (len(h.prefix) < 4 || !fits)
	// One AWS key in thirty has no digit.
	isRandom := isMixed(body) || fits && startsWord(s, start) && isUnpronounceable(body)
	if inWord || key.End-start < shortestRun || !isRandom {
		return Key{}, false
	}
	if fits && !looksMadeUp(body) {
		key.Evidence = Shaped
	}
	return key, true
}

// startsWord reports whether no letter or digit comes before an offset. The end of
// an escape such as \n or %20 is none, and nor is the second byte of a character in GBK.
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
