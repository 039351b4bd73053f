package refactor_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/internal/change"
	"skillsp/internal/text"
)

// project is an archive on the disk, to which changes are applied as an editor would.
type project struct {
	fixture.Project
	t *testing.T
}

func lay(t *testing.T, archive *txtar.Archive) project {
	return project{fixture.NewProject(t, archive), t}
}

// eachCase runs on the files of every case of the command line and the server.
func eachCase(t *testing.T, run func(t *testing.T, archive *txtar.Archive)) {
	each := func(t *testing.T, _ string, archive *txtar.Archive) { run(t, archive) }
	fixture.EachCase(t, "../..", each)
	fixture.Each(t, "../../testdata/lsp/*.txtar", each)
}

func (p project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p project) snapshot() *workspace.Snapshot {
	return workspace.New(workspace.Options{Host: p.Host, Launch: p.Dir, Roots: []string{p.Dir}})
}

func (p project) findings() []finding.Finding { return p.snapshot().Check([]string{p.Dir}).Findings }

// apply makes a change, and returns the way back. It fails on an edit that
// could harm a byte next to it.
func (p project) apply(set change.Set) (undo func()) {
	p.t.Helper()
	var back []func() error
	for _, create := range set.Creates {
		back = append(back, p.makeFolder(filepath.Dir(create.Path)), func() error { return os.Remove(create.Path) })
		file, err := os.OpenFile(create.Path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		p.must(err)
		_, err = file.WriteString(create.Text)
		p.must(err)
		p.must(file.Close())
	}
	byPath := map[string][]text.Edit{}
	for _, edit := range set.Edits {
		byPath[edit.Path] = append(byPath[edit.Path], edit.Edit)
	}
	for path, edits := range byPath {
		data, err := os.ReadFile(path)
		p.must(err)
		p.checkEdits(set.Title.String(), string(data), edits)
		p.must(os.WriteFile(path, []byte(text.Apply(string(data), edits)), 0o600))
		back = append(back, func() error { return os.WriteFile(path, data, 0o600) })
	}
	for _, move := range set.Moves {
		aside := move.From + "~" // on a disk that ignores letter case, it may be in its own way
		p.must(os.Rename(move.From, aside))
		if _, err := os.Lstat(move.To); err == nil {
			p.t.Fatalf("%s: %s would be overwritten", set.Title, move.To)
		}
		back = append(back,
			func() error { return os.Rename(aside, move.From) },
			p.makeFolder(filepath.Dir(move.To)),
			func() error { return os.Rename(move.To, aside) })
		p.must(os.Rename(aside, move.To))
	}
	return func() {
		for _, step := range slices.Backward(back) {
			p.must(step())
		}
	}
}

func (p project) makeFolder(dir string) (undo func() error) {
	top := ""
	for at := dir; !p.snapshot().View.Exists(at); at = filepath.Dir(at) {
		top = at
	}
	p.must(os.MkdirAll(dir, 0o750))
	return func() error { return os.RemoveAll(top) }
}

func (p project) checkEdits(title, src string, edits []text.Edit) {
	p.t.Helper()
	for i, edit := range edits {
		for _, at := range []int{edit.Start, edit.End} {
			if at < len(src) && (utf8.ValidString(src) && !utf8.RuneStart(src[at]) || at > 0 && src[at-1:at+1] == "\r\n") {
				p.t.Errorf("%s splits a character or a line end at %d of %q", title, at, src)
			}
		}
		if slices.ContainsFunc(edits[:i], func(other text.Edit) bool { return other.Overlaps(edit.Span) }) {
			p.t.Fatalf("%s has edits that overlap: %v", title, edits)
		}
	}
	bare := func(s string) int { return strings.Count(s, "\n") - strings.Count(s, "\r\n") }
	after := text.Apply(src, edits)
	if converts := after == strings.ReplaceAll(src, "\r\n", "\n"); !converts && strings.Contains(src, "\r\n") && bare(after) > bare(src) {
		p.t.Errorf("%s mixes line ends: %q", title, after)
	}
}
