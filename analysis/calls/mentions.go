package calls

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/script"
	"skillsp/internal/text"
)

// maxMentions limits the words of a file that are examined, because each costs a few lookups and may give findings.
const maxMentions = 10_000

// mentions returns the offsets, in order, of the words in a text that may name a script which exists. It is much
// cheaper than parsing, and most Markdown has none.
func (o *origin) mentions(src string) (at []int) {
	examined := map[string]bool{}
	for _, mark := range []string{".py", ".sh", ".bash", ".js", ".mjs", ".cjs", ".ts", ".mts", "scripts/", "bin/", " -m "} {
		for offset := range text.Occurrences(src, 0, mark) {
			inWord := offset + len(mark)
			word := wordAround(src, inWord)
			if mark == " -m " {
				word = strings.ReplaceAll(word, ".", "/") + ".py"
			} else if isFolder := mark[0] != '.'; isFolder != (path.Ext(word) == "") {
				continue
			}
			if len(at)+len(examined) >= maxMentions {
				break
			}
			isScript, known := examined[word]
			if !known {
				isScript = o.mayBeScript(word)
				examined[word] = isScript
			}
			if isScript {
				at = append(at, inWord)
			}
		}
	}
	slices.Sort(at)
	return at
}

// mayBeScript is lenient, because the word is only the end of a path that has spaces or quotes.
func (o *origin) mayBeScript(word string) bool {
	if path.Ext(word) != "" && script.LanguageOfName(word) == script.OtherLanguage {
		return false
	}
	name := word[strings.LastIndexAny(word, `/\`)+1:]
	isBundled := slices.ContainsFunc(o.bundle, func(rel string) bool { return path.Base(rel) == name })
	return isBundled || o.script(word) != "" || o.script("$SKILL/"+word) != "" || o.script("./"+word) != ""
}

// wordAround returns the path that an offset is in or at the end of.
func wordAround(src string, at int) string {
	const (
		maxLength  = 300
		separators = " \t\r\n`\"'();|=,"
	)
	before := src[max(0, at-maxLength):at]
	after := src[at:min(len(src), at+maxLength)]
	if end := strings.IndexAny(after, separators+`\`); end >= 0 {
		after = after[:end]
	}
	return src[at-len(before)+strings.LastIndexAny(before, separators)+1 : at+len(after)]
}
