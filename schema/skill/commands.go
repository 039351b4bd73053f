package skill

import (
	"slices"
	"strings"

	"skillsp/internal/text"
)

func isScriptExtension(extension string) bool {
	switch extension {
	case "py", "sh", "bash", "zsh", "js", "mjs", "cjs", "ts", "rb", "pl", "php", "ps1", "R":
		return true
	}
	return false
}

// commands reads the scripts that the lines of a code block run.
func (s *scanner) commands(span text.Span) {
	for word := range s.fileNames(span, isScriptExtension) {
		path := word.In(s.src)
		if isPath(path) && runs(s.CommandBefore(span.Start, word.Start), path) {
			s.add(InCommand, word)
		}
	}
}

// runs reports whether the start of a line makes a command of a script.
func runs(before, script string) bool {
	words := wordsBeforeOptions(before)
	if len(words) == 0 {
		// A line that opens with a quote or is indented lists files.
		return strings.HasPrefix(script, "./") || strings.HasPrefix(script, `.\`) || before == "" && strings.ContainsAny(script, `/\`)
	}
	if slices.Contains([]string{"$", "&&", "|", "&"}, lastProgram(words)) {
		return strings.ContainsAny(script, `/\`)
	}
	return isInterpreter(lastProgram(words))
}

// StartsScript reports whether the start of a command ends in a program, and its options, that runs the next word as a script.
func StartsScript(before string) bool {
	words := wordsBeforeOptions(before)
	return len(words) > 0 && isInterpreter(lastProgram(words))
}

func wordsBeforeOptions(before string) []string {
	words := strings.Fields(strings.TrimRight(before, `"'`))
	for len(words) > 0 && len(words[len(words)-1]) > 1 && words[len(words)-1][0] == '-' {
		words = words[:len(words)-1]
	}
	return words
}

// lastProgram returns the last word without its folder and its version.
func lastProgram(words []string) string {
	last := words[len(words)-1]
	return strings.TrimRight(last[strings.LastIndexAny(last, "/(")+1:], "0123456789.")
}

func isInterpreter(program string) bool {
	switch program {
	case "python", "py", "bash", "sh", "zsh", "source", "node", "bun", "tsx",
		"ts-node", "run", "ruby", "perl", "php", "pwsh", "powershell", "Rscript":
		return true
	}
	return false
}
