package files

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/glob"
	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// Pattern is one line of an ignore file, as git reads it.
type Pattern struct {
	Base string // the folder that it applies to

	wildcard    glob.Wildcard
	negated     bool
	onlyFolders bool
	plainName   bool // its last part has no wildcard
	anchored    bool // it is for the path from Base, not for the name
}

// Patterns are the patterns that apply in a folder. The last one that matches an entry decides.
type Patterns []Pattern

// MaxGlobs limits the total size, in bytes, of the patterns with wildcards in one ignore file.
const MaxGlobs = 128 << 10

// HasTooManyGlobs reports whether an ignore file exceeds MaxGlobs.
func HasTooManyGlobs(src string) bool {
	size := 0
	for line := range strings.Lines(src) {
		if line[0] != '#' && !glob.IsPlain(line) {
			size += len(line)
		}
	}
	return size > MaxGlobs
}

// GitLines returns one of git's own files as git reads it: without a byte-order
// mark, and with each line ended by a line feed.
func GitLines(src string) string {
	return strings.ReplaceAll(strings.TrimPrefix(src, text.BOM)+"\n", "\r\n", "\n")
}

// ParsePatterns reads the GitLines of an ignore file.
func ParsePatterns(src, base string, anyCase bool) (patterns Patterns) {
	for line := range strings.SplitSeq(src, "\n") {
		written := strings.TrimRight(line, " ")
		backslashes := len(written) - len(strings.TrimRight(written, `\`))
		if backslashes%2 == 1 && written != line {
			written += " "
		}
		if written == "" || written[0] == '#' {
			continue
		}
		p := Pattern{Base: base}
		written, p.negated = strings.CutPrefix(written, "!")
		written, p.onlyFolders = strings.CutSuffix(written, "/")
		p.anchored = strings.Contains(written, "/")
		p.plainName = glob.IsPlain(written[strings.LastIndexByte(written, '/')+1:])
		p.wildcard = glob.NewWildcard(strings.TrimPrefix(written, "/"), anyCase)
		patterns = append(patterns, p)
	}
	return patterns
}

// Covers reports whether the pattern matches a path below its Base.
func (p *Pattern) Covers(path string, isFolder bool) bool {
	if p.onlyFolders && !isFolder {
		return false
	}
	if !p.anchored {
		return p.wildcard.Matches(filepath.Base(path))
	}
	rel, _ := Below(p.Base, path)
	return p.wildcard.Matches(rel)
}

// Deciding returns the index of the last pattern that matches a path, or -1.
func (all Patterns) Deciding(path string, isFolder bool) int {
	name := filepath.Base(path)
	last := name[len(name)-1]
	for i := range slices.Backward(all) {
		if p := &all[i]; p.wildcard.MayEndIn(last) && p.Covers(path, isFolder) {
			return i
		}
	}
	return -1
}

// Ignore reports whether git ignores a path, given that it ignores no folder above it.
func (all Patterns) Ignore(path string, isFolder bool) bool {
	i := all.Deciding(path, isFolder)
	return i >= 0 && !all[i].negated
}

type patternsKey struct{ base string }

// patternsIn returns the patterns of an ignore file, or nil if the file exceeds MaxGlobs.
func (v *View) patternsIn(path, base string) Patterns {
	file := v.Read(path)
	return memo.Of(&file.Derived, patternsKey{base}, func() Patterns {
		if src := GitLines(file.Text); !HasTooManyGlobs(src) {
			return ParsePatterns(src, base, false)
		}
		return nil
	})
}

// Ignored reports whether the .gitignore files in top and below it ignore a path, which does not have to exist.
// byName is true if the pattern names the path itself, and false if it uses a wildcard or matches a parent folder.
func (v *View) Ignored(top, path string, isFolder bool) (ignored, byName bool) {
	rel, inside := Below(top, path)
	var patterns Patterns
	for dir := top; inside && rel != ""; {
		var name string
		name, rel, _ = strings.Cut(rel, "/")
		patterns = append(patterns, v.patternsIn(Child(dir, ".gitignore"), dir)...)
		dir = Child(dir, name)
		i := patterns.Deciding(dir, isFolder || rel != "")
		if i >= 0 && !patterns[i].negated {
			return true, rel == "" && patterns[i].plainName
		}
	}
	return false, false
}
