package analysis

import (
	"path/filepath"
	"testing"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// A UUID is a key only because of the name before it, which a message may have in another argument, or not at all.
func TestAKeyIsMaskedWithoutItsName(t *testing.T) {
	const key = "7c9e6679-7425-40de" + "-944b-e07fc1f90ae7"
	const masked = "************************************"
	path := filepath.Join(t.TempDir(), "SKILL.md")
	view := files.NewView().WithBuffers(map[string]string{path: "API_KEY=" + key + "\n"})
	for _, c := range []struct {
		said message.Message
		want string
	}{
		{message.New("%s=%s", "API_KEY", key), "API_KEY=" + masked},
		{message.New("%s is wrong", text.Quote(key)), `"` + masked + `" is wrong`},
		{message.New("see %s", message.Path{Full: path, Shown: key}), "see " + masked},
		{message.New("it ends in %s", "e07fc1f90ae7"), "it ends in ************"},
	} {
		if got := maskMessage(view, finding.Finding{Path: path, Message: c.said}).String(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
