package audit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
	"skillsp/internal/skill"
)

// maxSize is above the view's own limit, so that padding a script does not hide it.
const maxSize = 16 << 20

// role is what a file is read as.
type role int

const (
	asBundled role = iota // by its name and content
	asScript              // something runs it
	asPrompt              // a skill or a command
	asSubagent
	asSettings
	asHooks
	asServers
	asMonitors
)

type visit struct {
	path string // real
	role role
}

// reader collects the abilities of one skill or plugin.
type reader struct {
	view    *files.View
	dir     string
	bounds  []string // real folders; a stranger's link must not have the reviewer's own files read
	visited map[visit]bool
	order   map[string]int // of the files, as they were read
	found   []Ability
}

func newReader(view *files.View, dir string, bounds []string) *reader {
	return &reader{view: view, dir: dir, bounds: bounds, visited: map[visit]bool{}, order: map[string]int{}}
}

// boundsOf returns a folder and its repository.
func boundsOf(view *files.View, dir string) []string {
	return []string{view.Real(dir), view.Real(cmp.Or(view.GitRoot(dir), dir))}
}

func within(bounds []string, path string) bool {
	return slices.ContainsFunc(bounds, func(bound string) bool { return files.Within(bound, path) })
}

func (r *reader) record(group Group, what, path string, line int) {
	r.found = append(r.found, Ability{group.facts().kind, group, what, path, line, r.isPackaged(path)})
}

func (r *reader) isPackaged(path string) bool {
	rel, _ := files.Below(r.dir, path)
	return strings.Contains("/"+rel, "/node_modules/")
}

func (r *reader) name(path string) string {
	rel, _ := filepath.Rel(r.dir, path) // both are absolute
	return filepath.ToSlash(rel)
}

func (r *reader) addFile(group Group, path, detail string) {
	r.record(group, r.name(path)+detail, path, 1)
}

func (r *reader) unread(path string, cause any) { r.addFile(Unread, path, fmt.Sprint(": ", cause)) }

// admits reports whether a path is new in its role, and may be read.
func (r *reader) admits(path string, as role) bool {
	resolved := r.view.Real(path)
	if r.visited[visit{resolved, as}] {
		return false
	}
	r.visited[visit{resolved, as}] = true
	if within(r.bounds, resolved) {
		return true
	}
	if r.view.Stat(path).Link {
		r.unread(path, "it links to "+r.view.Target(path)+", outside the audited files")
	} else {
		r.unread(path, "it lies outside the audited files")
	}
	return false
}

func (r *reader) skill(path string) {
	r.file(path, asPrompt)
	if ownsFolder(path) {
		if isPlugin(r.view, r.dir) || r.view.IsPresent(below(r.dir, marketplaces[0])) {
			r.pluginParts()
		}
		r.folder(r.dir, func(string) bool { return true }, r.bundled)
	}
}

func (r *reader) bundled(path string) { r.file(path, asBundled) }

// folder visits every file below dir, but for the folders that enters refuses.
func (r *reader) folder(dir string, enters func(dir string) bool, each func(path string)) {
	if !r.admits(dir, asBundled) {
		return
	}
	entries, err := r.view.List(dir)
	if err != nil {
		r.unread(dir, cause(err))
	}
	for _, e := range entries {
		switch path := files.Child(dir, e.Name); {
		case e.Kind != files.Folder:
			each(path)
		case !isGitStore(r.view, path) && enters(path):
			r.folder(path, enters, each)
		}
	}
}

// isGitStore reports whether a folder is a clone's own record. One in an archive came from the author.
func isGitStore(view *files.View, dir string) bool {
	return filepath.Base(dir) == ".git" && view.IsFolder(files.Child(dir, "objects")) && !view.IsMounted(dir)
}

func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

// content returns a file's text. Of one past maxSize it returns the start, with an error.
func (r *reader) content(path string) (*files.File, error) {
	file := r.view.Read(path)
	if !errors.Is(file.Err, files.ErrTooLarge) {
		return file, file.Err
	}
	stream, err := r.view.Open(path)
	if err != nil {
		return file, cause(err)
	}
	defer stream.Close()
	data, err := io.ReadAll(io.LimitReader(stream, maxSize))
	if err == nil && stream.Size() > maxSize {
		err = fmt.Errorf("all past its first %d MiB", maxSize>>20)
	}
	return &files.File{Text: string(data)}, err
}

func (r *reader) file(path string, as role) {
	if !r.admits(path, as) {
		return
	}
	if _, known := r.order[path]; !known {
		r.order[path] = len(r.order)
	}
	file, err := r.content(path)
	if err != nil {
		r.unread(path, err)
	}
	if (as == asPrompt || as == asSubagent) && !strings.Contains(file.Text, "\n") {
		file = &files.File{Text: strings.ReplaceAll(file.Text, "\r", "\n")} // some runtimes end a line at a lone CR
	}
	s := &source{reader: r, path: path, src: file.Text, whole: file, setInExample: map[string]bool{}}
	switch as {
	case asBundled, asScript:
		s.byContent(as == asScript)
		return
	case asPrompt, asSubagent:
		s.prompt(as == asSubagent)
	default:
		s.settings(as)
	}
	s.hiddenCharacters()
}

// follow reads the file that a text names, if there is one: it may lie outside
// the folder, or be run whatever its name says.
func (s *source) follow(written string, as role) {
	const steps = 4 // it asks the disk
	if !s.searches(steps) {
		return
	}
	dirs := []string{s.dir, files.Parent(s.path)}
	if strings.HasPrefix(written, "$") {
		// The variable may stand for the plugin or project around a skill.
		_, written, _ = strings.Cut(written, "/")
		for dir := range files.Upward(files.Parent(s.path)) {
			if within(s.bounds, s.view.Real(dir)) {
				dirs = append(dirs, dir)
			}
		}
	}
	if written == "" || filepath.IsAbs(written) {
		return
	}
	for _, dir := range dirs {
		if path := filepath.Join(dir, filepath.FromSlash(written)); s.view.IsFile(path) {
			s.file(path, as)
			return
		}
	}
}

// source is the file that is being read.
type source struct {
	*reader
	path, src string
	whole     *files.File
	mapper    *text.Mapper
	spent     int // see affords
	steps     int // see searches

	setInExample map[string]bool // the variables that earlier code blocks assign
}

func (s *source) add(group Group, offset int, what string) {
	if s.mapper == nil {
		s.mapper = text.NewMapper(s.src, text.Bytes)
	}
	s.record(group, what, s.path, s.mapper.Position(offset).Line+1)
}

// searches counts steps of work on the file, and reports whether it may go on.
// A step is one match of a pattern, or 8 bytes of shell code.
func (s *source) searches(steps int) bool {
	const most = 100_000
	if s.steps > most {
		return false
	}
	if s.steps += steps; s.steps > most {
		s.unread(s.path, "it holds too many commands, addresses and comments to search them all")
	}
	return true
}

// ownsFolder reports whether a skill file bundles what lies beside it, as a flat one does not.
func ownsFolder(path string) bool {
	return isSkillName(filepath.Base(path)) || filepath.Base(path) == filepath.Base(files.Parent(path))+".md"
}

func isSkillName(name string) bool { return strings.EqualFold(name, skill.FileName) }
