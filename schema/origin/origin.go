// Package origin reads what installers record about the source of a skill: their lock files, and the
// notes that they leave in the skill. It must not know which runtime loads the skill.
package origin

import (
	"cmp"
	"path/filepath"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/tree"
)

// RecordFolder is the folder in a skill in which OpenClaw's installer leaves its record.
const RecordFolder = ".openclaw"

// Origin is where an installer took a skill from.
type Origin struct {
	Source string // a repository, a URL without credentials, or a folder; then "#" and the ref, if there is one
	Record string // the file that says so; without a Source, a lock file that cannot be read
}

// Skill is an installed skill.
type Skill struct {
	Path   string     // of its SKILL.md
	Fields *tree.Node // its frontmatter
	Base   string     // the project or the home folder in which it is installed
}

// Reader finds origins on one machine.
type Reader struct {
	View *files.View
	Home string
	Env  map[string]string
}

// Of returns the zero Origin for a skill of which there is no record.
func (r Reader) Of(s Skill) Origin { return cmp.Or(inFields(s), r.inFolder(s), r.inLock(s)) }

// inFields reads what gh adds to the frontmatter.
func inFields(s Skill) Origin {
	metadata := s.Fields.Get("metadata")
	source := cmp.Or(metadata.Get("github-repo").Str(), metadata.Get("local-path").Str())
	return newOrigin(source, metadata.Get("github-ref").Str(), s.Path)
}

func (r Reader) inFolder(s Skill) Origin {
	path := filepath.Join(files.Parent(s.Path), RecordFolder, "source-origin.json")
	record := r.json(path)
	return newOrigin(cmp.Or(record.Get("git", "url").Str(), record.Get("spec").Str()), record.Get("git", "ref").Str(), path)
}

// inLock reads the lock file of npm's skills, which has an entry for each name and no paths.
func (r Reader) inLock(s Skill) Origin {
	path := files.Child(s.Base, "skills-lock.json")
	if state := r.Env["XDG_STATE_HOME"]; s.Base == r.Home && filepath.IsAbs(state) {
		path = filepath.Join(state, "skills", ".skill-lock.json")
	} else if s.Base == r.Home {
		path = filepath.Join(r.Home, ".agents", ".skill-lock.json")
	}
	folder := filepath.Base(files.Parent(s.Path))
	entries := r.json(path).Get("skills")
	if entries == nil && r.View.Exists(path) {
		return Origin{Record: path}
	}
	entry := cmp.Or(entries.Get(folder), entries.Get(s.Fields.Get("name").Str()))
	// The installer fills this folder first. A skill that differs from the one there came in another way.
	first := filepath.Join(s.Base, ".agents", "skills", folder, filepath.Base(s.Path))
	if entry == nil || r.View.IsFile(first) && !r.View.Version(first).SameText(r.View.Version(s.Path)) {
		return Origin{}
	}
	return newOrigin(cmp.Or(entry.Get("source").Str(), entry.Get("sourceUrl").Str()), entry.Get("ref").Str(), path)
}

type parseKey struct{}

func (r Reader) json(path string) *tree.Node {
	file := r.View.Read(path)
	return memo.Of(&file.Derived, parseKey{}, func() *tree.Node { return tree.ParseLargeJSON(file.Text).Root })
}

func newOrigin(source, ref, record string) Origin {
	if source == "" {
		return Origin{}
	}
	source = withoutCredentials(source)
	if ref != "" {
		source += "#" + ref
	}
	return Origin{source, record}
}

// userInfo matches what precedes the host. It is not parsed as a URL, since a password may be unescaped.
var userInfo = memo.Regexp(`^((?:\w+:)?[\w+]+://)(?:[^/]*:.*|[^/]*)@|^[^/:]*:[^/]*@`)

// withoutCredentials drops the user, the password and the query of a URL.
func withoutCredentials(source string) string {
	source = userInfo().ReplaceAllString(source, "$1")
	if strings.Contains(source, "://") {
		source, _, _ = strings.Cut(source, "#")
		source, _, _ = strings.Cut(source, "?")
	}
	return source
}
