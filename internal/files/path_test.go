package files

import "testing"

func TestWindowsPaths(t *testing.T) {
	for _, c := range []struct{ dir, path, want string }{
		{`C:\work`, `C:\work\my skills\SKILL.md`, "my skills/SKILL.md"},
		{`C:\`, `C:\work\a.md`, "work/a.md"},
		{`\\host\share`, `\\host\share\a\b.md`, "a/b.md"},
		{`C:\work`, `C:\workshop\a.md`, ""},
		{`C:\work`, `D:\work\a.md`, ""},
	} {
		got, ok := below(c.dir, c.path, `\`)
		if got != c.want || ok != (c.want != "") {
			t.Errorf("%s in %s gives %q, %v", c.path, c.dir, got, ok)
		}
	}
}
