package calls

import (
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/memo"
	"skillsp/internal/shell"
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

var (
	standsForMany = memo.Regexp(`(?i)arg|opt|flag|param|command|cmd|\bsub|action|s\W*$|参数|选项|命令`)
	// Words that stand for any option, or for the arguments as a whole.
	anyOption = memo.Regexp(`(?i)^(?:--?(?:args?|arguments?|options?|opt|flags?|params?|parameters?|x{2,}|foo|bar)(?:\d|[-_](?:key|name))?|args|arguments|options|flags|params)$`)
	anyValue  = memo.Regexp(`(?i)^(?:(?:your|my|some)[-_].*|x{2,}|value\d?|command|subcommand|action)$`)
)

// documentedWord reads a word of a command that a model or a person completes. It follows the words before.
func documentedWord(word shell.Word, isMasked bool, before []usage.Word) usage.Word {
	read := executedWord(word)
	written := word.Text
	afterOption := len(before) > 0 && before[len(before)-1].Kind == usage.Literal && isOption(before[len(before)-1].Text)
	name, value, hasValue := strings.Cut(written, "=")
	isPlainOption := isOption(name) && optionName().MatchString(name)
	switch {
	case anyOption().MatchString(name), strings.TrimSpace(written) == "" && written != "":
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

var optionName = memo.Regexp(`^--?\w(?:[\w.-]*\w)?$`)

func hasEllipsis(word string) bool {
	return strings.Contains(word, "...") || strings.Contains(word, "…")
}

// isOptional reports whether a word is in brackets or parentheses, which may reach over several lines.
func isOptional(word string) bool {
	return strings.HasPrefix(word, "[") || strings.HasPrefix(word, "(") || strings.HasSuffix(word, "]")
}

// isPlaceholder reports whether a word may stand for another: {name}, NAME, your-name or a word in Chinese.
func isPlaceholder(word string) bool {
	isCapitals := word == strings.ToUpper(word) && word != strings.ToLower(word)
	isChinese := strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	return isCapitals || isChinese || strings.ContainsAny(word, "{<") || anyValue().MatchString(word)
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
