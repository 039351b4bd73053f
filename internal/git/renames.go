package git

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/parallel"
)

const (
	maxRenames      = 50_000 // deleted plus added files; above this, no renames are detected
	maxFilesPerLine = 20     // a line that is in more new files than this is not used to find a rename
)

// Renames returns the current path of each file and folder that has moved, keyed by its old path. As in git, a
// file has moved if a new file has at least half of its content. A file has also moved if it kept its place in a
// folder that moved.
func (p *Past) Renames() map[string]string {
	r := renames{p, map[string]string{}, map[string]bool{}}
	if len(p.gone) == 0 || len(p.added) == 0 || len(p.gone)+len(p.added) > maxRenames {
		return r.to
	}
	for _, old := range p.gone {
		copies := p.copies()[p.hashes[old]]
		if len(copies) == 1 && filepath.Base(copies[0]) == filepath.Base(old) {
			r.add(old, copies[0])
		}
	}
	gone := slices.DeleteFunc(slices.Clone(p.gone), func(path string) bool { return r.to[path] != "" })
	added := slices.DeleteFunc(slices.Clone(p.added), func(path string) bool { return r.taken[path] })
	pairs := similarPairs(linesOf(p.View, gone), linesOf(p.now, added))
	sameName := func(x pair) int {
		if filepath.Base(gone[x.old]) == filepath.Base(added[x.new]) {
			return 1
		}
		return 0
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(sameName(b)-sameName(a), cmp.Compare(b.share, a.share), a.old-b.old, a.new-b.new)
	})
	for _, x := range pairs {
		r.add(gone[x.old], added[x.new])
	}
	folders := r.folders()
	// Copies of one text, such as a licence, follow their folders.
	byContent := r
	r = renames{p, map[string]string{}, map[string]bool{}}
	for _, old := range p.gone {
		to := Moved(folders, old)
		if p.now.IsFile(to) && !p.View.Exists(to) {
			r.add(old, to)
		}
	}
	for old, to := range byContent.to {
		r.add(old, to)
	}
	maps.Copy(r.to, folders)
	return r.to
}

func (p *Past) hashAdded() map[string][]string {
	if len(p.gone)+len(p.added) > maxRenames {
		return nil
	}
	copies := map[string][]string{}
	for _, path := range p.added {
		file := p.now.Read(path)
		if file.Err == nil && file.Text != "" {
			hash := p.repository.blobHash(file.Text)
			copies[hash] = append(copies[hash], path)
		}
	}
	return copies
}

// counterpart returns the path in the working tree that may have an old file's text.
func (p *Past) counterpart(path string) string {
	hash, gone := p.hashes[path]
	if gone && len(p.copies()[hash]) > 0 {
		return p.copies()[hash][0]
	}
	return path
}

// Moved returns the new path after the renames of a path or of a folder above it.
func Moved(renames map[string]string, path string) string {
	for at := range files.Upward(path) {
		if to, ok := renames[at]; ok {
			return to + path[len(at):]
		}
	}
	return path
}

type renames struct {
	*Past
	to    map[string]string
	taken map[string]bool
}

func (r renames) add(old, to string) {
	if r.to[old] == "" && !r.taken[to] {
		r.to[old], r.taken[to] = to, true
	}
}

// folders maps each folder that has lost all its files to the folder that most of them moved to.
func (r renames) folders() map[string]string {
	votes, best := map[[2]string]int{}, map[string]string{}
	lost := map[string]bool{} // such a folder may still contain ignored files
	for _, old := range r.gone {
		for at := range files.Upward(old) {
			lost[at] = true
		}
	}
	for name, node := range r.tree {
		path := filepath.Join(r.top, name)
		if !node.Kept && !lost[path] {
			for at := range files.Upward(path) {
				delete(lost, at)
			}
		}
	}
	for _, old := range r.gone {
		for to := r.to[old]; to != ""; {
			old, to = files.Parent(old), files.Parent(to)
			if !lost[old] || old == to || len(old) <= len(r.top) || len(to) < len(r.top) {
				break
			}
			move := [2]string{old, to}
			votes[move]++
			if votes[move] > votes[[2]string{old, best[old]}] {
				best[old] = to
			}
			if filepath.Base(old) != filepath.Base(to) {
				break
			}
		}
	}
	return best
}

// lines is the distinct lines of a file, without the space around them.
type lines struct {
	set  map[string]bool
	size int
}

func linesOf(view *files.View, paths []string) []lines {
	all := make([]lines, len(paths))
	parallel.Each(len(paths), func(i int) {
		l := lines{set: map[string]bool{}}
		for line := range strings.Lines(view.Read(paths[i]).Text) {
			line = strings.TrimSpace(line)
			if line != "" && !l.set[line] {
				l.set[line] = true
				l.size += len(line)
			}
		}
		all[i] = l
	})
	return all
}

type pair struct {
	old, new int
	share    float64
}

// similarPairs returns the pairs of files that share at least half of the larger file. It compares only files with
// a rare line in common, so the work is linear in the size of the text, not quadratic.
func similarPairs(old, added []lines) (pairs []pair) {
	filesByLine := map[string][]int{}
	for i, l := range added {
		for line := range l.set {
			if len(filesByLine[line]) <= maxFilesPerLine {
				filesByLine[line] = append(filesByLine[line], i)
			}
		}
	}
	for i, l := range old {
		rare := map[int]int{}
		for line := range l.set {
			if len(filesByLine[line]) <= maxFilesPerLine {
				for _, j := range filesByLine[line] {
					rare[j] += len(line)
				}
			}
		}
		likely := slices.SortedFunc(maps.Keys(rare), func(a, b int) int { return cmp.Or(rare[b]-rare[a], a-b) })
		for _, j := range likely[:min(len(likely), maxFilesPerLine)] {
			shared := 0
			for line := range l.set {
				if added[j].set[line] {
					shared += len(line)
				}
			}
			if share := float64(shared) / float64(max(l.size, added[j].size)); share >= 0.5 {
				pairs = append(pairs, pair{i, j, share})
			}
		}
	}
	return pairs
}
