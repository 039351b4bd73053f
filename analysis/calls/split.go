package calls

import (
	"strings"

	"skillsp/internal/shell"
	"skillsp/internal/shlex"
	"skillsp/internal/usage"
)

// Unknown stands for a computed part of the text that SplitLine gets. No real argument can have this byte.
const Unknown = "\x00"

// SplitLine reads documented arguments that Python's shlex.split divides, with no shell. The spans are in the line. If
// Python rejects the line, unfinished is the offset of the quote or backslash at fault. Otherwise it is -1.
func SplitLine(line string) (words []usage.Word, unfinished int) {
	plain, unfinished := shlex.Split(line)
	if unfinished >= 0 {
		return nil, unfinished
	}
	// A placeholder may have spaces in it.
	masked := mask(line)
	split, _ := shlex.Split(masked)
	if split == nil {
		split = plain
	}
	for _, word := range split {
		isMasked := hasMask(word.Text)
		isComputed := strings.Contains(word.Text, Unknown)
		written := shell.Word{Text: word.Text, Span: word.Span}
		if isMasked {
			written.Text = unquoted(word.Span.In(line))
		}
		read := documentedWord(written, isMasked || isComputed, words)
		if isComputed && !word.Quoted {
			if read.Kind == usage.OptionWithValue {
				words = append(words, read)
			}
			read.Kind = usage.AnyWords
		}
		words = append(words, read)
	}
	return words, -1
}
