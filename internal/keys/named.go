package keys

import (
	"strings"

	"skillsp/internal/message"
)

// namedValue returns a run as a key if it looks random and follows the name of a secret.
func namedValue(s string, start, end int) (Key, bool) {
	switch {
	case start > 0 && s[start-1] == '\\':
		return Key{}, false // the run starts in an escape
	case strings.HasSuffix(s[:start], ":") && s[start] == '-':
		start++ // a default in the shell: ${KEY:-value}
	}
	end = start + len(strings.TrimRight(s[start:end], "."))
	if key, ok := telegramToken(s, start, end); ok {
		return key, true
	}
	if end-start < minRun || !looksRandom(s[start:end]) {
		return Key{}, false
	}
	name := nameBefore(s[:start])
	if !namesSecret(name) {
		return Key{}, false
	}
	key := Key{Start: start, End: end, What: message.New("secret")}
	value, isCall := s[start:end], strings.HasPrefix(s[end:], "(")
	if !isCall && !isTruncated(s[end:]) && !looksMadeUp(value) && !encodesPlaceholder(value) && !isPublic(name, value) {
		key.Evidence = Named
	}
	return key, true
}

// isPublic reports whether a value is one that is meant to be given out: the address
// of a token on a blockchain, or the token in a link to a picture in Firebase.
func isPublic(name, value string) bool {
	return strings.HasPrefix(value, "0x") && len(value) == len("0x")+40 || strings.Contains(name, "alt=media")
}

func isTruncated(after string) bool {
	return strings.HasPrefix(after, "..") || strings.HasPrefix(after, "…") ||
		strings.HasPrefix(after, "*") && !strings.HasPrefix(after, "** ")
}

// telegramToken recognizes a Telegram token by the text before it: the bot's number and a colon.
func telegramToken(s string, start, end int) (Key, bool) {
	const length, minNumberLength = 35, 8
	before, ok := strings.CutSuffix(s[:start], ":")
	if !ok || !strings.HasPrefix(s[start:end], "AA") || wordBytes.span(s[start:end]) != length {
		return Key{}, false
	}
	if len(before)-len(strings.TrimRight(before, digits)) < minNumberLength || looksMadeUp(s[start:start+length]) {
		return Key{}, false
	}
	return Key{Start: start, End: start + length, What: keyOf("Telegram"), Evidence: Shaped}, true
}

// gapBytes may appear between a name and its value, in code, data, a command line or a table.
var gapBytes = alphabetOf(" \t\"'`=:,|?*>-\\])")

// nameBefore returns the last words of the line that leads up to a value, or "".
func nameBefore(before string) string {
	const maxGap, maxNameLength = 16, 40
	end := len(before)
	for end > 0 && len(before)-end < maxGap && gapLength(before[:end]) > 0 {
		end -= gapLength(before[:end])
	}
	name := before[max(0, end-maxNameLength):end]
	return name[strings.LastIndexAny(name, "\r\n")+1:]
}

// gapLength returns the length of the separator at the end of s, or 0. A separator is a symbol or a word that may
// follow a name.
func gapLength(s string) int {
	for _, gap := range []string{"：", " or"} { // the second gives a default in Python
		if strings.HasSuffix(s, gap) {
			return len(gap)
		}
	}
	if gapBytes[s[len(s)-1]] {
		return 1
	}
	return 0
}

var joinWords = strings.NewReplacer("_", "", "-", "", " ", "")

// namesSecret reports whether a text ends in the name of a secret, in any style of writing names.
func namesSecret(name string) bool {
	if endsInAny(name, "_KEY", "_PAT", "_PASS", "_PWD", "_auth", "Bearer", "Basic", "密钥", "密码", "令牌") {
		return !containsAny(name, "PUBLIC", "PUBLISHABLE", "ANON", "SITE_KEY")
	}
	words := joinWords.Replace(strings.ToLower(name))
	if qualifier, ok := strings.CutSuffix(words, "token"); ok {
		// These mark a place in a list, or name a document.
		return !endsInAny(qualifier, "page", "next", "continuation", "sync", "file",
			"folder", "node", "doc", "wiki", "sheet", "obj", "app", "base", "table")
	}
	return endsInAny(words,
		"apikey", "accesskey", "secretkey", "privatekey", "appkey", "authkey", "accountkey", "masterkey", "subscriptionkey",
		"secret", "password", "passwd", "passphrase", "credential", "credentials", "authorization",
	)
}

// urlPasswords returns the passwords in addresses such as postgres://user:password@host.
func urlPasswords(s string) (found []Key) {
	const longest = 300
	if !strings.Contains(s, "@") {
		return nil
	}
	for at := 0; ; {
		i := strings.Index(s[at:], "://")
		if i < 0 {
			return found
		}
		at += i + len("://")
		authority := s[at : at+authorityBytes.span(s[at:min(len(s), at+longest)])]
		sign := strings.LastIndexByte(authority, '@')
		user, password, _ := strings.Cut(authority[:max(sign, 0)], ":")
		if isPlaceholder(password) {
			continue
		}
		key := Key{Start: at + len(user) + 1, End: at + sign, What: message.New("password")}
		host := authority[sign+1:]
		if strings.Contains(host, ".") && !containsAny(host, "example", "127.0.0.1", "your", "xxx") {
			key.Evidence = Named
		}
		found = append(found, key)
	}
}

var authorityBytes = alphabetOf(digits + lower + upper + "-._~%!$&*+=:@^")
