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
	maxRenames = 50_000 // files that went and came; of more, none is paired
	maxHolders = 20     // a line that more new files hold points to none of them
)

// Renames returns the present path of each file and folder that has moved, by its
// old one. As in git, a file has moved if a new one has at least half of its content.
// So has one that kept its place in a folder that moved.
func (p *Past) Renames() map[string]string {
	r := renames{p, map[string]string{}, map[string]bool{}}
	if len(p.gone) == 0 || len(p.added) == 0 || len(p.gone)+len(p.added) > maxRenames {
		return r.to
	}
	for _, old := range p.gone {
		if copies := p.copies()[p.hashes[old]]; len(copies) == 1 && filepath.Base(copies[0]) == filepath.Base(old) {
			r.add(old, copies[0])
		}
	}
	gone := slices.DeleteFunc(slices.Clone(p.gone), func(path string) bool { return r.to[path] != "" })
	added := slices.DeleteFunc(slices.Clone(p.added), func(path string) bool { return r.taken[path] })
	pairs := alike(linesOf(p.View, gone), linesOf(p.now, added))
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
		if to := Moved(folders, old); p.now.IsFile(to) && !p.View.Exists(to) {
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
		if file := p.now.Read(path); file.Err == nil && file.Text != "" {
			hash := p.repository.blobHash(file.Text)
			copies[hash] = append(copies[hash], path)
		}
	}
	return copies
}

// counterpart returns the path in the working tree that may have an old file's text.
func (p *Past) counterpart(path string) string {
	if hash, gone := p.hashes[path]; gone && len(p.copies()[hash]) > 0 {
		return p.copies()[hash][0]
	}
	return path
}

// Moved returns where renames have taken a path, or a folder above it.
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

// folders gives each folder that has lost all its files the one that most of them went to.
func (r renames) folders() map[string]string {
	votes, best := map[[2]string]int{}, map[string]string{}
	lost := map[string]bool{} // what git ignores may be left behind in one
	for _, old := range r.gone {
		for at := range files.Upward(old) {
			lost[at] = true
		}
	}
	for name, node := range r.tree {
		if path := filepath.Join(r.top, name); !node.Kept && !lost[path] {
			for at := range files.Upward(path) {
				delete(lost, at)
			}
		}
	}
	for _, old := range r.gone {
		for to := r.to[old]; to != ""; {
			if old, to = files.Parent(old), files.Parent(to); !lost[old] || old == to || len(old) <= len(r.top) || len(to) < len(r.top) {
				break
			}
			if votes[[2]string{old, to}]++; votes[[2]string{old, to}] > votes[[2]string{old, best[old]}] {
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
			if line = strings.TrimSpace(line); line != "" && !l.set[line] {
				l.set[line], l.size = true, l.size+len(line)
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

// alike returns the pairs that share half of the larger file. It compares only
// those with a rare line in common, so the work grows with the text and not with its square.
func alike(old, added []lines) (pairs []pair) {
	holders := map[string][]int{}
	for i, l := range added {
		for line := range l.set {
			if len(holders[line]) <= maxHolders {
				holders[line] = append(holders[line], i)
			}
		}
	}
	for i, l := range old {
		rare := map[int]int{}
		for line := range l.set {
			if len(holders[line]) <= maxHolders {
				for _, j := range holders[line] {
					rare[j] += len(line)
				}
			}
		}
		likely := slices.SortedFunc(maps.Keys(rare), func(a, b int) int { return cmp.Or(rare[b]-rare[a], a-b) })
		for _, j := range likely[:min(len(likely), maxHolders)] {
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
