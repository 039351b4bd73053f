package git

import (
	"strings"
	"testing"

	"skillsp/internal/files"
)

// FuzzPatterns gives any text to the readers of ignore files and attributes.
func FuzzPatterns(f *testing.F) {
	f.Add("*.md text eol=crlf ident working-tree-encoding=GBK\n[[:alpha:]]* -text !ident\n")
	f.Add("**/a/**\n![!a-c]?\\ \n/b/\n")
	dir := files.NewView().Real(f.TempDir())
	f.Fuzz(func(t *testing.T, src string) {
		r := locate(files.NewView().Mount(dir, files.Tree{".gitignore": files.NodeOf(src)}), "", dir, User{})
		const blob = "one\ntwo\n"
		c := r.conversion(parseAttributes(src, dir), files.Child(dir, "a.md"))
		if back := c.checkIn(c.checkOut(blob, strings.Repeat("a", 40))); back != blob {
			t.Errorf("with %q a blob comes back as %q", src, back)
		}
		if filter, err := r.Filter(dir); err == nil {
			_, _ = filter.Admitting("a").Keeps("a", false) // it must only return
		}
	})
}
