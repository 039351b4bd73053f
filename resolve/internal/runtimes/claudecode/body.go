package claudecode

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
)

var rewrites = &body.Rewrites{
	Replaces: replaces, KeepsUnfilled: true, Escape: `\`,
	Accidental:  driver.Note{Impact: driver.Remark, Effect: message.New("replace this with an argument, if it gets enough of them")},
	Commands:    findCommands,
	FailureNote: message.New("If it fails or needs approval, the %s does not start.", driver.Noun),
}

// These patterns find the places where $1 is not replaced. None is documented; each was seen in a run of version 2.1.358.
var (
	amountContinues = memo.Regexp(`^(\w|\.\d|,\d{3})`)
	currencyOrMark  = memo.Regexp(`(\b[A-Z]{1,2}|(^|[^\\])\\)$`)
	awkOpening      = memo.Regexp(`awk +(-\S+ +)*'\{ *print +(\$\d+ *, *)*$`)
	awkClosing      = memo.Regexp(`^( *, *\$\d+)* *\}'`)
)

func replaces(src string, at text.Span) bool {
	const reach = 80
	before, after := src[max(0, at.Start-reach):at.Start], src[at.End:min(len(src), at.End+reach)]
	padded := src[at.Start+1] == '0' && at.End > at.Start+2
	return !padded && !amountContinues().MatchString(after) && !currencyOrMark().MatchString(before[max(0, len(before)-3):]) &&
		(!awkClosing().MatchString(after) || !awkOpening().MatchString(before))
}

func findCommands(src string, from int) []text.Span {
	const fence = "```"
	found := body.InlineCommands(src, from, func(at text.Span) bool {
		before, _ := utf8.DecodeLastRuneInString(src[from:at.Start])
		return at.Start == from || unicode.IsSpace(before)
	})
	for at := range text.Occurrences(src, from, fence+"!") {
		if n := strings.Index(src[at+len(fence):], fence); n >= 0 {
			found = append(found, text.Span{Start: at, End: at + n + 2*len(fence)})
		}
	}
	return found
}
