package server

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// document is a file that is open in the editor.
type document struct {
	uri     uri.URI
	version int32
	opening int    // it differs each time that a file is opened
	text    string // as the editor has it

	file      savedFile // as it was last seen on the disk
	saved     *string   // the last text that agreed with the file; nil if none has
	movedAway bool      // its file has another path now

	published, checked milestone // it has had diagnostics of any kind; it has had all
}

// savedFile is what the disk has for a document.
type savedFile struct {
	text    string
	missing bool
}

func readSaved(disk *files.View, path string) savedFile {
	return savedFile{disk.Read(path).Text, !disk.Exists(path)}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// matches reports whether the file has a buffer's text, apart from what an editor
// changes as it opens one: the byte-order mark, the line ends and a final newline.
func (f savedFile) matches(buffer string) bool {
	plain := func(s string) string {
		return strings.TrimSuffix(lineEnds.Replace(strings.TrimPrefix(s, text.BOM)), "\n")
	}
	return !f.missing && plain(f.text) == plain(buffer)
}

// isGone reports whether the document is only a tab that its file has left
// behind. The snapshot does not have it. One with unsaved work is not gone,
// and neither is one that was never saved.
func (doc document) isGone() bool {
	return doc.movedAway || doc.file.missing && doc.saved != nil && *doc.saved == doc.text
}

// content is the text that a runtime would see. An editor takes a byte-order mark off, and puts it back.
func (doc document) content() string {
	if strings.HasPrefix(doc.file.text, text.BOM) && !strings.HasPrefix(doc.text, text.BOM) {
		return text.BOM + doc.text
	}
	return doc.text
}

// store keeps a document, and has the snapshot follow it.
func (st *state) store(path string, doc document) {
	if doc.file.matches(doc.text) {
		doc.saved = new(doc.text)
	}
	old, wasOpen := st.open[path]
	st.open[path] = doc
	comesOrGoes := wasOpen && old.isGone() != doc.isGone()
	if comesOrGoes {
		st.nonEditChanges++
	}
	switch {
	case doc.isGone() && comesOrGoes:
		st.snapshot = st.snapshot.WithoutBuffer(path)
	case !doc.isGone() && (!wasOpen || comesOrGoes || old.content() != doc.content()):
		st.snapshot = st.snapshot.WithBuffers(map[string]string{path: doc.content()})
	}
}

// subjectOf returns the file on whose behalf an open one is checked.
func (st *state) subjectOf(path string) (string, bool) {
	if st.open[path].isGone() {
		return "", false
	}
	return st.snapshot.Subject(path)
}

// close takes a document off the open ones, and frees the requests that wait for it.
func (st *state) close(path string) {
	if doc, open := st.open[path]; open {
		doc.checked.reach()
		doc.published.reach()
		delete(st.open, path)
		st.closings++
	}
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if path, ok := pathOf(item.URI); ok {
		s.update(func(st *state) {
			st.edited = path
			st.openings++
			s.refetch.raise()
			st.close(path)
			doc := document{
				uri: item.URI, version: item.Version, opening: st.openings, text: item.Text,
				file: readSaved(files.NewView(), path), published: s.newMilestone(), checked: s.newMilestone(),
			}
			if !change.IsUTF8(doc.file.text) {
				doc.saved = &item.Text // the editor has decoded it, so the two cannot be compared
			}
			st.store(path, doc)
		})
	}
	return nil
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	path, ok := pathOf(params.TextDocument.URI)
	if !ok {
		return nil
	}
	if _, open := s.current.Load().open[path]; !open {
		return message.Errorf("%s is not open", path)
	}
	s.update(func(st *state) {
		doc := st.open[path]
		doc.version = params.TextDocument.Version
		doc.movedAway = false
		for _, edit := range params.ContentChanges {
			switch edit := edit.(type) {
			case *protocol.TextDocumentContentChangeWholeDocument:
				doc.text = edit.Text
			case *protocol.TextDocumentContentChangePartial:
				span := literalMapper(doc.text, st.can.unit).span(edit.Range)
				doc.text = text.Apply(doc.text, []text.Edit{{Span: span, New: edit.Text}})
			}
		}
		st.edited = path
		st.store(path, doc)
	})
	return nil
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) error {
	if path, ok := pathOf(params.TextDocument.URI); ok {
		s.update(func(st *state) {
			if doc, open := st.open[path]; open {
				doc.saved = new(doc.text)
				st.store(path, doc)
			}
		})
		s.forget(path)
	}
	return nil
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	if path, ok := pathOf(params.TextDocument.URI); ok {
		s.update(func(st *state) {
			st.close(path)
			st.nonEditChanges++
			st.snapshot = st.snapshot.WithoutBuffer(path)
		})
	}
	return nil
}
