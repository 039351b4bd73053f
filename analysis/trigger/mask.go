package trigger

import (
	"net/url"
	"strings"
	"unicode"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// maskSigns are what a server puts in place of the part of a key that it leaves out.
var maskSigns = memo.Regexp(`(?i) ?(?:[*•●…]+|\.{2,}|x{3,}|#{3,}|[\[<(](?:redacted|masked|hidden|truncated)[\]>)])+ ?`)

// withoutKey puts *** for a key in a text, and for each part of it that a server has left after masking or cutting it.
func withoutKey(s, key string) string {
	if key == "" {
		return s
	}
	hidden := make([]bool, len(s))
	hide := func(span text.Span) {
		for i := span.Start; i < span.End; i++ {
			hidden[i] = true
		}
	}
	lower := lowerASCII(s)
	for _, form := range []string{lowerASCII(key), lowerASCII(url.QueryEscape(key))} {
		partsOfKey(lower, form, hide)
		maskedKeys(lower, form, hide)
	}
	var out strings.Builder
	for i := range len(s) {
		if !hidden[i] {
			out.WriteByte(s[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString("***")
		}
	}
	return strings.ToValidUTF8(out.String(), "")
}

// partsOfKey finds what a text shares with a key. A short part does not count inside an ordinary word, as "proj" in "project".
func partsOfKey(s, key string, found func(text.Span)) {
	const short, long = 4, 8
	isLetter := func(i int) bool { return 0 <= i && i < len(s) && 'a' <= s[i] && s[i] <= 'z' }
	for start := range len(s) {
		for end := start + 1; end <= min(start+long, len(s)) && strings.Contains(key, s[start:end]); end++ {
			part := s[start:end]
			alone := !isLetter(start-1) && !isLetter(end)
			isDistinctive := alone || part == key || strings.ContainsFunc(part, unicode.IsDigit)
			isEnd := part == key || len(part) == short-1 && strings.HasSuffix(key, part)
			if len(part) == long || len(part) >= short && isDistinctive || alone && isEnd {
				found(text.Span{Start: start, End: end})
			}
		}
	}
}

// maskedKeys finds the start of a key before a mask and its end after one, however short they are.
func maskedKeys(s, key string, found func(text.Span)) {
	for _, at := range maskSigns().FindAllStringIndex(s, -1) {
		mask := s[at[0]:at[1]]
		whole := text.Span{Start: at[0] + len(mask) - len(strings.TrimLeft(mask, " ")), End: at[0] + len(strings.TrimRight(mask, " "))}
		signs := whole
		for n := 1; n <= len(key); n++ {
			if strings.HasSuffix(s[:at[0]], key[:n]) && !isWordByte(s, at[0]-n-1) {
				whole.Start = at[0] - n
			}
			if strings.HasPrefix(s[at[1]:], key[len(key)-n:]) && !isWordByte(s, at[1]+n) {
				whole.End = at[1] + n
			}
		}
		if whole != signs {
			found(whole)
		}
	}
}

func isWordByte(s string, i int) bool {
	return 0 <= i && i < len(s) && ('a' <= s[i] && s[i] <= 'z' || '0' <= s[i] && s[i] <= '9')
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}
