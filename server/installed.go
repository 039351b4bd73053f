package server

import (
	"cmp"

	"go.lsp.dev/protocol"

	"skillsp/analysis/installed"
	"skillsp/internal/files"
	"skillsp/server/internal/views"
)

func (s *server) installedPage(st *state, params *protocol.TextDocumentIdentifier) (page, error) {
	return st.page(s.installed(st, params)), nil
}

func (s *server) installedText(st *state, params *protocol.TextDocumentIdentifier) (string, error) {
	return s.installed(st, params).Text(), nil
}

// installed reads the disk afresh, since nobody watches the installers' records. The page is about the machine,
// so it ignores unsaved text, and the settings that say which runtimes and plugins judge the workspace.
func (s *server) installed(st *state, file *protocol.TextDocumentIdentifier) views.Report {
	path, _ := pathOf(file.URI)
	if len(st.roots) > 0 && !st.snapshot.Workspace().Contains(path) {
		path = st.roots[0]
	}
	options := s.options(st)
	options.Plugins, options.Runtimes = nil, nil
	if path = cmp.Or(options.Launch, path, s.host.Home); path == "" {
		return views.Installed(st.snapshot.View, installed.Inventory{})
	}
	options.Launch = st.snapshot.Site(path).Launch
	snapshot := st.snapshot.WithOptions(options).WithView(files.NewView())
	return views.Installed(snapshot.View, installed.Take(snapshot, options.Launch, options.Host, nil))
}
