package git

import (
	"runtime"
	"slices"
	"strings"

	"skillsp/internal/base/files"
)

// attributeRule is one line of an attributes file.
type attributeRule struct {
	files.Pattern
	words []string
}

func parseAttributes(src, base string) (rules []attributeRule) {
	for line := range strings.SplitSeq(src, "\n") {
		if words := strings.Fields(line); len(words) > 1 {
			for _, p := range files.ParsePatterns(words[0], base, false) {
				rules = append(rules, attributeRule{p, words[1:]})
			}
		}
	}
	return rules
}

// lineEnds is what git does to the line ends of a file.
type lineEnds struct {
	ignored bool // it sees no change in them
	crlf    bool // it checks LF out as CRLF
	guessed bool // but only if the file looks like text with LF alone
}

// lineEnds takes the rules by rising rank.
func (r *Repository) lineEnds(rules []attributeRule, file string) lineEnds {
	var text, eol string
	for _, rule := range rules {
		if !rule.Covers(file, false) {
			continue
		}
		for _, word := range rule.words {
			if slices.Contains([]string{"text", "-text", "text=auto", "binary"}, word) {
				text = word
			} else if value, ok := strings.CutPrefix(word, "eol="); ok {
				eol = value
			}
		}
	}
	auto, native := strings.ToLower(r.config.values["core.autocrlf"]), r.config.values["core.eol"]
	switch {
	case text == "-text", text == "binary", text == "" && eol == "" && !isTrue(auto):
		return lineEnds{}
	case eol != "":
		return lineEnds{true, eol == "crlf", text == "text=auto"}
	case isTrue(auto):
		return lineEnds{true, auto != "input", text != "text"}
	default:
		return lineEnds{true, native == "crlf" || native != "lf" && runtime.GOOS == "windows", text != "text"}
	}
}

func withLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func (e lineEnds) checkOut(blob string) string {
	if !e.crlf || e.guessed && strings.ContainsAny(blob, "\x00\r") {
		return blob
	}
	return strings.ReplaceAll(withLF(blob), "\n", "\r\n")
}
