// Package catalog reads the index.json of an HTTP catalog of skills, on the
// disk or from a server. It knows nothing about the content of a skill file.
package catalog

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// IndexName is the name of the file that makes a folder a catalog.
const IndexName = "index.json"

const mainName = "SKILL.md"

// Index is what was understood of an index.json.
type Index struct {
	Entries  []Entry
	Problems []Problem
	Unread   error // the limit or failure that stopped skillsp from reading it
}

// Entry is one folder of a catalog.
type Entry struct {
	Name    *tree.Node // a string that is one folder name
	Files   *tree.Node // a list; nil if it could not be read
	Dropped bool
}

// Problem is an error that stops one entry, or the whole index, from loading.
type Problem struct {
	tree.Problem
	Fatal    bool // no entry loads
	Inferred bool // known only from OpenCode's source
}

// indexOf reads an index. It continues after a problem, to find the other problems.
func indexOf(src string, doc tree.Document) *Index {
	x := &Index{}
	for _, p := range doc.Problems {
		if p.Limit {
			return &Index{Unread: message.Errorf("%s", p.Cause)}
		}
		x.Problems = append(x.Problems, Problem{Problem: p, Fatal: true})
	}
	if len(x.Problems) > 0 {
		return x
	}
	skills := doc.Root.Get("skills")
	if !skills.Is(tree.List) {
		x.addFatal(text.LineAt(src, 0), message.New(`it has no "skills" list`), message.New(`Write {"skills": [{"name": …, "files": […]}]}.`))
		return x
	}
	x.plainJSON(src)
	for _, item := range skills.Items {
		x.entry(item)
	}
	return x
}

func (x *Index) addFatal(span text.Span, cause, advice message.Message) *Problem {
	x.Problems = append(x.Problems, Problem{Problem: tree.Problem{Span: span, Cause: cause, Advice: advice}, Fatal: true})
	return &x.Problems[len(x.Problems)-1]
}

func (x *Index) addEntryProblem(span text.Span, cause, advice message.Message) *Problem {
	problem := x.addFatal(span, cause, advice)
	problem.Fatal = false
	return problem
}

// plainJSON reports the syntax that a settings file allows but an index does not: comments and trailing commas.
func (x *Index) plainJSON(src string) {
	bare := strings.TrimPrefix(src, text.BOM)
	var broken *json.SyntaxError
	if !errors.As(json.Unmarshal([]byte(bare), new(json.RawMessage)), &broken) {
		return
	}
	at := max(len(src)-len(bare)+int(broken.Offset)-1, 0)
	before := strings.TrimRight(src[:at], " \t\r\n")
	if strings.HasSuffix(before, ",") && strings.IndexByte("]}", src[at]) >= 0 {
		comma := text.Span{Start: len(before) - 1, End: len(before)}
		problem := x.addFatal(comma, message.New("plain JSON allows no comma after the last item"), message.New("Remove it."))
		problem.Repair, problem.Title = &text.Edit{Span: comma}, message.New("Remove the comma")
	} else {
		x.addFatal(text.Span{Start: at, End: max(at, text.LineAt(src, at).End)},
			message.New("plain JSON allows no comments"), message.New("Remove it."))
	}
}

func (x *Index) entry(item *tree.Node) {
	if !item.Is(tree.Map) {
		x.addFatal(item.Span, message.New("an entry is %s", item.Kind.Message()), message.New(`Write {"name": …, "files": […]}.`))
		return
	}
	x.version(item.Get("version"))
	named, listed := x.required(item, "name", tree.String), x.required(item, "files", tree.List)
	e := Entry{Name: item.Get("name")}
	before := len(x.Problems)
	if named && (strings.Contains(e.Name.Text, "/") || unsafeSegment(e.Name.Text)) {
		problem := x.addEntryProblem(e.Name.Span, message.New("the name %s is not one folder name", text.Quote(e.Name.Text)),
			message.New("Use the name of the skill's folder next to %s.", IndexName))
		problem.Inferred = true
		named = false
	}
	if listed {
		e.Files = item.Get("files")
		for _, file := range e.Files.Items {
			x.file(file)
		}
	}
	if named && listed && len(x.Problems) == before && len(e.Skills()) == 0 {
		x.addEntryProblem(e.Files.Span, message.New("files lists neither %s nor %s.md", mainName, text.Excerpt(e.Name.Text)),
			message.New("Add the skill's own file."))
	}
	e.Dropped = len(x.Problems) > before
	if named {
		x.Entries = append(x.Entries, e)
	}
}

func (x *Index) required(item *tree.Node, key string, kind tree.Kind) bool {
	switch value := item.Get(key); {
	case value == nil:
		x.addFatal(text.Span{Start: item.Span.Start, End: item.Span.Start + 1},
			message.New("an entry has no %s", key), message.New("Add it, as %s.", kind.Message()))
	case value.Kind != kind:
		x.addFatal(value.Span, message.New("%s is %s", key, value.Kind.Message()), message.New("Make it %s.", kind.Message()))
	default:
		return true
	}
	return false
}

func (x *Index) version(value *tree.Node) {
	if value == nil || value.Kind == tree.String {
		return
	}
	problem := x.addFatal(value.Span, message.New("version is %s, not a string", value.Kind.Message()),
		message.New("Write a string, or leave it out."))
	if value.Kind == tree.Number {
		quoted := `"` + value.Text + `"`
		problem.Advice = message.New("Write %s.", quoted)
		problem.Title = message.New("Put the version in quotes")
		problem.Repair = &text.Edit{Span: value.Span, New: quoted}
	}
}

func (x *Index) file(file *tree.Node) {
	if !file.Is(tree.String) {
		x.addFatal(file.Span, message.New("an item of files is %s", file.Kind.Message()), message.New("Write the file's path as a string."))
	} else if problem, inferred := pathProblem(file); !problem.Cause.IsZero() {
		x.Problems = append(x.Problems, Problem{Problem: problem, Inferred: inferred})
	}
}

// FatalProblem returns the first problem that stops all entries from loading.
func (x *Index) FatalProblem() (Problem, bool) {
	if i := slices.IndexFunc(x.Problems, func(f Problem) bool { return f.Fatal }); i >= 0 {
		return x.Problems[i], true
	}
	return Problem{}, false
}

// lists reports whether the entry names a file, in exact case.
func (e Entry) lists(path string) bool {
	return slices.ContainsFunc(e.Files.Elements(), func(file *tree.Node) bool { return file.Str() == path })
}

// Skills returns the files at the top of the entry that load as skills, sorted.
// The entry's folder becomes a source of skills, so without a SKILL.md all its Markdown files load.
func (e Entry) Skills() []string {
	if e.lists(mainName) {
		return []string{mainName}
	}
	if !e.lists(e.Name.Text + ".md") {
		return nil
	}
	var names []string
	for _, file := range e.Files.Items {
		name := file.Str()
		if strings.HasSuffix(name, ".md") && name[0] != '.' && !strings.Contains(name, "/") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
