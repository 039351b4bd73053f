package xref

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/quoting"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/catalog"
	"skillsp/schema/skill"
)

// LoosePath is the path of a file that exists, written where no reference is:
// in a permission rule, a hook, a command's arguments or after "@".
type LoosePath struct {
	paths.Target // where it is written
	written      string
	AfterAtSign  bool   // it follows an "@"
	base         string // the folder from which it starts
	To           string // the file or folder that it leads to
	carrier      string // the file with which base moves, or ""
	outerBase    string // where a bare name starts once it has to become a path, or ""
	isComponent  bool   // it is a whole string of a manifest or a marketplace, and may not leave its base
	isSide       bool   // such a string that names a part other than skills
}

// pathFrom returns a word as a path from a folder. It need not exist.
func pathFrom(view *files.View, path string, word skill.LoosePath, base string) LoosePath {
	src := view.Read(path).Text
	span, written := word.Span, word.Span.In(src)
	if whole, length, ok := spelledOut(view, base, src[span.Start:]); ok && length >= len(written) {
		span.End = span.Start + length
		written = whole
	}
	target := filepath.Join(base, filepath.FromSlash(written))
	return LoosePath{Target: paths.Target{Path: path, Span: span}, written: written, AfterAtSign: word.Attached, base: base, To: target}
}

// resolved returns a word as a path from the first folder in which it exists.
func resolved(view *files.View, path string, word skill.LoosePath, bases []string) (LoosePath, bool) {
	for _, base := range bases {
		if p := pathFrom(view, path, word, base); p.To != base && view.Exists(p.To) {
			return p, true
		}
	}
	return LoosePath{}, false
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

// basesOf returns the folders that a variable other than the skill's own may name.
func basesOf(variable string, above []string) []string {
	if resolve.Vocabulary().MeaningOf(variable) == schema.ProjectFolder || isPluginRoot(variable) {
		return above
	}
	return nil
}

// isDistinct distinguishes a path from a word of prose, such as "scripts/" or "and/or".
func isDistinct(word skill.LoosePath, written string) bool {
	return word.Variable != "" || strings.Contains(strings.TrimSuffix(written, "/"), "/") || word.Attached && filepath.Ext(written) != ""
}

// mayGoOn reports whether a word may be the start of a longer path with special characters.
func mayGoOn(src string, word text.Span) bool {
	before, after := src[:word.Start], src[word.End:]
	opens := before != "" && strings.Contains("\"'`(<", before[len(before)-1:])
	return strings.HasPrefix(after, `\`) || opens && after != "" && !strings.Contains("\"`)>\r\n", after[:1])
}

// isSpelledOut distinguishes such a path from a phrase that a folder is named after.
func (p LoosePath) isSpelledOut() bool {
	named := filepath.Ext(p.written) != "" || strings.Contains(p.written, "/")
	return named && strings.ContainsFunc(p.written, quoting.IsSpecial)
}

// LoosePaths returns the paths in some lines of a page that are no references.
func (p Page) LoosePaths(lines LineFilter) (found []LoosePath) {
	src, own := p.Doc.Text, p.Owner.Dir
	above := foldersAbove(p.Snapshot, files.Child(own, skill.FileName))
	project := []string{p.Owner.Site.Launch}
	taken := p.References()
	for _, word := range looseWords(src, lines) {
		for len(taken) > 0 && taken[0].Span.End <= word.Span.Start {
			taken = taken[1:]
		}
		written, field := word.Span.In(src), p.fieldAt(word.Span.Start)
		runs := field == "hooks" || strings.HasSuffix(strings.ToLower(field), "tools")
		bases := slices.Concat([]string{own, filepath.Dir(p.Path)}, above)
		plain := isDistinct(word, written) || runs && (skill.IsScript(written) || strings.HasSuffix(written, "/"))
		switch {
		case field == "paths", field == "script_outputs":
			continue
		case resolve.Vocabulary().MeaningOf(word.Variable) == schema.SkillFolder:
			bases = bases[:1]
		case resolve.Vocabulary().MeaningOf(word.Variable) == schema.ProjectFolder:
			bases = project
		case isPluginRoot(word.Variable) && p.Owner.Plugin() != "":
			bases = []string{p.Owner.Plugin()}
		case word.Variable != "":
			bases = basesOf(word.Variable, above)
		case !plain && !mayGoOn(src, word.Span):
			continue
		case field == "hooks", word.Attached:
			bases = append(project, bases...) // where the runtime looks for these
		}
		loose, ok := resolved(p.Snapshot.View, p.Path, word, bases)
		if !ok || !plain && !loose.isSpelledOut() || len(found) > 0 && found[len(found)-1].Span.Overlaps(loose.Span) {
			continue
		}
		// A reference may be no more than a piece of a path with special characters.
		if len(taken) > 0 && taken[0].Span.Overlaps(loose.Span) && (!loose.isSpelledOut() || p.isWhole(taken[0], loose.Span)) {
			continue
		}
		switch {
		case isPluginRoot(word.Variable) && p.Owner.Plugin() != "":
		case loose.base == own:
			loose.carrier = p.Owner.Path
		case loose.base == filepath.Dir(p.Path):
			loose.carrier = p.Path
		}
		found = append(found, loose)
	}
	return found
}

// isWhole reports whether a reference covers a span, and leads somewhere.
func (p Page) isWhole(ref skill.Reference, span text.Span) bool {
	_, leads := paths.Follow(p.Owner, p.Path, ref)
	return leads && ref.Span.Start <= span.Start && span.End <= ref.Span.End
}

// fieldAt returns the key of the top-level field that contains an offset, or "".
func (p Page) fieldAt(offset int) (key string) {
	if offset >= p.Doc.Front.End {
		return ""
	}
	for _, pair := range p.Doc.Front.Root.Entries() {
		if pair.Key.Span.Start <= offset {
			key = pair.Key.Text
		}
	}
	return key
}

// PathsOutside returns the paths in a file that is no page: those whose start is
// certain, and other words in some lines if they lead into a skill.
func PathsOutside(snapshot *workspace.Snapshot, path string, lines LineFilter) []LoosePath {
	view := snapshot.View
	if _, ok := catalog.At(view, path); ok {
		return nil
	}
	part, isPart := PartOf(snapshot, path)
	certain := PartPaths(snapshot, path)
	if !isPart {
		r := newPathReader(snapshot, path)
		r.variables(text.Span{End: len(r.src)}, pluginOf(snapshot, path))
		certain = r.found
	}
	taken := map[int]bool{}
	for _, p := range certain {
		taken[p.Span.Start] = true
	}
	found := slices.DeleteFunc(certain, func(p LoosePath) bool { return !view.Exists(p.To) })
	if part.Kind == resolve.Manifest || part.Kind == resolve.Marketplace {
		return found
	}
	src := view.Read(path).Text
	above := foldersAbove(snapshot, path)
	done := 0
	for _, word := range looseWords(src, lines) {
		bases := above
		if word.Variable != "" {
			bases = basesOf(word.Variable, above)
		}
		plain := isDistinct(word, word.Span.In(src))
		if !plain && !mayGoOn(src, word.Span) || taken[word.Span.Start] || word.Span.Start < done {
			continue
		}
		if loose, ok := resolved(view, path, word, bases); ok && (plain || loose.isSpelledOut()) && isInSkill(snapshot, loose.To) {
			found = append(found, loose)
			done = loose.Span.End
		}
	}
	return found
}

// pluginOf returns the folder of the plugin that contains a file, or "".
func pluginOf(snapshot *workspace.Snapshot, path string) string {
	manifestFolder := filepath.Dir(resolve.PluginFormat().Files().Manifests[0])
	if dir := files.Parent(path); snapshot.View.IsFolder(files.Child(dir, manifestFolder)) {
		return dir
	}
	if plugins := snapshot.Site(path).PluginsAt(path); len(plugins) > 0 {
		return plugins[0].Dir
	}
	return ""
}

func isInSkill(snapshot *workspace.Snapshot, path string) bool {
	_, ok := snapshot.Owner(path)
	return ok || snapshot.View.IsFile(files.Child(path, skill.FileName))
}

// After returns what a path has to be after some moves. It reports false if
// the path is still right, or if it cannot lead there.
func (p LoosePath) After(moved func(string) string) (string, bool) {
	base, target := moved(p.base), moved(p.To)
	if p.carrier != "" {
		base = filepath.Dir(moved(p.carrier))
	}
	if filepath.Join(base, filepath.FromSlash(p.written)) == target {
		return "", false
	}
	dotted := strings.HasPrefix(p.written, "./") || p.written == "."
	if p.outerBase != "" && p.outerBase != p.base && filepath.Dir(target) != base {
		base = moved(p.outerBase)
		dotted = true
	}
	rel, err := filepath.Rel(base, target)
	rel = filepath.ToSlash(rel)
	if dotted && !strings.HasPrefix(rel, "../") && rel != "." {
		rel = "./" + rel
	}
	if strings.HasSuffix(p.written, "/") {
		rel += "/"
	}
	return rel, err == nil && (!p.isComponent || files.Within(base, target))
}
