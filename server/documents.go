package server

import (
	"errors"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/internal/files"
	"skillsp/internal/text"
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
}

func (st *state) store(path string, doc document) {
	st.open[path] = doc
	content := doc.text
	if doc.hiddenBOM && !strings.HasPrefix(content, text.BOM) {
		content = text.BOM + content
	}
	st.snapshot = st.snapshot.WithBuffers(map[string]string{path: content})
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
			s.saved.raise()
			st.store(path, document{item.URI, item.Version, st.openings, item.Text, hidesBOM(path, item.Text)})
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
			delete(st.open, path)
			st.upheavals++
			st.snapshot = st.snapshot.WithoutBuffer(path)
		})
	}
	return nil
}
