package server

import (
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/uri"
)

type buffer struct {
	text    string
	version int
}

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type extent struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string
	Range extent
}

func diskPath(file string) string { return capitalDrive(uri.URI(file).FsPath()) }

// content returns a file as an editor shows it: without a byte-order mark.
func (e *editor) content(file string) string {
	if b := e.buffers[file]; b != nil {
		return b.text
	}
	data, _ := os.ReadFile(diskPath(file))
	return strings.TrimPrefix(string(data), "\uFEFF")
}

func (e *editor) position(src string, offset int) position {
	line := src[strings.LastIndexByte(src[:offset], '\n')+1 : offset]
	p := position{strings.Count(src[:offset], "\n"), len(line)}
	if e.encoding == "utf-16" {
		p.Character = len(utf16.Encode([]rune(line)))
	}
	return p
}

func (e *editor) offset(src string, p position) int {
	for offset := range src + " " {
		if e.position(src, offset) == p {
			return offset
		}
	}
	e.fail("%v is no position in %q", p, src)
	return 0
}

func (e *editor) covered(file string, r extent) string {
	src := e.content(file)
	return src[e.offset(src, r.Start):e.offset(src, r.End)]
}

func (e *editor) find(part string) int {
	src := e.content(e.file)
	if n := strings.Count(src, part); n != 1 {
		e.fail("%q occurs %d times in:\n%s", part, n, src)
	}
	return strings.Index(src, part)
}

// at returns the parameters of a request about a place in the current file.
func (e *editor) at(place string) object {
	offset := e.find(strings.Replace(place, "‸", "", 1)) + max(strings.Index(place, "‸"), 0)
	return object{"textDocument": object{"uri": e.file}, "position": e.position(e.content(e.file), offset)}
}

// MarkIn makes a file the current one.
func (e *editor) MarkIn(name string) { e.file = e.uri(name) }

// MarkOpen opens a file, with the given text or the disk's, and makes it the current one.
func (e *editor) MarkOpen(name string, unsaved ...string) {
	e.MarkIn(name)
	b := &buffer{e.content(e.file), 1}
	if len(unsaved) > 0 {
		b.text = unsaved[0]
	}
	e.buffers[e.file] = b
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.file, "languageId": "markdown", "version": 1, "text": b.text}})
}

// MarkClose closes the current file without saving it.
func (e *editor) MarkClose() {
	delete(e.buffers, e.file)
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.file}})
}

// MarkSave saves the current file.
func (e *editor) MarkSave() {
	e.write(e.file, e.buffers[e.file].text)
	e.notify("textDocument/didSave", object{"textDocument": object{"uri": e.file}})
}

// MarkEdit replaces a text in the current file.
func (e *editor) MarkEdit(old, replacement string) {
	start := e.find(old)
	e.replace(e.file, start, start+len(old), replacement)
}

// MarkType types after a text, with a message for each character.
func (e *editor) MarkType(after, typed string) {
	start := e.find(after) + len(after)
	for i, r := range typed {
		e.replace(e.file, start+i, start+i, string(r))
	}
}

func (e *editor) replace(file string, start, end int, replacement string) {
	src, b := e.content(file), e.buffers[file]
	next := src[:start] + replacement + src[end:]
	if b == nil {
		e.write(file, next)
		return
	}
	b.text = next
	b.version++
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": file, "version": b.version},
		"contentChanges": []object{{"range": extent{e.position(src, start), e.position(src, end)}, "text": replacement}},
	})
}

// MarkText checks that the current file contains each text, and none that starts with "!".
func (e *editor) MarkText(wants ...string) { e.match(e.content(e.file), wants) }

// MarkDisk checks all that a file contains on the disk or, given no text, that there is none.
func (e *editor) MarkDisk(name string, want ...string) {
	data, err := os.ReadFile(diskPath(e.uri(name)))
	if (err == nil) != (len(want) > 0) || string(data) != strings.Join(want, "") {
		e.fail("got %q, %v", data, err)
	}
}

// MarkWrite writes a file on the disk, and tells the server nothing.
func (e *editor) MarkWrite(name, content string) { e.write(e.uri(name), content) }

func (e *editor) write(file, content string) {
	e.must(os.MkdirAll(filepath.Dir(diskPath(file)), 0o755))
	e.must(os.WriteFile(diskPath(file), []byte(content), 0o644))
}

// MarkRemove deletes a file or a folder, and tells the server nothing.
func (e *editor) MarkRemove(name string) { e.must(os.RemoveAll(diskPath(e.uri(name)))) }

// MarkMove renames a file or a folder, and tells the server nothing.
func (e *editor) MarkMove(from, to string) {
	e.must(os.Rename(diskPath(e.uri(from)), diskPath(e.uri(to))))
}
