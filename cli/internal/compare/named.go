package compare

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// named returns the files and folders of a plugin that its parts name, those that
// these name, and so on, by their names from its folder. It reads words and runs
// nothing, so it misses a path that code computes. A name that is gone counts if it existed.
func (c content) named(view *files.View, existed func(name string) bool) []string {
	t := trail{view: view, existed: existed, root: c.dir, found: map[string]bool{}, queued: map[string]bool{}}
	parts := content{dir: c.dir, paths: []string{files.Child(c.dir, skill.FileName)}}
	for _, path := range c.paths {
		// The author's own tools are in scripts too, so one there has to be named to lead on.
		if path != c.dir && path != files.Child(c.dir, "scripts") {
			parts.paths = append(parts.paths, path)
		}
	}
	for name, path := range parts.names(view) {
		if c.needs(view, name) {
			t.enqueue(path)
		}
	}
	for len(t.queue) > 0 {
		path := t.queue[0]
		t.queue = t.queue[1:]
		t.read(path)
	}
	return slices.Collect(maps.Keys(t.found))
}

// trail follows the paths in the files of one plugin.
type trail struct {
	view    *files.View
	existed func(name string) bool
	root    string
	found   map[string]bool // by name from the root
	queued  map[string]bool
	queue   []string
}

func (t *trail) enqueue(path string) {
	if target := t.view.Real(path); !t.queued[target] {
		t.queued[target], t.queue = true, append(t.queue, path)
	}
}

// file notes a file, if it exists in the plugin.
func (t *trail) file(dir, word string) {
	path := filepath.Join(dir, filepath.FromSlash(word))
	switch name, ok := t.nameOf(path); {
	case !ok:
	case t.view.IsFile(path):
		t.found[name] = true
		t.follow(path)
	case !t.view.Exists(path) && t.existed(name):
		t.found[name] = true
	}
}

// follow reads a named file in turn, unless it is a document, whose links lead through a whole repository.
func (t *trail) follow(path string) {
	if !skill.IsMarkdown(path) {
		t.enqueue(path)
	}
}

// fileOrFolder also takes a folder, with all in it.
func (t *trail) fileOrFolder(dir, word string) {
	t.file(dir, word)
	path := filepath.Join(dir, filepath.FromSlash(word))
	if name, ok := t.nameOf(path); ok && !t.found[name] && t.view.IsFolder(path) {
		t.found[name] = true
		for _, inside := range (content{t.root, []string{path}}).names(t.view) {
			t.follow(inside)
		}
	}
}

func (t *trail) nameOf(path string) (name string, ok bool) {
	name, ok = files.Below(t.root, path)
	first, _, _ := strings.Cut(name, "/")
	return name, ok && name != "" && first != ".git" && first != "node_modules"
}

func (t *trail) read(path string) {
	src, dir := t.view.Read(path).Text, files.Parent(path)
	switch extension := filepath.Ext(path); {
	case skill.IsMarkdown(path):
		t.prose(src, dir)
	case extension == ".json", extension == ".toml":
		t.settings(src, dir)
	case strings.HasPrefix(src, "#!"), slices.Contains(codeExtensions, extension):
		t.code(src, dir)
	}
}

var pluginRootStems = resolve.Vocabulary().Stems(schema.PluginFolder)

func isPluginRoot(variable string) bool {
	return slices.ContainsFunc(pluginRootStems, func(stem string) bool { return strings.HasSuffix(variable, stem) })
}

// prose takes only the paths that start at the plugin or at the text itself, as most others are in the user's project.
func (t *trail) prose(src, dir string) {
	for line := range strings.Lines(src) {
		if !strings.Contains(line, "/") {
			continue
		}
		for _, p := range skill.LoosePaths(line) {
			if word := p.Span.In(line); isPluginRoot(p.Variable) {
				t.fileOrFolder(t.root, word)
			} else if strings.Contains(word, "/") {
				t.file(dir, word)
			}
		}
	}
}

var wholePlugin = regexp.MustCompile(pluginRootStems.Pattern() + `\}?/?(?:"|\\"[^/]| )`)

// settings reads the commands of hooks and servers, and the entry points of a package.
func (t *trail) settings(src, dir string) {
	for _, p := range skill.LoosePaths(src) {
		switch word := p.Span.In(src); {
		case isPluginRoot(p.Variable), p.Variable == "" && strings.HasPrefix(word, "./"):
			t.fileOrFolder(t.root, word)
		case p.Variable == "" && (strings.Contains(word, "/") || slices.Contains(codeExtensions, filepath.Ext(word))):
			t.file(t.root, word)
			t.file(dir, word)
		}
	}
	t.modules(src, dir)
	if wholePlugin.MatchString(src) { // as in uv run --directory, or npm --prefix
		for _, name := range []string{"package.json", "pyproject.toml", "src"} {
			t.fileOrFolder(t.root, name)
		}
	}
}

var (
	codeExtensions = []string{".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".tsx", ".jsx", ".rb", ".pl", ".php", ".ps1", ".cmd", ".bat"}

	comment    = regexp.MustCompile(`^(?:#|//|/?\*+ )`)
	pathInCode = memo.Regexp(`(\$\{?\w+\}?"?)?([\pL\pN_./-]*[./][\pL\pN_./-]+)`)
	joinedPath = memo.Regexp(`["']\s*[,/]\s*["']`) // as in join(here, "lib", "a.js")
	moduleName = memo.Regexp(`(?m)(?:^[ \t]*(?:from|import) +|[ "']-m["',\s]+)([\w.]+)|\b(?:from|import|require)[ (]*["'](\.[^"'\n]*)|\brequire_relative[ (]*["']([^"'\n]+)`)
)

func (t *trail) code(src, dir string) {
	for line := range strings.Lines(src) {
		if line = strings.TrimSpace(line); comment.MatchString(line) {
			continue
		}
		t.modules(line, dir)
		if !strings.ContainsAny(line, "./") {
			continue
		}
		t.paths(line, dir)
		if joined := joinedPath().ReplaceAllString(line, "/"); joined != line {
			t.paths(joined, dir)
		}
	}
}

func (t *trail) paths(line, dir string) {
	for _, m := range pathInCode().FindAllStringSubmatch(line, -1) {
		variable, word := m[1], m[2]
		if strings.Contains(variable, "PROJECT") {
			continue
		}
		t.file(dir, word)
		if pluginRootStems.In(variable) {
			t.fileOrFolder(t.root, word)
		} else if strings.Contains(strings.TrimLeft(word, "./"), "/") { // a bare name is mostly in the user's project
			t.file(t.root, word)
		}
	}
}

// modules reads the imports that name no file as it is spelled.
func (t *trail) modules(src, dir string) {
	if !slices.ContainsFunc([]string{"import", "from", "require", "-m"}, func(word string) bool { return strings.Contains(src, word) }) {
		return
	}
	for _, m := range moduleName().FindAllStringSubmatch(src, -1) {
		if dotted := m[1]; dotted != "" {
			name := strings.TrimLeft(dotted, ".")
			path := strings.Repeat("../", max(0, len(dotted)-len(name)-1)) + strings.ReplaceAll(name, ".", "/")
			for _, base := range []string{dir, t.root, files.Child(t.root, "src"), files.Child(t.root, "lib")} {
				t.file(base, path+".py")
				if name != "" || base == dir {
					t.fileOrFolder(base, path)
				}
			}
			continue
		}
		path := strings.TrimSuffix(m[2]+m[3], ".js") // TypeScript writes that for its own files
		for _, extension := range codeExtensions {
			t.file(dir, path+extension)
			t.file(dir, path+"/index"+extension)
		}
	}
}
