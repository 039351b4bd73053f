package calls

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/usage"
)

// This file chooses and compares the names of options, subcommands and choices.

var (
	plainName       = memo.Regexp(`^[\pL\pN_.:-]{1,60}$`)
	alternativeMark = memo.Regexp(`[/|]|[-_ ]or[-_ ]`)
)

// mainName returns an argument's name for a message.
func mainName(a *usage.Argument) string { return text.Excerpt(a.Name()) }

func mainNames(arguments []*usage.Argument) (names []string) {
	for _, a := range arguments {
		names = append(names, mainName(a))
	}
	return names
}

func subcommandNames(command *usage.Command) (names []string) {
	for _, subcommand := range command.Subcommands {
		names = append(names, subcommand.Names[0])
	}
	return names
}

func excerpts(names []string) (short []string) {
	for _, name := range names {
		short = append(short, text.Excerpt(name))
	}
	return short
}

func listOr(names []string) message.Message { return message.OrMore(names, maxListed) }

// parts returns the words of a name in lower case.
func parts(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' })
}

// bare returns a name without its dashes, underscores and capitals.
func bare(name string) string { return strings.Join(parts(name), "") }

// nearest returns the candidate that a name misspells, or else the only one that differs from it by a word. It
// returns "" if there is none.
func nearest(name string, candidates []string) string {
	written, bareName := parts(name), bare(name)
	var kept, bareNames, related []string
	for _, candidate := range candidates {
		known := parts(candidate)
		bareCandidate := strings.Join(known, "")
		if bareCandidate == bareName {
			return candidate
		}
		if negates(bareCandidate, bareName) || negates(bareName, bareCandidate) {
			continue
		}
		kept, bareNames = append(kept, candidate), append(bareNames, bareCandidate)
		if differsByWord(written, known) {
			related = append(related, candidate)
		}
	}
	if near := text.Nearest(bareName, bareNames); near != "" {
		return kept[slices.Index(bareNames, near)]
	}
	if len(related) == 1 {
		return related[0]
	}
	return ""
}

// negates reports whether a bare name is another one with "no" or "un" before it.
func negates(name, other string) bool {
	prefix, found := strings.CutSuffix(name, other)
	return found && (prefix == "no" || prefix == "un")
}

// differsByWord reports whether two names may mean the same, as --output and --output-dir do, or --file and --input.
// But --skip-cache is the opposite of --cache, and --speed-limit is more than --speed.
func differsByWord(written, known []string) bool {
	saysNothing := func(word string) bool { return slices.Contains([]string{"file", "path", "name", "id"}, word) }
	meansInput := func(word string) bool {
		return slices.Contains([]string{"file", "input", "path", "source", "src"}, word)
	}
	n := len(written)
	switch {
	case n == 0:
		return false
	case len(known) == n+1 && slices.Equal(known[1:], written):
		return !slices.Contains([]string{"skip", "disable", "exclude", "min", "max"}, known[0])
	case len(known) == n+1:
		return slices.Equal(known[:n], written)
	case len(known) == n-1:
		return slices.Equal(known, written[:n-1]) && saysNothing(written[n-1])
	}
	return n == 1 && len(known) == 1 && meansInput(written[0]) && meansInput(known[0])
}

// listsAlternatives reports whether a word offers several names, as in add/remove.
func listsAlternatives(word string, names []string) bool {
	alternatives := alternativeMark().Split(word, -1)
	return len(alternatives) > 1 && slices.ContainsFunc(alternatives, func(name string) bool { return slices.Contains(names, name) })
}
