package xref

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
)

// PartMention is a place in a manifest, marketplace, hooks file, subagent or
// command that names either a path or a skill.
type PartMention struct {
	Span text.Span // without quotes, a variable or a sigil
	Path string    // the file or folder, which need not exist; "" for a skill
}

// partMentions returns the paths in a part, and the IDs that resolve, in order of position.
func partMentions(snapshot *workspace.Snapshot, path string) (found []PartMention) {
	for _, p := range PartPaths(snapshot, path) {
		found = append(found, PartMention{Span: p.Span, Path: p.To})
	}
	for _, m := range promptMentions(snapshot, path, anyMention) {
		found = append(found, PartMention{Span: m.Span})
	}
	slices.SortFunc(found, func(a, b PartMention) int { return a.Span.Start - b.Span.Start })
	return found
}

// PartMentionAt returns the path or the ID at an offset of a part.
func PartMentionAt(snapshot *workspace.Snapshot, path string, offset int) (PartMention, bool) {
	for _, m := range partMentions(snapshot, path) {
		if m.Span.Touches(offset) || m.Span.Start == offset+1 {
			return m, true
		}
	}
	return PartMention{}, false
}

// PartOf returns what a file is to the runtimes that read it, whether they judge it or not.
func PartOf(snapshot *workspace.Snapshot, path string) (resolve.Part, bool) {
	if parts := snapshot.Site(path).Parts(path, resolve.Runtimes()); len(parts) > 0 {
		return parts[0], true
	}
	return resolve.Part{}, false
}

// PartPaths returns the paths in a part whose start is certain. They need not exist.
func PartPaths(snapshot *workspace.Snapshot, path string) []LoosePath {
	part, ok := PartOf(snapshot, path)
	if !ok {
		return nil
	}
	r := newPathReader(snapshot, path)
	switch part.Kind {
	case resolve.Manifest:
		r.components(tree.ParseJSON(r.src).Root, part.Plugin)
		r.variables(text.Span{End: len(r.src)}, part.Plugin)
	case resolve.Marketplace:
		r.marketplace(tree.ParseJSON(r.src).Root)
	default:
		r.variables(text.Span{End: len(r.src)}, part.Plugin)
	}
	return r.found
}

// pathReader collects the paths of one file.
type pathReader struct {
	view              *files.View
	path, src, launch string
	found             []LoosePath
}

func newPathReader(snapshot *workspace.Snapshot, path string) *pathReader {
	return &pathReader{view: snapshot.View, path: path, src: snapshot.View.Read(path).Text, launch: snapshot.Site(path).Launch}
}

var componentKeys = []string{
	"skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "monitors", "outputStyles", "themes", "workflows", "apps",
}

// components reads the paths with which a manifest or an entry names the parts of the plugin in dir.
func (r *pathReader) components(parent *tree.Node, dir string) {
	for _, key := range componentKeys {
		value := parent.Get(key)
		for _, n := range slices.Concat([]*tree.Node{value}, value.Elements(), value.Get("paths").Elements()) {
			if r.value(n, dir) != "" {
				r.found[len(r.found)-1].isSide = key != "skills"
			}
		}
	}
	if experimental := parent.Get("experimental"); experimental != nil {
		r.components(experimental, dir)
	}
	for _, command := range parent.Get("commands").Entries() {
		r.value(command.Value.Get("source"), dir)
	}
}

// MarketplaceRoot returns the folder from which the sources in a marketplace start.
func MarketplaceRoot(path string) string {
	dir := files.Parent(path)
	if !strings.HasPrefix(filepath.Base(dir), ".") && strings.HasPrefix(filepath.Base(files.Parent(dir)), ".") {
		dir = files.Parent(dir) // such as .agents/plugins
	}
	if strings.HasPrefix(filepath.Base(dir), ".") {
		dir = files.Parent(dir)
	}
	return dir
}

// MarketplacePaths returns the paths in a marketplace that is parsed already, perhaps only in part.
func MarketplacePaths(snapshot *workspace.Snapshot, path string, root *tree.Node) []LoosePath {
	r := newPathReader(snapshot, path)
	r.marketplace(root)
	return r.found
}

// marketplace skips the entries from elsewhere, whose paths are not ours.
func (r *pathReader) marketplace(root *tree.Node) {
	dir := MarketplaceRoot(r.path)
	pluginRoot := r.value(root.Get("metadata", "pluginRoot"), dir)
	for _, entry := range root.Get("plugins").Elements() {
		source, base := entry.Get("source"), dir
		if source.Get("source").Str() == "local" {
			source = source.Get("path")
		}
		if name := source.Str(); pluginRoot != "" && name != "." && !strings.Contains(name, "/") {
			base = pluginRoot
		}
		if plugin := r.value(source, base); plugin != "" {
			r.found[len(r.found)-1].outerBase = dir
			r.components(entry, plugin)
			r.variables(entry.Span, plugin)
		}
	}
}

// value reads a JSON string that is one relative path, and returns where it leads, or "".
func (r *pathReader) value(n *tree.Node, base string) (target string) {
	if n.Str() == "" || n.Salvaged || strings.HasPrefix(n.Text, "/") || strings.ContainsAny(n.Text, ":$") {
		return ""
	}
	at := paths.Target{Path: r.path, Span: text.Span{Start: n.Span.Start + 1, End: n.Span.End - 1}}
	target = filepath.Join(base, filepath.FromSlash(n.Text))
	r.found = append(r.found, LoosePath{Target: at, written: n.Text, base: base, To: target, isComponent: true})
	return target
}

// variables reads the paths after a variable for the project's folder, or for the plugin's folder, if there is one.
func (r *pathReader) variables(within text.Span, plugin string) {
	src := within.In(r.src)
	for _, word := range looseWords(src, mayHaveVariable) {
		var base string
		switch {
		case isPluginRoot(word.Variable):
			base = plugin
		case resolve.Vocabulary().MeaningOf(word.Variable) == schema.ProjectFolder:
			base = r.launch
		}
		if base == "" {
			continue
		}
		word.Span = text.Span{Start: within.Start + word.Span.Start, End: within.Start + word.Span.End}
		p, last := pathFrom(r.view, r.path, word, base), len(r.found)-1
		switch {
		case last < 0 || !r.found[last].Span.Overlaps(p.Span):
			r.found = append(r.found, p)
		case r.view.Exists(p.To):
			r.found[last] = p // the spaces belong to the path
		}
	}
}

func mayHaveVariable(line string) bool {
	return strings.Contains(line, "$") || strings.Contains(line, schema.BaseDir)
}

func isPluginRoot(variable string) bool {
	return resolve.Vocabulary().MeaningOf(variable) == schema.PluginFolder
}
