package message_test

import (
	"fmt"
	"strings"
	"testing"

	"skillsp/internal/message"
)

func TestPiecesAreTheTextWithItsPaths(t *testing.T) {
	a, b := message.Path{Full: "/p/a.md", Shown: "a.md"}, message.Path{Full: "/p/b.md", Shown: "b.md"}
	for want, m := range map[string]message.Message{
		"":                               {},
		"[a.md /p/a.md 0] quotes a.md:3": message.New("%s quotes %s", a, "a.md:3"),
		"see ([a.md:4 /p/a.md 4])":       message.New("see (%s)", message.At(a, 4)),
		"[b.md /p/b.md 0], then [a.md /p/a.md 0]": message.New("%[2]s, then %[1]s", a, b),
		"[a.md /p/a.md 0] and [b.md /p/b.md 0]":   message.And([]message.Path{a, b}),
		"A key in [a.md /p/a.md 0].\nNo.":         message.Lines(message.Sentence(message.New("a key in %s", a)), message.New("No.")),
		`2.5% "x" a` + "\x00b 7":                  message.New("%.1f%% %q %s %d", 2.5, message.New("x"), "a\x00b", 7),
	} {
		var plain, linked strings.Builder
		for _, piece := range m.Pieces() {
			plain.WriteString(piece.Text)
			if path, ok := piece.Arg.(message.Path); ok {
				fmt.Fprintf(&linked, "[%s %s %d]", piece.Text, path.Full, piece.Line)
			} else {
				linked.WriteString(piece.Text)
			}
		}
		if plain.String() != m.String() || linked.String() != want {
			t.Errorf("%q has the pieces %q, want %q", m, &linked, want)
		}
	}
}
