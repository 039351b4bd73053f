package analysis

import (
	"path/filepath"
	"testing"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// The command line applies only safe fixes, so its cases do not reach these.
func TestParameterGuesses(t *testing.T) {
	for _, c := range []struct{ before, after string }{
		{text.BOM + "n:\r\n  type: number # 个\r\n", text.BOM + "# 个\r\nn:\r\n  type: number\r\n"},
		{"a: {}\nn:\n  # why\n  required: false", "a: {}\n# why\nn:\n  required: false"},
		{`{"n": {"type": "int"}}`, `{"n": {"type": "number"}}`},
		{"n:\n  Type: number\n", "n:\n  type: number\n"},
		{"n:\n  type: string\n  default: 1.10\n", "n:\n  type: string\n  default: \"1.10\"\n"},
		{"mode: {}\nn:\n  depends_on: mdoe\n", "mode: {}\nn:\n  depends_on: mode\n"},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "SKILL.md")
		view := files.NewView().WithBuffers(map[string]string{
			path: "---\nname: mail\ndescription: Sorts mail.\n---\n",
			filepath.Join(dir, "config", "schema.yaml"): c.before,
		})
		var edits []text.Edit
		for _, f := range checkParameters(resolve.NewWorld(view, resolve.Host{NoHome: true}).Site(dir).Skill(path, nil)) {
			for _, fix := range f.Fixes {
				for _, e := range fix.Edits {
					edits = append(edits, e.Edit)
				}
			}
		}
		if got := text.Apply(c.before, edits); got != c.after {
			t.Errorf("%q became %q, want %q", c.before, got, c.after)
		}
	}
}
