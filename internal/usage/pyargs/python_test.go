package pyargs_test

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"skillsp/dev/fixture"
	"skillsp/internal/python"
	"skillsp/internal/usage"
	"skillsp/internal/usage/pyargs"
)

// trial is a script and the lines to try on it.
type trial struct {
	Script string
	Lines  [][]string
	Rerun  bool
}

// askPython returns a letter for each line of each trial, as testdata/verdicts.py describes.
func askPython(t *testing.T, trials []trial) (verdicts []string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), fixture.ProgramSince(t, "python3", "--version", "3.9"), "-I", "testdata/verdicts.py")
	fixture.AskJSON(t, cmd, trials, &verdicts)
	return verdicts
}

func literal(words []string) usage.Line {
	line := usage.Line{Complete: true}
	for _, word := range words {
		line.Words = append(line.Words, usage.Word{Text: word})
	}
	return line
}

func isOpen(c *usage.Command) bool {
	return c == nil || c.Open || slices.ContainsFunc(c.Subcommands, isOpen)
}

func TestAgreesWithPython(t *testing.T) {
	g := &generator{Rand: rand.New(rand.NewPCG(1, 2))}
	trials := make([]trial, 400)
	if testing.Short() {
		trials = trials[:60]
	}
	for i := range trials {
		p := g.plan(0)
		trials[i].Script = g.script(p)
		for range 40 {
			words := g.line(p)
			for range pick(g, 0, 0, 1, 1, 2) {
				words = g.damage(words)
			}
			trials[i].Lines = append(trials[i].Lines, words)
		}
	}
	accepted, rejected, found := 0, 0, 0
	for i, verdicts := range askPython(t, trials) {
		script := trials[i].Script
		program := pyargs.Read(python.Parse(script))
		if isOpen(program) {
			t.Fatalf("not read completely:\n%s", script)
		}
		takesAnyWords := strings.Contains(script, "nargs=1") || strings.Contains(script, "nargs=2")
		for j, words := range trials[i].Lines {
			lines := []usage.Line{literal(words)}
			switch verdicts[j] {
			case 'r':
				rejected++
				found += min(1, len(usage.Check(program, lines[0])))
				continue
			case 'a':
				accepted++
				lines = append(lines, g.blurred(words, takesAnyWords)...)
			}
			for _, line := range lines {
				if problems := usage.Check(program, line); problems != nil {
					t.Fatalf("Python accepts %q, but %s has %s\n%s", words, show(line), describe(problems), script)
				}
			}
		}
	}
	t.Logf("Python accepts %d lines and rejects %d, of which %d are found", accepted, rejected, found)
	if accepted < rejected/3 || rejected < accepted/3 || found < rejected*88/100 {
		t.Error("too few lines are accepted, rejected or found")
	}
}

// blurred returns lines that say less than the words do, as documentation does.
func (g *generator) blurred(words []string, takesAnyWords bool) []usage.Line {
	from := g.IntN(len(words) + 1)
	to := from + g.IntN(len(words)-from+1)
	fragment := literal(words[:to])
	fragment.Complete = false
	placeholders := literal(words)
	for i, word := range words {
		name, _, hasValue := strings.Cut(word, "=")
		switch {
		case g.oneIn(2):
		case !strings.HasPrefix(word, "-"):
			placeholders.Words[i] = usage.Word{Kind: usage.OneValue, Text: "<value>"}
		case hasValue && !strings.Contains(word, " "):
			placeholders.Words[i] = usage.Word{Kind: usage.OptionWithValue, Text: name + "="}
		}
	}
	// An ellipsis does not stand for "--", nor for an option whose values follow it and look like options.
	isDashed := func(word string) bool { return strings.HasPrefix(word, "-") }
	if slices.Contains(words[from:to], "--") || takesAnyWords && slices.ContainsFunc(words[to:min(to+2, len(words))], isDashed) {
		return []usage.Line{fragment, placeholders}
	}
	ellipsis := literal(words)
	ellipsis.Words = slices.Replace(ellipsis.Words, from, to, usage.Word{Kind: usage.AnyWords, Text: "..."})
	return []usage.Line{fragment, placeholders, ellipsis}
}
