package keys

import (
	"encoding/base64"
	"strings"
)

// isMixed reports whether the text after a key's prefix looks like a key, and not like the rest of a name such as
// npm_config_registry or ASIA_PACIFIC_REGION_1.
func isMixed(s string) bool {
	bothCases := strings.ContainsAny(s, lower) && strings.ContainsAny(s, upper)
	return (bothCases || strings.ContainsAny(s, digits)) && separators(s)*4 < len(s)
}

// isUnpronounceable reports whether s is capitals with fewer vowels than words have.
func isUnpronounceable(s string) bool {
	vowels := 0
	for _, vowel := range "AEIOU" {
		vowels += strings.Count(s, string(vowel))
	}
	return capitalBytes.span(s) == len(s) && vowels*3 < len(s)
}

func separators(s string) (n int) {
	for i := range len(s) {
		if !plainBytes[s[i]] {
			n++
		}
	}
	return n
}

// class is a kind of byte. Tables replace branches on it, which random text makes slow.
type class byte

const (
	otherClass class = iota
	digitClass
	smallClass
	capitalClass
	classes
)

var classOf = func() (table [256]class) {
	for c, members := range [classes]string{digitClass: digits, smallClass: lower, capitalClass: upper} {
		for i := range len(members) {
			table[members[i]] = class(c)
		}
	}
	return table
}()

// isChange is 1 for the steps from one class to another that a name takes about once in each word.
var isChange = [classes][classes]int{
	digitClass:   {smallClass: 1, capitalClass: 1},
	smallClass:   {digitClass: 1, capitalClass: 1},
	capitalClass: {digitClass: 1},
}

// looksRandom reports whether a value without a known prefix looks like a key, and not like a name, a path or a
// number.
func looksRandom(s string) bool {
	var count [classes]int
	changes, last := 0, otherClass
	for i := range len(s) {
		next := classOf[s[i]]
		count[next]++
		changes += isChange[last][next]
		last = next
	}
	small, capitals, numerals, others := count[smallClass], count[capitalClass], count[digitClass], count[otherClass]
	switch {
	case small+capitals == 0 || others*5 >= len(s):
		return false
	case numerals == 0:
		return changes*4 >= len(s)
	case others == 0 && min(small, capitals) == 0:
		return true
	default:
		return changes*5 >= len(s)
	}
}

// looksMadeUp reports whether s looks like a placeholder that a person typed instead of a key.
func looksMadeUp(s string) bool {
	if strings.Trim(s, digits+"abcdefABCDEF") == "" && strings.ContainsAny(s, lower) && strings.ContainsAny(s, upper) {
		return true // no program writes hexadecimal in both cases, but GitHub's manual does
	}
	s = strings.ToLower(s)
	// In a long key, a short word or a few characters in order come up by chance.
	const opening = 120
	s = s[:min(len(s), opening)]
	if containsAny(s, "example", "sample", "your", "placeholder", "fake",
		"dummy", "redacted", "changeme", "replace", "notreal", "deadbeef", "xxxx") {
		return true
	}
	return longestProgression(s, 0) >= 6 || longestProgression(s, 1) >= 6
}

// encodesPlaceholder reports whether a part of a value is base 64 for a made-up
// text, or for the claims of a JSON Web Token that is an example or is public.
func encodesPlaceholder(value string) bool {
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == '.' || r == '_' }) {
		decoded, _ := base64.RawStdEncoding.DecodeString(part) // the part before an error is enough
		plain := strings.ToLower(string(decoded))
		switch {
		case strings.ContainsFunc(plain, func(r rune) bool { return r < ' ' || r > '~' }):
		case strings.HasPrefix(plain, "{"):
			if containsAny(plain, `"1234567890"`, "john doe", "example", `"anon"`, `"alg":"none"`) {
				return true
			}
		case looksMadeUp(plain) || namesItself(plain):
			return true
		}
	}
	return false
}

// namesItself reports whether a lower-case value describes what should replace it, as "password-here" does.
func namesItself(value string) bool {
	return containsAny(value, "pass", "secret", "token", "key", "test", "change", "here")
}

// longestProgression returns the length of the longest run in which each byte is the previous byte plus step.
func longestProgression(s string, step byte) (longest int) {
	length := 0
	for i := range len(s) {
		if i == 0 || s[i] != s[i-1]+step {
			length = 0
		}
		length++
		longest = max(longest, length)
	}
	return longest
}

// isPlaceholder reports whether a value of any length is not meant as a secret:
// a reference to one, a gap to fill in, or a well-known default.
func isPlaceholder(value string) bool {
	if len(value) < 6 || strings.ContainsAny(value[:1], "$%/~.") || strings.ContainsAny(value, "<>{}[]()` ") || looksMadeUp(value) {
		return true
	}
	isVariable := strings.Contains(value, "_") && !strings.ContainsAny(value, lower)
	isASCII := !strings.ContainsFunc(value, func(r rune) bool { return r >= 0x80 })
	isWords := !strings.ContainsAny(value, digits+"!@#$%^&*") && !looksRandom(value)
	small := strings.ToLower(value)
	return isVariable || !isASCII || isWords || namesItself(small) || containsAny(small, "***", "...", "xxx", "://")
}
