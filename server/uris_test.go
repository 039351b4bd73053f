package server

import (
	"testing"

	"go.lsp.dev/uri"
)

func TestWindowsURIs(t *testing.T) {
	for sent, want := range map[string]string{
		"file:///c%3A/my%20skills/SKILL.md": `C:\my skills\SKILL.md`, // VS Code
		"file:///C:/my%20skills/SKILL.md":   `C:\my skills\SKILL.md`, // Neovim, Helix
		"file:///d:/%E8%A7%84/a%23b.md":     `D:\规\a#b.md`,
		"file://host/share/SKILL.md":        `\\host\share\SKILL.md`,
	} {
		parsed := uri.MustParse(sent)
		path := capitalDrive(uri.FsPathFor(parsed, uri.PlatformWindows, false))
		if back := uri.FileFor(uri.PlatformWindows, path); path != want || back != parsed {
			t.Errorf("%s gives %s, and then %s", sent, path, back)
		}
	}
}
