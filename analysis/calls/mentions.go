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
	examine := func(offset int, word string) {
		if len(at)+len(examined) >= maxMentions {
			return
		}
		isScript, known := examined[word]
		if !known {
			isScript = o.mayBeScript(word)
			examined[word] = isScript
		}
		if isScript {
			at = append(at, offset)
		}
	}
	for dot := range text.Occurrences(src, 0, ".") {
		end := dot + 1
		for end < len(src) && 'a' <= src[end] && src[end] <= 'z' {
			end++
		}
		if script.LanguageOfName(src[dot:end]) != script.OtherLanguage {
			examine(end, wordBefore(src, end))
		}
	}
	for slash := range text.Occurrences(src, 0, "/") {
		if strings.HasSuffix(src[:slash], "scripts") || strings.HasSuffix(src[:slash], "bin") {
			if end := wordEnd(src, slash); path.Ext(src[slash:end]) == "" {
				examine(end, wordBefore(src, end))
			}
		}
	}
	for option := range text.Occurrences(src, 0, "-m ") {
		start := option + len("-m ")
		examine(start, modulePath(src[start:wordEnd(src, start)]))
	}
	slices.Sort(at)
	return at
}

// mayBeScript is lenient, because the word is only the end of a path that has spaces or quotes.
func (o *origin) mayBeScript(word string) bool {
	name := word[strings.LastIndexAny(word, `/\`)+1:]
	hasName := func(rel string) bool { return strings.HasSuffix(rel, name) && path.Base(rel) == name }
	switch {
	case slices.ContainsFunc(o.bundle, hasName), o.script(word) != "":
		return true
	case strings.HasPrefix(word, "/"):
		return o.script("$SKILL"+word) != "" || o.script("."+word) != ""
	}
	return false
}

const (
	maxPathLength = 300
	separators    = " \t\r\n`\"'();|=,"
)

// wordBefore returns the path that ends at an offset.
func wordBefore(src string, end int) string {
	before := src[max(0, end-maxPathLength):end]
	return before[strings.LastIndexAny(before, separators)+1:]
}

// wordEnd returns the end of the path that an offset is in.
func wordEnd(src string, at int) int {
	after := src[at:min(len(src), at+maxPathLength)]
	if n := strings.IndexAny(after, separators+`\`); n >= 0 {
		return at + n
	}
	return at + len(after)
}
