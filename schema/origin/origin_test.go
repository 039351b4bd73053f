package origin

import "testing"

func TestCredentialsAreDropped(t *testing.T) {
	for source, want := range map[string]string{
		"acme/skills":                             "acme/skills",
		"@acme/skills":                            "@acme/skills",
		"git@example.com:acme/skills.git":         "git@example.com:acme/skills.git",
		"https://example.com/@acme/skills":        "https://example.com/@acme/skills",
		"https://token@example.com/a.git":         "https://example.com/a.git",
		"https://me:p@s/s?w#d@example.com/a.git":  "https://example.com/a.git",
		"git:https://me:secret@example.com/a.git": "git:https://example.com/a.git",
		"git+ssh://me:secret@example.com/a.git":   "git+ssh://example.com/a.git",
		"me:secret@example.com:acme/a.git":        "example.com:acme/a.git",
		"https://example.com/a.zip?sig=secret#b":  "https://example.com/a.zip",
	} {
		if got := withoutCredentials(source); got != want {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
	}
}
