package history_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"skillsp/dev/fixture"
	"skillsp/internal/files"
)

// twoCommits leaves the first one, which has the tag v1, checked out in ../checkout.
func (h repository) twoCommits() {
	h.write("a.md", "old\n")
	h.write("gone/b.sh exec", "gone\n")
	h.commit(".")
	h.git(".", "tag", "--annotate", "--message=first", "v1")
	h.git(".", "clone", ".", "../checkout")
	h.git(".", "rm", "-r", "gone")
	h.write("a.md", "new\n")
	h.commit(".")
}

func (h repository) expect(revision, checkout string) {
	h.t.Helper()
	past, err := h.at(".", revision)
	if err != nil {
		h.t.Fatal(err)
	}
	h.compare(past, ".", checkout)
}

func TestPastOfEachKindOfStore(t *testing.T) {
	for name, commands := range map[string][]string{
		"loose packs": {"maintenance run --task=loose-objects", "maintenance run --task=loose-objects"},
		"many packs":  {"repack", "multi-pack-index write", "commit-graph write --reachable", "prune-packed", "pack-refs --all"},
		"split index": {"update-index --split-index"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newRepository(t)
			h.twoCommits()
			for _, command := range commands {
				h.git(".", strings.Fields(command)...)
			}
			h.expect("HEAD", ".")
			h.expect("main~", "../checkout")
		})
	}
}

func TestPastOfReftable(t *testing.T) {
	usage, _ := exec.CommandContext(t.Context(), fixture.Program(t, "git"), "init", "-h").CombinedOutput() // -h ends with status 129
	if !strings.Contains(string(usage), "ref-format") && os.Getenv("CI") == "" {
		t.Skip("a reftable needs git 2.45 or later")
	}
	h := newRepository(t, "--ref-format=reftable", "--object-format=sha256")
	h.twoCommits()
	h.expect("HEAD", ".")
	h.expect("v1", "../checkout")
}

func TestPastTakesEveryNameOfACommit(t *testing.T) {
	h := newRepository(t)
	h.twoCommits()
	h.git(".", "branch", "技能", "v1")
	h.git(".", "branch", "--set-upstream-to=技能")
	for _, revision := range []string{"@{u}", "main@{upstream}", "main@{1}", "技能", h.git(".", "describe") + "~", h.git(".", "describe", "--long", "v1")} {
		h.expect(revision, "../checkout")
	}
	h.expect(":/change", ".")
}

func TestPastOfConvertedFiles(t *testing.T) {
	const gbk, utf16 = "\xbc\xbc\xc4\xdc\n", "\xff\xfea\x00\r\x00\n\x00"
	h := newRepository(t)
	h.write(".gitattributes", "*.id ident\n*.gbk working-tree-encoding=GBK\n*.cp working-tree-encoding=CP932\n"+
		"*.16 working-tree-encoding=UTF-16LE-BOM eol=crlf\n*.secret filter=rot\n")
	h.write("~/.gitconfig", "[filter \"rot\"]\nclean = tr a-z n-za-m\nsmudge = tr a-z n-za-m\n")
	for name, content := range map[string]string{
		"a.id": "$Id$\n", "a.gbk": gbk, "a.cp": "\x87\x40\n", "a.16": utf16, "a.secret": "plain\n", "b.secret": "plain\n",
	} {
		h.write(name, content)
	}
	h.commit(".")
	h.git(".", "rm", "a.id")
	h.git(".", "checkout", "HEAD", "a.id") // which expands it
	h.git(".", "clone", ".", "../checkout")
	h.expect("HEAD", "../checkout")

	h.write("a.id", "$Id$ changed\n")
	h.write("a.gbk", gbk+gbk)
	h.expect("HEAD", "../checkout")

	h.write("b.secret", "other\n")
	if err := os.Chtimes(h.Path("b.secret"), time.Time{}, time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	if past, err := h.at(".", "HEAD"); err != nil || past.View.Read(h.Path("b.secret")).Text == "other\n" {
		t.Errorf("the edit of a filtered file is not seen (%v)", err)
	}
}

func TestPastOfLFSPointers(t *testing.T) {
	large := strings.Repeat("a", files.MaxSize+1)
	h := newRepository(t)
	h.write(".gitattributes", "*.bin filter=lfs -text\n")
	for _, name := range []string{"same.bin", "edited.bin"} {
		h.write(name, fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sha256.Sum256([]byte(large)), len(large)))
	}
	h.commit(".")
	h.write("same.bin", large)
	h.write("edited.bin", large+"b")
	past, err := h.at(".", "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"same.bin": true, "edited.bin": false} {
		then, _ := past.View.Digest(h.Path(name))
		now, _ := files.NewView().Digest(h.Path(name))
		if same := string(then) == string(now); same != want {
			t.Errorf("%s is unchanged: %v", name, same)
		}
	}
}
