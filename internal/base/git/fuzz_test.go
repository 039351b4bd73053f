package git

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"

	"skillsp/internal/base/files"
)

func FuzzObjects(f *testing.F) {
	hash := strings.Repeat("a", 20)
	f.Add("100644 a\x00" + hash + "40000 ..\x00" + hash + "120000 .GIT\x00" + hash)
	f.Add("tree " + hash + hash + "\nparent " + hash + hash + "\nobject b\n\nparent c")
	f.Fuzz(func(t *testing.T, src string) {
		if c, _ := parseCommit(plumbing.ZeroHash, src); len(c.parents) > strings.Count(src, "parent") {
			t.Errorf("%q gives %+v", src, c)
		}
		entries, _ := parseTree(src)
		for _, e := range entries {
			if filepath.Dir(filepath.Join("top", e.name)) != "top" || strings.EqualFold(e.name, ".git") {
				t.Errorf("%q gives the name %q", src, e.name)
			}
		}
	})
}

// FuzzFiles gives any text to one of the files that git keeps beside its objects.
func FuzzFiles(f *testing.F) {
	seeds := [][2]string{
		{".git/index", "DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + strings.Repeat("\x00", 61) + "\x01a\x00TREE\x00\x00\x00\x06\x00-1 0\n" + strings.Repeat("\x00", 20)},
		{".git/index", "DIRC\x00\x00\x00\x04\x00\x00\x00\x01" + strings.Repeat("\x00", 61) + "\x01\x00a\x00" + strings.Repeat("\x00", 20)},
		{".git/config", "[core]\n\tignoreCase = true\n[includeIf \"gitdir/i:./[a-z]*/\"]\n\tpath = \"a\\\\b\"\n"},
		{".git/info/attributes", "*.md text eol=crlf\n[[:alpha:]]* -text\n"},
		{".gitignore", "**/a/**\n![!a-c]?\\ \n/b/\n"},
	}
	for i, seed := range seeds {
		f.Add(uint8(i), seed[1])
	}
	dir := files.NewView().Real(f.TempDir())
	f.Fuzz(func(t *testing.T, which uint8, src string) {
		tree := files.Tree{".git/HEAD": files.NodeOf("ref: refs/heads/main\n"), seeds[int(which)%len(seeds)][0]: files.NodeOf(src)}
		r, _ := Open(files.NewView().Mount(dir, tree), dir, User{})
		if index, err := r.Index(); err != nil && index != nil {
			t.Errorf("%q gives both an index and %v", src, err)
		}
		r.lineEnds(parseAttributes(src, dir), filepath.Join(dir, "a.md"))
		if filter, err := r.Filter(dir); err == nil {
			_, _ = filter.Admitting("a").Keeps("a", false) // it must only return
		}
	})
}
