package shlex_test

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"skillsp/dev/fixture"
	"skillsp/internal/shlex"
)

const oracle = `
import json, shlex, sys

def split(line):
    try:
        return shlex.split(line)
    except ValueError:
        return None

json.dump([split(line) for line in json.loads(sys.stdin.buffer.read())], sys.stdout)
`

func randomLines() []string {
	pieces := []string{" ", " ", "\t", "\n", "\r", "\f", "'", `"`, `\`, `""`, "a", "--x=", "#", "$", "|", "ż", "文", "\u3000", "\u00a0", "\x00"}
	random := rand.New(rand.NewPCG(1, 2))
	lines := make([]string, 10_000)
	for i := range lines {
		for range random.IntN(12) {
			lines[i] += pieces[random.IntN(len(pieces))]
		}
	}
	return lines
}

func texts(words []shlex.Word) (all []string) {
	for _, word := range words {
		all = append(all, word.Text)
	}
	return all
}

func TestSplitAgreesWithPython(t *testing.T) {
	lines := randomLines()
	var want [][]string
	fixture.AskJSON(t, exec.CommandContext(t.Context(), fixture.Program(t, "python3"), "-I", "-c", oracle), lines, &want)
	for i, line := range lines {
		words, unfinished := shlex.Split(line)
		if rejected := want[i] == nil; rejected != (unfinished >= 0) || !slices.Equal(texts(words), want[i]) {
			t.Fatalf("%q: got %q, unfinished at %d; Python gives %q", line, texts(words), unfinished, want[i])
		}
		if unfinished >= 0 && !strings.ContainsAny(line[unfinished:unfinished+1], `"'\`) {
			t.Fatalf("%q: offset %d is no quote and no backslash", line, unfinished)
		}
		for _, word := range words {
			if alone, _ := shlex.Split(word.Span.In(line)); !slices.Equal(texts(alone), []string{word.Text}) {
				t.Fatalf("%q: the span of %q has %q", line, word.Text, texts(alone))
			}
		}
	}
}

func TestSplitUndoesQuote(t *testing.T) {
	for _, word := range randomLines() {
		words, _ := shlex.Split(shlex.Quote(word) + " next")
		if !slices.Equal(texts(words), []string{word, "next"}) {
			t.Fatalf("%q comes back as %q", word, texts(words))
		}
	}
}
