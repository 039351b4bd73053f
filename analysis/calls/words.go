package calls

import (
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/memo"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/internal/usage"
)

// This file decides how much is known about each word of a command.

// executedWord reads a word of a command that a shell runs as it stands.
func executedWord(word shell.Word) usage.Word {
	read := usage.Word{Text: word.Text, Span: word.Span}
	isUnquoted := func(v shell.Variable) bool { return !v.Quoted || v.Name == "@" }
	unknown := strings.IndexAny(word.Text, "$`*?")
	switch {
	case unknown < 0 && !word.Computed:
	case optionBefore(word.Text, unknown) != "":
		read.Kind, read.Text = usage.OptionWithValue, optionBefore(word.Text, unknown)
	case isOption(word.Text), word.Computed, len(word.Variables) == 0, slices.ContainsFunc(word.Variables, isUnquoted):
		read.Kind = usage.AnyWords
	default:
		read.Kind = usage.OneValue
	}
	return read
}

// optionBefore returns the "--name=" with which a word starts, if it ends before an offset.
func optionBefore(word string, offset int) string {
	name, _, hasValue := strings.Cut(word[:max(0, offset)], "=")
	if hasValue && isOption(name) {
		return name + "="
	}
	return ""
}

func isOption(word string) bool {
	return len(word) > 1 && word[0] == '-' && strings.Trim(word, "-") != ""
}

var standsForMany = memo.Regexp(`(?i)arg|opt|flag|param|command|cmd|\bsub|action|s\W*$|参数|选项|命令`)

// isAnyOption reports whether a word stands for any option, or for the arguments as a whole.
func isAnyOption(word string) bool {
	name := strings.TrimLeft(word, "-")
	switch strings.ToLower(name) {
	case "args", "arguments", "options", "flags", "params", "parameters":
		return true
	}
	first, rest, _ := strings.Cut(strings.ReplaceAll(name, "_", "-"), "-")
	switch strings.TrimRight(first, "123") {
	case "arg", "argument", "option", "opt", "flag", "param", "parameter", "xx", "xxx", "foo", "bar":
		return name != word && (rest == "" || rest == "key" || rest == "name")
	}
	return false
}

// isAnyValue reports whether a word in lower case stands for a value that the reader chooses.
func isAnyValue(word string) bool {
	switch strings.TrimRight(word, "123") {
	case "value", "command", "subcommand", "action", "xx", "xxx", "xxxx":
		return true
	}
	end := strings.IndexAny(word, "-_")
	return end > 0 && slices.Contains([]string{"your", "my", "some"}, word[:end])
}

// documentedWord reads a word of a command that a model or a person completes. It follows the words before.
func documentedWord(word shell.Word, isMasked bool, before []usage.Word) usage.Word {
	read := executedWord(word)
	written := word.Text
	afterOption := len(before) > 0 && before[len(before)-1].Kind == usage.Literal && isOption(before[len(before)-1].Text)
	name, value, hasValue := strings.Cut(written, "=")
	isPlainOption := isOption(name) && isOptionName(name)
	switch {
	case isAnyOption(name), strings.TrimSpace(written) == "" && written != "", written == `\`:
		read.Kind = usage.AnyWords
	case isPlainOption && hasValue && (isMasked || isPlaceholder(value) || hasEllipsis(value)):
		read.Kind, read.Text = usage.OptionWithValue, name+"="
	case read.Kind == usage.OptionWithValue, isPlainOption:
	case isOption(written) && !strings.Contains(written, " ") && !unicode.IsDigit(rune(written[1])):
		read.Kind = usage.AnyWords // such as -a/-b or --with-<name>
	case hasEllipsis(written), isOptional(written), isMasked && strings.Contains(written, "--"):
		read.Kind = usage.AnyWords
	case isMasked, isPlaceholder(written), read.Kind != usage.Literal:
		if read.Kind == usage.Literal {
			read.Kind = usage.OneValue
		}
		if !afterOption && standsForMany().MatchString(written) || strings.Contains(written, "ARGUMENTS") {
			read.Kind = usage.AnyWords
		}
	}
	return read
}

// isOptionName reports whether a word has only the characters of an option's name, and does not end in punctuation.
func isOptionName(word string) bool {
	isOther := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' && r != '.'
	}
	return !strings.ContainsFunc(word, isOther) && !text.EndsInAny(word, ".-")
}

func hasEllipsis(word string) bool {
	return strings.Contains(word, "...") || strings.Contains(word, "…")
}

// isOptional reports whether a word is in brackets or parentheses, which may reach over several lines.
func isOptional(word string) bool {
	return strings.HasPrefix(word, "[") || strings.HasPrefix(word, "(") || strings.HasSuffix(word, "]")
}

// isPlaceholder reports whether a word may stand for another: {name}, NAME, your-name or a word in Chinese.
func isPlaceholder(word string) bool {
	lower := strings.ToLower(word)
	isCapitals := word != lower && word == strings.ToUpper(word)
	isChinese := strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Han, r) })
	return isCapitals || isChinese || strings.ContainsAny(word, "{<") || isAnyValue(lower)
}

// isRemark reports whether a word starts a remark on the command before it.
func isRemark(word shell.Word, gap string) bool {
	switch word.Text {
	case "→", "←", "-", "—", "–", "——", "//", "=", "+", "/", ":", "or", "或", "REM", "::":
		return true
	}
	isAligned := strings.Contains(gap, "  ") && !strings.Contains(gap, `\`) && !strings.Contains(gap, "\n")
	return isAligned && !isOption(word.Text) || strings.HasPrefix(word.Text, "（")
}
