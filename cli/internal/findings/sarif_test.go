package findings

import "testing"

func TestSARIFPathsOfEverySystem(t *testing.T) {
	for path, want := range map[string]string{
		"my skills/a#b.md":  "my%20skills/a%23b.md",
		"a:b/SKILL.md":      "./a:b/SKILL.md",
		"/home/规/SKILL.md":  "file:///home/%E8%A7%84/SKILL.md",
		"C:/my skills/a.md": "file:///C:/my%20skills/a.md",
		"//host/share/a.md": "file://host/share/a.md",
	} {
		if got := sarifURI(path); got != want {
			t.Errorf("%s gives %s", path, got)
		}
	}
}
