package workspace

import (
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
)

// This file makes one subject of all the paths that lead to one file. Each path
// is still judged, since its place decides which runtimes read the file.

// links has the paths of each subject that has several, by its real path. The first gets the findings.
type links map[string][]string

// distinct returns one path for each file among the subjects, in their order: the
// one without a link if there is one, else the first.
func (s *Snapshot) distinct(subjects []string) ([]string, links) {
	// Nearly every subject is its own file, and can share that only with a link.
	linked := map[string]bool{}
	for _, path := range subjects {
		if file := s.fileOf(path); file != path {
			linked[file] = true
		}
	}
	all := links{}
	for _, path := range subjects {
		file := s.fileOf(path)
		if !linked[file] {
			continue
		}
		if paths := all[file]; len(paths) > 0 && s.linksIn(path) < s.linksIn(paths[0]) {
			all[file] = slices.Insert(paths, 0, path)
		} else {
			all[file] = append(paths, path)
		}
	}
	mains := make([]string, 0, len(subjects))
	several := links{}
	for _, path := range subjects {
		file := s.fileOf(path)
		if !linked[file] || all[file][0] == path {
			mains = append(mains, path)
		}
		if len(all[file]) > 1 {
			several[file] = all[file]
		}
	}
	return mains, several
}

// fileOf returns the real path of a subject. A link to nothing is itself the file.
func (s *Snapshot) fileOf(path string) string {
	if s.View.Stat(path).Kind == files.Missing {
		return files.Child(s.View.Real(files.Parent(path)), filepath.Base(path))
	}
	return s.View.Real(path)
}

// linksIn counts the symbolic links in a path.
func (s *Snapshot) linksIn(path string) (count int) {
	for at := range files.Upward(path) {
		if s.View.Stat(at).Link {
			count++
		}
	}
	return count
}

// Distinct returns the scope's subjects, sorted, with one path for each file. The caller must not change them.
// From then on, Findings in this and later snapshots also checks the other paths.
func (sc Scope) Distinct() []string {
	found := sc.distincts.Get(strings.Join(sc.Dirs, "\x00"), func(string) *distinctSubjects {
		mains, several := sc.distinct(sc.Subjects())
		return &distinctSubjects{mains, several}
	})
	sc.lastLinks().Store(&found.several)
	return found.mains
}

type distinctSubjects struct {
	mains   []string
	several links
}

type lastLinksKey struct{}

// lastLinks keeps the result of Distinct, so that the check of an edited file need not walk the workspace.
func (s *Snapshot) lastLinks() *atomic.Pointer[links] {
	return memo.Of(s.Kept, lastLinksKey{}, func() *atomic.Pointer[links] { return new(atomic.Pointer[links]) })
}

// knownPaths returns the paths that Distinct found for a subject and that still lead to it.
func (s *Snapshot) knownPaths(subject string) []string {
	last := s.lastLinks().Load()
	if last == nil || subject == "" {
		return nil
	}
	file := s.fileOf(subject)
	return slices.DeleteFunc(slices.Clone((*last)[file]), func(path string) bool { return s.fileOf(path) != file })
}

// throughAll checks a subject by each of its paths, and gives each finding once, at the first.
func (s *Snapshot) throughAll(paths []string, check func(path string) []finding.Finding) []finding.Finding {
	findings := check(paths[0])
	if len(paths) == 1 {
		return findings
	}
	for _, link := range paths[1:] {
		findings = finding.JoinLinked(findings, s.moved(check(link), link, paths[0]), s.Site(link).PathOf(link))
	}
	return finding.Sorted(finding.ExplainLinked(findings))
}

// moved returns the findings on a subject as they are for another path to it.
func (s *Snapshot) moved(findings []finding.Finding, from, to string) []finding.Finding {
	move := func(path string) string {
		if path == from {
			return to
		}
		rel, below := files.Below(files.Parent(from), path)
		if other := filepath.Join(files.Parent(to), filepath.FromSlash(rel)); below && s.fileOf(other) == s.fileOf(path) {
			return other
		}
		return path
	}
	moved := make([]finding.Finding, len(findings))
	for i, f := range findings {
		moved[i] = f.Moved(move)
	}
	return moved
}
