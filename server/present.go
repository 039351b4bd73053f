package server

import (
	"errors"
	"os"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// present opens a text in the editor, or shows it as a message in one that cannot.
func (s *server) present(st *state, content string) {
	if st.can.showDocument {
		if path, err := s.scratch.write(content); err == nil {
			_, _ = s.client.ShowDocument(s.life, &protocol.ShowDocumentParams{URI: uri.File(path), TakeFocus: new(true)})
			return
		}
	}
	_ = s.client.ShowMessage(s.life, &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: inert(content)})
}

// scratch contains the temporary files that the editor was asked to open.
type scratch struct {
	mu    sync.Mutex
	paths []string
}

func (sc *scratch) write(content string) (string, error) {
	sc.mu.Lock()
	defer sc.mu.Unlock()
	file, err := os.CreateTemp("", "skillsp-report-*.txt")
	if err != nil {
		return "", err
	}
	sc.paths = append(sc.paths, file.Name())
	_, err = file.WriteString(content)
	return file.Name(), errors.Join(err, file.Close())
}

func (sc *scratch) clear() {
	sc.mu.Lock()
	defer sc.mu.Unlock()
	for _, path := range sc.paths {
		_ = os.Remove(path) // the system clears what is left
	}
}
