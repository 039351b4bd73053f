package server

import (
	"slices"

	"go.lsp.dev/protocol"
)

func rootsOf(params *protocol.InitializeParams) []string {
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // some clients send nothing newer
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	return folderPaths(folders)
}

func folderPaths(folders []protocol.WorkspaceFolder) (paths []string) {
	for _, folder := range folders {
		if path, ok := pathOf(folder.URI); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	removed := folderPaths(params.Event.Removed)
	s.update(func(st *state) {
		kept := slices.DeleteFunc(slices.Clone(st.roots), func(root string) bool { return slices.Contains(removed, root) })
		st.roots = slices.Concat(kept, folderPaths(params.Event.Added))
		st.snapshot = st.snapshot.WithOptions(s.options(st))
	})
	return nil
}
