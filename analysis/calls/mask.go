package calls

import (
	"strings"

	"skillsp/internal/memo"
)

// filler replaces each byte of a placeholder. A shell takes it as a letter, and no command has it.
const filler = '\x1f'

func hasMask(s string) bool { return strings.IndexByte(s, filler) >= 0 }

var (
	// The notations of a synopsis, which a shell would read as redirections, pipes or several words.
	notation = memo.Regexp(`<[^\s<>(&][^<>\n]{0,200}(?:<[^\s<>][^<>\n]*>[^<>\n]*)*>` +
		`|\[[^\s\[\]][^\[\]\n]*(?:\[[^\[\]\n]*\][^\[\]\n]*)*\]` +
		`|\{\{[^{}\n]*\}\}` +
		`|(?:^|[ \t=/])\{[^\s{}][^{}\n]*\}` +
		`|[ \t]\([^()\n]*\)` +
		`|[\w.-]+(?:\\?\|[\w.-]+)+`)
	prompt = memo.Regexp(`(?m)^[ \t]*(?:\$|>|%|PS>) `)
	// The lines that follow are commands, and not data.
	shellInput = memo.Regexp(`(?m)^[\w/ ]*\bbash *<<-? *['"]?\w+['"]?`)
	// PowerShell and cmd continue a line with other marks, and some authors escape the backslash.
	continuation = memo.Regexp("(?m) (?:[`^]|\\\\\\\\)\r?$")
)

// mask turns documented commands into shell code of the same length. It fills the placeholders, and removes the prompts.
func mask(code string) string {
	if !strings.ContainsAny(code, "<[{(|$>%`^\\") {
		return code
	}
	out := []byte(strings.ReplaceAll(code, ` \| `, "  | ")) // as a table escapes a pipe
	if strings.Contains(code, "$ ") || strings.Contains(code, "% ") || strings.Contains(code, "> ") {
		for _, at := range prompt().FindAllStringIndex(code, -1) {
			// On a continued line, an indented ">" is a redirection.
			isContinued := strings.HasSuffix(strings.TrimRight(code[:at[0]], "\r\n"), `\`)
			if !isContinued || code[at[0]] == '>' && strings.HasPrefix(code, "$ ") || strings.HasPrefix(code[at[1]:], "-") {
				fill(out[at[0]:at[1]], ' ')
			}
		}
	}
	if strings.ContainsAny(code, "`^") || strings.Contains(code, `\\`) {
		for _, at := range continuation().FindAllStringIndex(code, -1) {
			mark := out[at[0] : at[0]+len(strings.TrimSuffix(code[at[0]:at[1]], "\r"))]
			fill(mark, ' ')
			mark[len(mark)-1] = '\\'
		}
	}
	if strings.Contains(code, "<<") {
		for _, at := range shellInput().FindAllStringIndex(code, -1) {
			fill(out[at[0]:at[1]], ' ')
		}
	}
	start := 0
	for line := range strings.Lines(code) {
		if strings.ContainsAny(line, "<[{(|") {
			fillNotations(out[start:], line)
		}
		start += len(line)
	}
	return string(out)
}

func fillNotations(out []byte, line string) {
	for _, at := range notation().FindAllStringIndex(line, -1) {
		found := strings.TrimLeft(line[at[0]:at[1]], " \t=/")
		if strings.Count(found, `"`)%2 == 0 && strings.Count(found, "'")%2 == 0 {
			fill(out[at[1]-len(found):at[1]], filler)
		}
	}
}

func fill(bytes []byte, with byte) {
	for i := range bytes {
		bytes[i] = with
	}
}
