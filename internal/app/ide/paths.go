package ide

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"skillsp/analysis"
	"skillsp/internal/app/workspace"
	"skillsp/internal/base/change"
	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
	"skillsp/internal/base/tree"
	"skillsp/internal/catalog"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// loosePath is the path of a file that exists, written where no reference is:
// in a permission rule, a hook, a command's arguments or after "@".
type loosePath struct {
	analysis.Target // where it is written
	written         string
	attached        bool
	base, target    string
	carrier         string // the file with which base moves, or ""
	outerBase       string // where a bare name starts once it has to become a path, or ""
	quoting         quoting
}

// quoting says what a path may hold in its place.
type quoting int

const (
	unknownSyntax quoting = iota // nothing that would need quotes
	shellQuoted                  // spaces too
	wholeJSON                    // anything, but it may not leave its base
)

// resolved returns a word as a path from the first folder in which it exists.
func resolved(view *files.View, path string, word skill.LoosePath, bases []string) (loosePath, bool) {
	written := word.Span.In(view.Read(path).Text)
	for _, base := range bases {
		if target := filepath.Join(base, filepath.FromSlash(written)); target != base && view.Exists(target) {
			return loosePath{Target: analysis.Target{Path: path, Span: word.Span}, written: written, attached: word.Attached, base: base, target: target}, true
		}
	}
	return loosePath{}, false
}

// foldersAbove returns the folder of a file and those above it, up to its project.
func foldersAbove(snapshot *workspace.Snapshot, path string) (dirs []string) {
	project := snapshot.Site(path).Project
	for dir := range files.Upward(files.Parent(path)) {
		if files.Within(project, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// basesOf returns the folders for which a variable other than the skill's own may stand.
func basesOf(variable string, above []string) []string {
	if strings.HasSuffix(variable, "PROJECT_DIR") || isPluginRoot(variable) {
		return above
	}
	return nil
}

// isDistinct tells a path from a word of prose, such as "scripts/" or "and/or".
func isDistinct(word skill.LoosePath, written string) bool {
	return word.Variable != "" || strings.Contains(strings.TrimSuffix(written, "/"), "/") || word.Attached && filepath.Ext(written) != ""
}

// loosePaths returns the paths in a page that are no references.
func (p page) loosePaths() (found []loosePath) {
	src, own := p.doc.Text, p.owner.Dir
	above := foldersAbove(p.snapshot, files.Child(own, skill.FileName))
	project := []string{p.owner.Site.Launch}
	taken := p.references()
	for _, word := range skill.LoosePaths(src) {
		for len(taken) > 0 && taken[0].Span.End <= word.Span.Start {
			taken = taken[1:]
		}
		written, field := word.Span.In(src), p.fieldAt(word.Span.Start)
		runs := field == "hooks" || strings.HasSuffix(strings.ToLower(field), "tools")
		bases := slices.Concat([]string{own, filepath.Dir(p.path)}, above)
		switch {
		case len(taken) > 0 && taken[0].Span.Overlaps(word.Span), field == "paths", field == "script_outputs":
			continue
		case strings.HasSuffix(word.Variable, "SKILL_DIR"), word.Variable == "baseDir":
			bases = bases[:1]
		case strings.HasSuffix(word.Variable, "PROJECT_DIR"):
			bases = project
		case isPluginRoot(word.Variable) && p.owner.Plugin() != "":
			bases = []string{p.owner.Plugin()}
		case word.Variable != "":
			bases = basesOf(word.Variable, above)
		case !isDistinct(word, written) && (!runs || !skill.IsScript(written) && !strings.HasSuffix(written, "/")):
			continue
		case field == "hooks", word.Attached:
			bases = append(project, bases...) // where the runtime looks for these
		}
		loose, ok := resolved(p.snapshot.View, p.path, word, bases)
		if !ok || len(found) > 0 && found[len(found)-1].Span.Overlaps(word.Span) {
			continue
		}
		switch {
		case isPluginRoot(word.Variable) && p.owner.Plugin() != "":
		case loose.base == own:
			loose.carrier = p.owner.Path
		case loose.base == filepath.Dir(p.path):
			loose.carrier = p.path
		}
		found = append(found, loose)
	}
	return found
}

// fieldAt returns the key of the top-level field that holds an offset, or "".
func (p page) fieldAt(offset int) (key string) {
	if offset >= p.doc.Front.End {
		return ""
	}
	for _, pair := range p.doc.Front.Root.Entries() {
		if pair.Key.Span.Start <= offset {
			key = pair.Key.Text
		}
	}
	return key
}

// pathsOutside returns the paths in a file that is no page: those whose start is
// certain, and other words if they lead into a skill.
func pathsOutside(snapshot *workspace.Snapshot, path string) []loosePath {
	view := snapshot.View
	if _, ok := catalog.At(view, path); ok {
		return nil
	}
	part, isPart := partOf(snapshot, path)
	certain := partPaths(snapshot, path)
	if !isPart {
		r := newPathReader(snapshot, path)
		r.variables(text.Span{End: len(r.src)}, pluginBeside(snapshot, path))
		certain = r.found
	}
	taken := map[int]bool{}
	for _, p := range certain {
		taken[p.Span.Start] = true
	}
	found := slices.DeleteFunc(certain, func(p loosePath) bool { return !view.Exists(p.target) })
	if part.Kind == resolve.Manifest || part.Kind == resolve.Marketplace {
		return found
	}
	src, above, done := view.Read(path).Text, foldersAbove(snapshot, path), 0
	for _, word := range skill.LoosePaths(src) {
		bases := above
		if word.Variable != "" {
			bases = basesOf(word.Variable, above)
		}
		if !isDistinct(word, word.Span.In(src)) || taken[word.Span.Start] || word.Span.Start < done {
			continue
		}
		if loose, ok := resolved(view, path, word, bases); ok && isInSkill(snapshot, loose.target) {
			found, done = append(found, loose), word.Span.End
		}
	}
	return found
}

// pluginBeside returns the folder of a file if it is a plugin's, else "".
func pluginBeside(snapshot *workspace.Snapshot, path string) string {
	if dir := files.Parent(path); snapshot.View.IsFolder(files.Child(dir, ".claude-plugin")) {
		return dir
	}
	return ""
}

func isInSkill(snapshot *workspace.Snapshot, path string) bool {
	_, ok := snapshot.Owner(path)
	return ok || snapshot.View.IsFile(files.Child(path, skill.FileName))
}

// repointed returns the edits that keep paths on their targets.
func repointed(paths []loosePath, moved func(string) string) (edits []change.Edit) {
	for _, p := range paths {
		if written, ok := p.after(moved); ok {
			edits = append(edits, change.Edit{Path: p.Path, Edit: text.Edit{Span: p.Span, New: written}})
		}
	}
	return edits
}

// after returns how a path has to be written after some moves. It reports
// false if the path is still right, or if its place cannot hold the new one.
func (p loosePath) after(moved func(string) string) (string, bool) {
	base, target := moved(p.base), moved(p.target)
	if p.carrier != "" {
		base = filepath.Dir(moved(p.carrier))
	}
	if filepath.Join(base, filepath.FromSlash(p.written)) == target {
		return "", false
	}
	dotted := strings.HasPrefix(p.written, "./") || p.written == "."
	if p.outerBase != "" && p.outerBase != p.base && filepath.Dir(target) != base {
		base, dotted = moved(p.outerBase), true
	}
	rel, err := filepath.Rel(base, target)
	if rel = filepath.ToSlash(rel); dotted && !strings.HasPrefix(rel, "../") && rel != "." {
		rel = "./" + rel
	}
	if strings.HasSuffix(p.written, "/") {
		rel += "/"
	}
	if p.quoting == wholeJSON {
		quoted := tree.QuoteJSON(rel)
		return quoted[1 : len(quoted)-1], err == nil && files.Within(base, target)
	}
	needsQuotes := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_./-"+p.written, r) && (r != ' ' || p.quoting != shellQuoted)
	}
	return rel, err == nil && !strings.ContainsFunc(rel, needsQuotes)
}
