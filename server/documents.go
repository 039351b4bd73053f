package server

import (
	"errors"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
)

// document is a file that is open in the editor.
type document struct {
	uri     uri.URI
	version int32
	opening int    // tells a file that was closed and opened again from its earlier self
	text    string // as the editor holds it
	// hiddenBOM says that the file starts with a byte-order mark which the
	// editor took off, and will put back. The runtimes see it.
	hiddenBOM bool
	movedAway bool // its file has another path now, so the snapshot does not have it

	published, checked milestone // it has had diagnostics of any kind; it has had all
}

func (st *state) store(path string, doc document) {
	doc.movedAway = false
	st.open[path] = doc
	content := doc.text
	if doc.hiddenBOM && !strings.HasPrefix(content, text.BOM) {
		content = text.BOM + content
	}
	st.snapshot = st.snapshot.WithBuffers(map[string]string{path: content})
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

func hidesBOM(path, buffer string) bool {
	return !strings.HasPrefix(buffer, text.BOM) && strings.HasPrefix(files.NewView().Read(path).Text, text.BOM)
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if path, ok := pathOf(item.URI); ok {
		s.update(func(st *state) {
			st.edited = path
			st.openings++
			s.refetch.raise()
			st.close(path)
			st.store(path, document{
				uri: item.URI, version: item.Version, opening: st.openings, text: item.Text,
				hiddenBOM: hidesBOM(path, item.Text), published: s.newMilestone(), checked: s.newMilestone(),
			})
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
		return errors.New(path + " is not open")
	}
	s.update(func(st *state) {
		doc := st.open[path]
		doc.version = params.TextDocument.Version
		for _, change := range params.ContentChanges {
			switch change := change.(type) {
			case *protocol.TextDocumentContentChangeWholeDocument:
				doc.text = change.Text
			case *protocol.TextDocumentContentChangePartial:
				span := literalMapper(doc.text, st.can.unit).span(change.Range)
				doc.text = text.Apply(doc.text, []text.Edit{{Span: span, New: change.Text}})
			}
		}
		st.edited = path
		st.store(path, doc)
	})
	return nil
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) error {
	if path, ok := pathOf(params.TextDocument.URI); ok {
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
