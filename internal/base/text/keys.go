package text

import (
	"iter"
	"strings"
)

// Key is a run of characters that starts as one provider's keys do.
type Key struct {
	Span     Span
	Provider string
	Whole    bool // it is as long as a real one, and does not look made up
	shown    int  // the length of its prefix
}

// keyShapes have the fewest characters that follow the prefix in a real key.
var keyShapes = []struct {
	prefix, provider string
	least            int
}{
	{"sk-ant-", "Anthropic", 80}, {"sk-proj-", "OpenAI", 48}, {"sk-svcacct-", "OpenAI", 48}, {"sk-or-v1-", "OpenRouter", 64},
	{"AKIA", "AWS", 16}, {"ASIA", "AWS", 16}, {"AIza", "Google", 35},
	{"ghp_", "GitHub", 36}, {"gho_", "GitHub", 36}, {"ghs_", "GitHub", 36}, {"ghu_", "GitHub", 36}, {"github_pat_", "GitHub", 80},
	{"glpat-", "GitLab", 20}, {"xoxb-", "Slack", 40}, {"xoxp-", "Slack", 40},
	{"sk_live_", "Stripe", 24}, {"rk_live_", "Stripe", 24}, {"hf_", "Hugging Face", 34}, {"npm_", "npm", 36},
}

// shortestKey is low enough to catch a key of which a listing has cut the end.
const shortestKey = 20

func inKey(c byte) bool { return keyBytes[c] }

// keyBytes is a table because every text is searched for keys.
var keyBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
	}
	return table
}()

// Keys yields the providers' keys in s, then the bodies of private keys.
func Keys(s string) iter.Seq[Key] {
	return func(yield func(Key) bool) {
		// A run that is long enough covers one of these probes, so prose is mostly jumped over.
		for probe := shortestKey - 1; probe < len(s); probe += shortestKey {
			run := At(probe)
			for run.End < len(s) && inKey(s[run.End]) {
				run.End++
			}
			for !run.Empty() && run.Start > 0 && inKey(s[run.Start-1]) {
				run.Start--
			}
			if run.Start > 0 && !run.Empty() && s[run.Start-1] == '\\' {
				run.Start++ // the n of a \n in JSON
			}
			if key, ok := keyAt(s, run); ok && !yield(key) {
				return
			}
			probe = run.End
		}
		privateKeys(s, yield)
	}
}

func keyAt(s string, run Span) (Key, bool) {
	if run.End-run.Start < shortestKey {
		return Key{}, false
	}
	for _, shape := range keyShapes {
		if rest, ok := strings.CutPrefix(run.In(s), shape.prefix); ok && looksRandom(rest) {
			return Key{run, shape.provider, len(rest) >= shape.least && !looksMadeUp(rest), len(shape.prefix)}, true
		}
	}
	return Key{}, false
}

// looksRandom tells a key from a name such as npm_config_registry or ASIA_PACIFIC_REGION_1.
func looksRandom(s string) bool {
	mixed := strings.ToLower(s) != s && strings.ToUpper(s) != s
	return (mixed || strings.ContainsAny(s, "0123456789")) && (strings.Count(s, "_")+strings.Count(s, "-"))*6 < len(s)
}

func looksMadeUp(s string) bool {
	s = strings.ToLower(s)
	for _, sign := range []string{"example", "xxxxx", "00000", "123456", "abcdef", "aaaaa", "your", "placeholder"} {
		if strings.Contains(s, sign) {
			return true
		}
	}
	return false
}

// privateKeys yields what follows a PEM header, if it starts with a full line of base 64.
func privateKeys(s string, yield func(Key) bool) {
	const header, line = "PRIVATE KEY-----", 64
	foreign := func(r rune) bool { return r > 'z' || !inKey(byte(r)) && r != '+' && r != '/' && r != '=' }
	for rest, found := s, true; found; {
		_, rest, found = strings.Cut(rest, header)
		body, _, _ := strings.Cut(rest, "-----")
		start := len(s) - len(rest)
		first := strings.TrimLeft(strings.ReplaceAll(body[:min(len(body), 2*line)], `\n`, ""), " \t\r\n")
		if len(first) >= line && !strings.ContainsFunc(first[:line], foreign) && !yield(Key{Span{start, start + len(body)}, "private", true, 0}) {
			return
		}
	}
}

// Mask stars out the keys in s, all but their prefixes. Offsets and lines stay as they are.
func Mask(s string) string {
	var masked []byte
	for key := range Keys(s) {
		if masked == nil {
			masked = []byte(s)
		}
		for i := key.Span.Start + key.shown; i < key.Span.End; i++ {
			if c := s[i]; (inKey(c) || c == '+' || c == '/') && s[i-1] != '\\' {
				masked[i] = '*'
			}
		}
	}
	if masked == nil {
		return s
	}
	return string(masked)
}
