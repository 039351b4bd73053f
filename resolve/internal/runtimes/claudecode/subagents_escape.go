package claudecode

import (
	"strings"

	"skillsp/internal/memo"
)

var (
	exampleTag   = memo.Regexp(`<(/?)(example|commentary)>`)
	angleBracket = memo.Regexp(exampleTag().String() + `|<(?:=? *\d)?`)
)

// escapeTags escapes each < in the description of a plugin's subagent. It keeps a <
// before a number, and keeps the tags of examples if all of them are in pairs.
func escapeTags(description string) string {
	paired := examplesPairUp(description)
	return angleBracket().ReplaceAllStringFunc(description, func(match string) string {
		if match == "<" || !paired && strings.HasSuffix(match, ">") {
			return "&lt;" + match[1:]
		}
		return match
	})
}

func examplesPairUp(description string) bool {
	var open []string
	for _, tag := range exampleTag().FindAllStringSubmatch(description, -1) {
		last := len(open) - 1
		switch {
		case tag[1] == "":
			open = append(open, tag[2])
		case last < 0 || open[last] != tag[2]:
			return false
		default:
			open = open[:last]
		}
	}
	return len(open) == 0
}
