package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/sentences"

	"skillsp/internal/text"
	"skillsp/resolve"
)

// nameOf returns what a neighbour calls the skill: its ID without the plugin.
func nameOf(e resolve.Entry) string {
	return strings.ToLower(e.ID[strings.LastIndexAny(e.ID, ":/")+1:])
}

func namesIn(entries []resolve.Entry) map[string]bool {
	names := make(map[string]bool, len(entries))
	for _, e := range entries {
		names[nameOf(e)] = true
	}
	return names
}

// withoutPointers drops the clauses that send the model to another listed skill,
// such as "For forms, see pdf-forms". Their words describe that one.
func withoutPointers(summary, own string, names map[string]bool) string {
	if !mentionsOther(summary, own, names) {
		return summary
	}
	var out strings.Builder
	for each := sentences.FromString(text.Squeeze(summary)); each.Next(); {
		for rest := each.Value(); rest != ""; {
			end := strings.IndexAny(rest, ";()")
			if end < 0 {
				end = len(rest)
			}
			opensText := out.Len() == 0
			if opensText || !pointsAway(rest[:end], own, names) {
				out.WriteString(rest[:end])
			} else {
				out.WriteString(" ")
			}
			next := min(end+1, len(rest))
			out.WriteString(rest[end:next])
			rest = rest[next:]
		}
	}
	return out.String()
}

func tokensOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "→", " see ")), func(r rune) bool {
		return r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

func mentionsOther(text, own string, names map[string]bool) bool {
	return slices.ContainsFunc(tokensOf(text), func(token string) bool { return names[token] && token != own })
}

func pointsAway(clause, own string, names map[string]bool) bool {
	tokens := slices.DeleteFunc(tokensOf(clause), func(token string) bool { return token == "the" })
	if len(tokens) == 0 {
		return false
	}
	// "Use" alone is how a description speaks of its own skill.
	redirects := slices.Contains([]string{"for", "to", "if"}, tokens[0]) || slices.Contains(tokens, "instead")
	cue := -1
	for i, token := range tokens {
		switch {
		case token == "see", token == "prefer", token == "use" && redirects:
			cue = i
		case cue >= 0 && names[token] && token != own && (i == cue+1 || strings.ContainsAny(token, "-_")):
			return true // a name of one word is an ordinary word anywhere else
		}
	}
	return false
}
