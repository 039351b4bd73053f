package compare

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// named returns the files and folders that a plugin's parts refer to, directly or through other
// files, by their names relative to the plugin's folder. It only reads text and runs nothing, so it
// misses a path that code computes. A file that is missing now is included if it existed before.
func (c content) named(view *files.View, existed func(name string) bool) []string {
	f := pathFinder{view: view, existed: existed, root: c.dir, found: map[string]bool{}, queued: map[string]bool{}}
	parts := content{dir: c.dir, paths: []string{files.Child(c.dir, skill.FileName)}}
	for _, path := range c.paths {
		// The author's own tools are in scripts too, so a script is read only if another file refers to it.
		if path != c.dir && path != files.Child(c.dir, "scripts") {
			parts.paths = append(parts.paths, path)
		}
	}
	for name, path := range parts.names(view) {
		if c.needs(view, name) {
			f.enqueue(path)
		}
	}
	for len(f.queue) > 0 {
		path := f.queue[0]
		f.queue = f.queue[1:]
		f.read(path)
	}
	return slices.Collect(maps.Keys(f.found))
}

// pathFinder follows the paths in the files of one plugin.
type pathFinder struct {
	view    *files.View
	existed func(name string) bool
	root    string
	found   map[string]bool // by name relative to the root
	queued  map[string]bool
	queue   []string
}

func (f *pathFinder) enqueue(path string) {
	target := f.view.Real(path)
	if !f.queued[target] {
		f.queued[target] = true
		f.queue = append(f.queue, path)
	}
}

// file records a file, if it exists in the plugin.
func (f *pathFinder) file(dir, word string) {
	path := filepath.Join(dir, filepath.FromSlash(word))
	name, ok := f.nameOf(path)
	switch {
	case !ok:
	case f.view.IsFile(path):
		f.found[name] = true
		f.follow(path)
	case !f.view.Exists(path) && f.existed(name):
		f.found[name] = true
	}
}

// follow queues a file to be read too. It skips Markdown, whose links would lead through the whole repository.
func (f *pathFinder) follow(path string) {
	if !skill.IsMarkdown(path) {
		f.enqueue(path)
	}
}

// fileOrFolder is like file, but it also accepts a folder, with all the files in it.
func (f *pathFinder) fileOrFolder(dir, word string) {
	f.file(dir, word)
	path := filepath.Join(dir, filepath.FromSlash(word))
	if name, ok := f.nameOf(path); ok && !f.found[name] && f.view.IsFolder(path) {
		f.found[name] = true
		for _, inside := range (content{f.root, []string{path}}).names(f.view) {
			f.follow(inside)
		}
	}
}

func (f *pathFinder) nameOf(path string) (name string, ok bool) {
	name, ok = files.Below(f.root, path)
	first, _, _ := strings.Cut(name, "/")
	return name, ok && name != "" && first != ".git" && first != "node_modules"
}

func (f *pathFinder) read(path string) {
	src := f.view.Read(path).Text
	dir := files.Parent(path)
	extension := filepath.Ext(path)
	switch {
	case skill.IsMarkdown(path):
		f.prose(src, dir)
	case extension == ".json", extension == ".toml":
		f.settings(src, dir)
	case strings.HasPrefix(src, "#!"), slices.Contains(codeExtensions, extension):
		f.code(src, dir)
	}
}

var pluginRootStems = resolve.Vocabulary().Stems(schema.PluginFolder)

func isPluginRoot(variable string) bool {
	return slices.ContainsFunc(pluginRootStems, func(stem string) bool { return strings.HasSuffix(variable, stem) })
}

// prose takes only the paths that are relative to the plugin or to the text's own folder. Most others are in the user's project.
func (f *pathFinder) prose(src, dir string) {
	for line := range strings.Lines(src) {
		if !strings.Contains(line, "/") {
			continue
		}
		for _, p := range skill.LoosePaths(line) {
			word := p.Span.In(line)
			if isPluginRoot(p.Variable) {
				f.fileOrFolder(f.root, word)
			} else if strings.Contains(word, "/") {
				f.file(dir, word)
			}
		}
	}
}

var wholePlugin = memo.Regexp(pluginRootStems.Pattern() + `\}?/?(?:"|\\"[^/]| )`)

// settings reads the commands of hooks and servers, and the entry points of a package.
func (f *pathFinder) settings(src, dir string) {
	for _, p := range skill.LoosePaths(src) {
		word := p.Span.In(src)
		switch {
		case isPluginRoot(p.Variable), p.Variable == "" && strings.HasPrefix(word, "./"):
			f.fileOrFolder(f.root, word)
		case p.Variable == "" && (strings.Contains(word, "/") || slices.Contains(codeExtensions, filepath.Ext(word))):
			f.file(f.root, word)
			f.file(dir, word)
		}
	}
	f.modules(src, dir)
	if wholePlugin().MatchString(src) { // as in uv run --directory, or npm --prefix
		for _, name := range []string{"package.json", "pyproject.toml", "src"} {
			f.fileOrFolder(f.root, name)
		}
	}
}

var (
	codeExtensions = []string{
		".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".tsx", ".jsx", ".rb", ".pl", ".php", ".ps1", ".cmd", ".bat",
	}

	comment    = memo.Regexp(`^(?:#|//|/?\*+ )`)
	pathInCode = memo.Regexp(`(\$\{?\w+\}?"?)?([\pL\pN_./-]*[./][\pL\pN_./-]+)`)
	joinedPath = memo.Regexp(`["']\s*[,/]\s*["']`)                                        // as in join(here, "lib", "a.js")
	moduleName = memo.Regexp(`(?m)(?:^[ \t]*(?:from|import) +|[ "']-m["',\s]+)([\w.]+)` + // Python
		`|\b(?:from|import|require)[ (]*["'](\.[^"'\n]*)` + // JavaScript
		`|\brequire_relative[ (]*["']([^"'\n]+)`) // Ruby
)

func (f *pathFinder) code(src, dir string) {
	for line := range strings.Lines(src) {
		line = strings.TrimSpace(line)
		if comment().MatchString(line) {
			continue
		}
		f.modules(line, dir)
		if !strings.ContainsAny(line, "./") {
			continue
		}
		f.paths(line, dir)
		if joined := joinedPath().ReplaceAllString(line, "/"); joined != line {
			f.paths(joined, dir)
		}
	}
}

func (f *pathFinder) paths(line, dir string) {
	for _, m := range pathInCode().FindAllStringSubmatch(line, -1) {
		variable, word := m[1], m[2]
		if strings.Contains(variable, "PROJECT") {
			continue
		}
		f.file(dir, word)
		if pluginRootStems.In(variable) {
			f.fileOrFolder(f.root, word)
		} else if strings.Contains(strings.TrimLeft(word, "./"), "/") { // A name without a folder is usually in the user's project.
			f.file(f.root, word)
		}
	}
}

// modules reads the imports, which name a module instead of a file's path.
func (f *pathFinder) modules(src, dir string) {
	if !slices.ContainsFunc([]string{"import", "from", "require", "-m"}, func(word string) bool { return strings.Contains(src, word) }) {
		return
	}
	for _, m := range moduleName().FindAllStringSubmatch(src, -1) {
		if dotted := m[1]; dotted != "" {
			name := strings.TrimLeft(dotted, ".")
			path := strings.Repeat("../", max(0, len(dotted)-len(name)-1)) + strings.ReplaceAll(name, ".", "/")
			for _, base := range []string{dir, f.root, files.Child(f.root, "src"), files.Child(f.root, "lib")} {
				f.file(base, path+".py")
				if name != "" || base == dir {
					f.fileOrFolder(base, path)
				}
			}
			continue
		}
		path := strings.TrimSuffix(m[2]+m[3], ".js") // TypeScript imports its own files with the extension .js.
		for _, extension := range codeExtensions {
			f.file(dir, path+extension)
			f.file(dir, path+"/index"+extension)
		}
	}
}
