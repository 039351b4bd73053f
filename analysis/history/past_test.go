package history_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/history"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/internal/files"
)

var histories = flag.Int("histories", 8, "how many seeded histories to compare with git")

// repository is a project with the real git at hand.
type repository struct {
	fixture.Project
	t *testing.T
}

func newRepository(t *testing.T, options ...string) repository {
	h := repository{fixture.NewProject(t, &txtar.Archive{}), t}
	h.Host.Env["GIT_CONFIG_NOSYSTEM"] = "1"
	h.git(".", append([]string{"init", "--initial-branch=main", "--template="}, options...)...)
	return h
}

func (h repository) git(dir string, args ...string) string {
	h.t.Helper()
	return strings.TrimSpace(h.Git(h.t, append([]string{"-C", h.Path(dir), "-c", "protocol.file.allow=always"}, args...)...))
}

func (h repository) write(title, content string) {
	h.Write(h.t, txtar.File{Name: title, Data: []byte(content)})
}

func (h repository) commit(dir string) {
	h.git(dir, "add", "--all")
	h.git(dir, "commit", "--allow-empty", "--message=change")
}

func (h repository) at(dir, revision string) (*history.Past, error) {
	past, err := history.At(workspace.New(workspace.Options{Host: h.Host, Launch: h.Path(dir)}), h.Path(dir), revision)
	if err == nil {
		h.t.Cleanup(past.Close)
	}
	return past, err
}

// readAll returns why a revision, or any file of it, cannot be read.
func (h repository) readAll(dir, revision string) error {
	past, err := h.at(dir, revision)
	if err != nil {
		return err
	}
	contents(past.View, h.Path(dir), h.Path(dir), map[string]string{})
	return past.Err()
}

// scramble turns some names into a file, a folder, a link or nothing.
func (h repository) scramble(random *rand.Rand, top string) {
	names := []string{"a", "b.md", "c.sh", "zażółć 技能"}
	pick := func() string { return names[random.IntN(len(names))] }
	for range 8 {
		name := top
		for range 1 + random.IntN(3) {
			if info, err := os.Lstat(h.Path(name)); err == nil && !info.IsDir() {
				_ = os.Remove(h.Path(name))
			}
			name += "/" + pick()
		}
		if err := os.RemoveAll(h.Path(name)); err != nil {
			h.t.Fatal(err)
		}
		content := strings.Repeat("a line that packs well\n", 40*random.IntN(3)) + []string{"", "x", "x\n", "\x00\n"}[random.IntN(4)]
		switch random.IntN(6) {
		case 0:
		case 1:
			h.write(name+" -> "+pick(), "")
		case 2:
			h.write(name+" exec", content)
		default:
			h.write(name, content)
		}
	}
}

// contents describes each file and link below a folder.
func contents(view *files.View, top, dir string, into map[string]string) map[string]string {
	entries, _ := view.List(dir)
	for _, e := range entries {
		path := files.Child(dir, e.Name)
		switch {
		case e.Name == ".git":
		case e.Link:
			into[files.Show(top, path)] = fmt.Sprint("link ", e.Kind, files.Show(top, view.Real(path)))
		case e.Kind == files.Folder:
			contents(view, top, path, into)
		default:
			into[files.Show(top, path)] = fmt.Sprint(view.IsExecutable(path), view.Read(path).Err, view.Read(path).Text)
		}
	}
	return into
}

func (h repository) compare(past *history.Past, top, checkout string) {
	h.t.Helper()
	got := contents(past.View, h.Path(top), h.Path(top), map[string]string{})
	want := contents(files.NewView(), h.Path(checkout), h.Path(checkout), map[string]string{})
	now := slices.Collect(maps.Values(contents(files.NewView(), h.Path(top), h.Path(top), map[string]string{})))
	for _, name := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
		// Git sees no change in line ends that it converts, so such a file is left as it is now, even if it has moved.
		kept := slices.ContainsFunc(now, func(text string) bool {
			return strings.HasSuffix(text, "<nil>"+past.View.Read(h.Path(top+"/"+name)).Text)
		})
		if got[name] != want[name] && (!kept || strings.ReplaceAll(got[name], "\r", "") != strings.ReplaceAll(want[name], "\r", "")) {
			h.t.Errorf("%s is %.60q, but in a checkout %.60q", name, got[name], want[name])
		}
	}
	if err := past.Err(); err != nil {
		h.t.Error(err)
	}
}

func TestPastEqualsCheckout(t *testing.T) {
	for seed := range *histories {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h, random := newRepository(t, "--object-format="+[]string{"sha1", "sha1", "sha256"}[seed%3]), rand.New(rand.NewPCG(uint64(seed), 0))
			h.write("sub/keep", "")
			h.write(".gitignore", "*.local\n")
			h.write(".gitattributes", []string{"", "*.sh eol=crlf\n", "* text=auto\n*.sh eol=lf\n", "*.md -text\n"}[random.IntN(4)])
			h.write("~/.gitconfig", "[core]\nautocrlf = "+[]string{"false", "true", "input"}[random.IntN(3)])
			for i := range 3 {
				h.scramble(random, ".")
				h.commit(".")
				if i == 0 {
					h.git(".", "tag", "--annotate", "--message=first", "v1")
				}
				if random.IntN(3) == 0 {
					h.git(".", "gc")
				}
			}
			top, revisions := "../other", []string{"HEAD", "HEAD~2", "main^", "v1", "v1^{}", "@~1^1", h.git(".", "rev-parse", "--short", "HEAD~")}
			switch seed % 4 {
			case 0:
				top = "."
			case 1:
				h.git(".", "worktree", "add", "--detach", top)
				h.commit(top)
			case 2:
				h.git(".", "clone", "--shared", ".", top)
				revisions = []string{"origin/main~2", "origin^", "v1"}
			case 3:
				h.git(".", "clone", "--no-local", ".", top)
			}
			h.scramble(random, top)
			h.write(top+"/sub/notes.local", "ignored")
			for i := range 2 {
				revision, checkout := revisions[random.IntN(len(revisions))], fmt.Sprint("../checkout", i)
				past, err := h.at(top+"/sub", revision)
				if err != nil {
					t.Fatal(err)
				}
				h.git(top, "worktree", "add", "--detach", h.Path(checkout), revision)
				h.write(checkout+"/sub/notes.local", "ignored")
				h.compare(past, top, checkout)
			}
		})
	}
}

func TestPastOfSubmodule(t *testing.T) {
	h := newRepository(t)
	h.write("../library/a.md", "old\n")
	h.git("../library", "init")
	h.commit("../library")
	h.git(".", "submodule", "add", h.Path("../library"), "vendor")
	h.commit(".")
	h.git(".", "clone", "--recurse-submodules", ".", "../checkout")
	h.write("vendor/a.md", "new\n")
	h.write("vendor/b.md", "new\n")
	h.commit("vendor")
	past, err := h.at(".", "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	h.compare(past, ".", "../checkout")
}

func TestPastOfSparseCheckout(t *testing.T) {
	for _, index := range []string{"--sparse-index", "--no-sparse-index"} {
		h := newRepository(t)
		h.write("in/a.md", "a\n")
		h.write("out/b.md", "b\n")
		h.write("out/deep/c.md", "c\n")
		h.commit(".")
		h.git(".", "rm", "out/deep/c.md")
		h.commit(".")
		h.git(".", "sparse-checkout", "set", index, "in")
		past, err := h.at(".", "HEAD~")
		if err != nil {
			t.Fatal(err)
		}
		h.compare(past, ".", ".")
	}
}

func TestPastErrorsNameTheFix(t *testing.T) {
	h := newRepository(t)
	for _, content := range []string{"one", "two"} {
		h.write("a.md", content)
		h.commit(".")
	}
	h.git(".", "config", "uploadpack.allowFilter", "true")
	h.git(".", "clone", "--no-local", "--depth=1", ".", "../shallow")
	h.git(".", "clone", "--no-local", "--filter=blob:none", ".", "../partial")
	h.git(".", "init", "../empty")
	for _, c := range [][3]string{
		{"../shallow", "HEAD~", "git fetch --unshallow"},
		{"../shallow", "origin/other", "fetch-depth: 0"},
		{"../partial", "HEAD~", "git diff --stat HEAD~"},
		{"../empty", "HEAD", "Make a first commit"},
		{"~/", "HEAD", "not in a git repository"},
		{".", "mian", "Check its spelling"},
		{".", "HEAD~2", "no such parent"},
		{".", "HEAD^2", "no such parent"},
		{".", "@{u}", "no upstream"},
		{".", "--all", "is not a revision"},
		{".", "^main", "is a range"},
		{".", strings.Repeat("a", 40), "Check its spelling"},
		{".", "main...HEAD", "git merge-base"},
		{".", h.git(".", "rev-parse", "HEAD:a.md"), "is not a commit"},
	} {
		if err := h.readAll(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s in %s: got %v, want %q", c[1], filepath.Base(c[0]), err, c[2])
		}
	}
	h.git("../partial", "diff", "--stat", "HEAD~")
	if err := h.readAll("../partial", "HEAD~"); err != nil {
		t.Errorf("after the fix: %v", err)
	}
}
