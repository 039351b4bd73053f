package text

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMaskFindsAKeyAtAnyOffset(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"a", "żółw", "some-rather-long-kebab-name", "\n", "", "nineteen_characters"}
	for range 2000 {
		var before strings.Builder
		for range random.IntN(12) {
			before.WriteString(words[random.IntN(len(words))] + " ")
		}
		after := strings.Repeat(" x", random.IntN(3))
		got, want := Mask(before.String()+"AKIA"+strings.Repeat("Q7", 8)+after), before.String()+"AKIA"+strings.Repeat("*", 16)+after
		if got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestMaskedJSONIsJSON(t *testing.T) {
	line := strings.Repeat("Q7r", 22)
	src, err := json.MarshalIndent(map[string]any{
		"a": "-----BEGIN " + "PRIVATE KEY-----\n" + line + "\n\x1b" + line, "b": 12, "c": []string{line, "token \x1b" + line},
	}, "", " ")
	masked := Mask(string(src))
	if err != nil || !json.Valid([]byte(masked)) || !strings.Contains(masked, `\n`+strings.Repeat("*", len(line))) {
		t.Errorf("got %s and %v", masked, err)
	}
}

func TestMaskFileHidesAKeyInUTF16(t *testing.T) {
	wide := strings.Join(strings.Split("AKIA"+strings.Repeat("Q7", 8), ""), "\x00") + "\x00"
	if got := MaskFile("a.json", wide); got != strings.Repeat("*\x00", 20) {
		t.Errorf("got %q", got)
	}
}
