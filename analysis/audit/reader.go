package audit

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// maxSize is above the view's own limit, so that padding a script does not hide it.
const maxSize = 16 << 20

// The roles of a file that no runtime loads because of its location.
const (
	asBundled = schema.UnknownRole // it is read by its name and content
	asScript  = schema.Runs        // something runs it
)

type visit struct {
	path string // real
	role schema.Role
}

// reader collects the abilities of one skill or plugin.
type reader struct {
	*Auditor
	dir    string
	reach  []string // the auditor's bounds, and the subject's own folder
	origin origin
	via    string

	visited          map[visit]bool
	understood       map[string]bool // the real paths of the files that were read in a role
	possibleSettings []string        // the files that may be settings, unless they turn out to have a role
	order            map[string]int  // of the files, as they were read
	shellFunctions   []string        // those that its scripts define
	found            []Ability
}

func (r *reader) record(a Ability) {
	a.Kind = groups[a.Group].kind
	a.packaged = r.isPackaged(a.Path)
	a.Via, a.Runtime = r.via, r.origin.Runtime
	r.found = append(r.found, a)
}

func (r *reader) isPackaged(path string) bool {
	rel, _ := files.Below(r.dir, path)
	return strings.Contains("/"+rel, "/node_modules/")
}

func (r *reader) name(path string) string {
	rel, _ := filepath.Rel(r.dir, path) // both are absolute
	return filepath.ToSlash(rel)
}

// pathOf returns a path as an argument of a message, shown relative to the subject's folder.
func (r *reader) pathOf(path string) message.Path {
	return message.Path{Full: path, Shown: r.name(path)}
}

// addFile adds a file that is an ability in itself, such as a script.
func (r *reader) addFile(group Group, path string) {
	name := r.name(path)
	r.record(Ability{Group: group, Text: message.Verbatim(name), Name: name, Path: path, Line: 1})
}

// unread says that a file or a folder, or a part of it, was not read.
func (r *reader) unread(path string, why message.Message) {
	r.record(Ability{Group: Unread, Text: message.New("%s: %s", r.pathOf(path), why), Path: path, Line: 1})
}

// admits reports whether a path is new in its role, and may be read.
func (r *reader) admits(path string, as schema.Role) bool {
	resolved := r.view.Real(path)
	if r.visited[visit{resolved, as}] {
		return false
	}
	r.visited[visit{resolved, as}] = true
	if within(r.reach, resolved) {
		return true
	}
	if r.view.Stat(path).Link {
		r.unread(path, message.New("it links to %s, outside the audited files", r.view.Target(path)))
	} else {
		r.unread(path, message.New("it is outside the audited files"))
	}
	return false
}

func (r *reader) skill(path string) {
	r.file(path, schema.Commands)
	if !ownsFolder(r.view, path) {
		return
	}
	if r.isPlugin(r.dir) {
		r.pluginParts()
	}
	for _, at := range present(r.view, r.dir, loads().Skill) {
		r.load(origin{Location: at, base: r.dir})
	}
	r.folder(r.dir, func(string) bool { return true })
}

// folder reads every file below dir, except in the folders for which enters returns false.
func (r *reader) folder(dir string, enters func(dir string) bool) {
	if !r.admits(dir, asBundled) {
		return
	}
	r.projectParts(dir)
	entries, err := r.view.List(dir)
	if err != nil {
		r.unread(dir, message.Of(cause(err)))
	}
	for _, e := range entries {
		path := files.Child(dir, e.Name)
		switch {
		case e.Kind != files.Folder:
			r.file(path, asBundled)
		case !isGitStore(r.view, path) && enters(path):
			r.folder(path, enters)
		}
	}
}

// isGitStore reports whether a folder is the .git folder of a clone. One in an archive came from the author, so it does not count.
func isGitStore(view *files.View, dir string) bool {
	return filepath.Base(dir) == ".git" && view.IsFolder(files.Child(dir, "objects")) && !view.IsMounted(dir)
}

func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

// content returns a file's text. For a file larger than maxSize it returns the start and an error.
func (a *Auditor) content(path string) (*files.File, error) {
	file := a.view.Read(path)
	if !errors.Is(file.Err, files.ErrTooLarge) {
		return file, file.Err
	}
	stream, err := a.view.Open(path)
	if err != nil {
		return file, cause(err)
	}
	defer stream.Close()
	data, err := io.ReadAll(io.LimitReader(stream, maxSize))
	if err == nil && stream.Size() > maxSize {
		err = message.Errorf("everything after its first %d MiB", maxSize>>20)
	}
	return &files.File{Text: string(data)}, err
}

func (r *reader) file(path string, as schema.Role) {
	if !r.admits(path, as) {
		return
	}
	if _, known := r.order[path]; !known {
		r.order[path] = len(r.order)
	}
	if r.via == "" {
		r.via = path
		defer func() { r.via = "" }()
	}
	if as != asBundled {
		r.understood[r.view.Real(path)] = true
	} else if r.mayBeSettings(path) {
		r.possibleSettings = append(r.possibleSettings, path)
	}
	file, err := r.content(path)
	if err != nil {
		r.unread(path, message.Of(err))
	}
	if as == schema.Commands || as == schema.Subagents {
		file = file.WithLineFeeds() // some runtimes end a line at a lone CR
	}
	s := r.sourceOf(path, file)
	switch as {
	case asBundled, asScript:
		s.byContent(as == asScript)
		return
	case schema.Commands, schema.Subagents:
		s.prompt(as == schema.Subagents)
	default:
		s.settings(as)
	}
	s.hiddenCharacters()
}

// follow reads the file that a text names, if there is one: it may be outside
// the folder, or be run whatever its name says.
func (s *source) follow(written string, as schema.Role) {
	if path, ok := s.locate(written); ok {
		s.file(path, as)
	}
}

// locate returns the file that a command or prose names.
func (s *source) locate(written string) (path string, ok bool) {
	const steps = 4 // it asks the disk
	if !s.searches(steps) {
		return "", false
	}
	dirs := slices.Compact([]string{s.origin.base, s.dir, files.Parent(s.path)})
	if strings.HasPrefix(written, "$") {
		// The variable may stand for the plugin or project around a skill.
		_, written, _ = strings.Cut(written, "/")
		for dir := range files.Upward(files.Parent(s.path)) {
			if within(s.reach, s.view.Real(dir)) {
				dirs = append(dirs, dir)
			}
		}
	}
	if written == "" || filepath.IsAbs(written) {
		return "", false
	}
	for _, dir := range dirs {
		if path := filepath.Join(dir, filepath.FromSlash(written)); s.view.IsFile(path) {
			return path, true
		}
	}
	return "", false
}

// source is the file that is being read.
type source struct {
	*reader
	path, src string
	whole     *files.File
	spent     int // see affords
	steps     int // see searches

	inFrontmatter bool
	setInExample  map[string]bool // the variables that earlier code blocks assign
}

func (r *reader) sourceOf(path string, file *files.File) *source {
	return &source{reader: r, path: path, src: file.Text, whole: file, setInExample: map[string]bool{}}
}

func (s *source) add(group Group, offset int, what message.Message) {
	s.record(Ability{Group: group, Text: what, Path: s.path, Line: s.line(offset)})
}

// addName adds an ability that is only a name or a quotation from the file.
func (s *source) addName(group Group, offset int, name string) {
	s.record(Ability{Group: group, Text: message.Verbatim(name), Name: name, Path: s.path, Line: s.line(offset)})
}

// addListed adds something that was not read, with its series or its content.
func (s *source) addListed(a Ability, offset int) {
	a.Group, a.Path, a.Line = Unread, s.path, s.line(offset)
	s.record(a)
}

func (s *source) line(offset int) int {
	mapper := memo.Of(&s.whole.Derived, mapperKey{}, func() *text.Mapper { return text.NewMapper(s.src, text.Bytes) })
	return mapper.Position(offset).Line + 1
}

// The plugins of a marketplace share its mapper.
type mapperKey struct{}

// searches counts steps of work on the file, and reports whether it may go on.
// A step is one match of a pattern, or 8 bytes of shell code.
func (s *source) searches(steps int) bool {
	const maxSteps = 100_000
	if s.steps > maxSteps {
		return false
	}
	s.steps += steps
	if s.steps > maxSteps {
		s.unread(s.path, message.New("it has too many commands, addresses and comments to search them all"))
	}
	return true
}

// ownsFolder reports whether a skill file bundles the other files in its folder. A flat skill does not.
func ownsFolder(view *files.View, path string) bool {
	return isSkillName(filepath.Base(path)) || filepath.Base(path) == filepath.Base(files.Parent(path))+".md" || isOtherMain(view, path)
}

func isSkillName(name string) bool { return strings.EqualFold(name, skill.FileName) }
