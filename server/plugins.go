package server

import (
	"go.lsp.dev/protocol"

	"skillsp/server/internal/views"
)

type pluginOption struct {
	Name   string `json:"name"`
	Folder string `json:"folder"`
	Own    bool   `json:"own"`
	Chosen bool   `json:"chosen"`
}

type pluginOptions struct {
	Text    string         `json:"text"`
	Plugins []pluginOption `json:"plugins"`
}

func plugins(st *state, params *protocol.TextDocumentIdentifier) (pluginOptions, error) {
	path, _ := pathOf(params.URI)
	answer := pluginOptions{views.PluginsNote(st.snapshot, path), []pluginOption{}}
	for _, option := range views.PluginOptions(st.snapshot, path) {
		answer.Plugins = append(answer.Plugins, pluginOption(option))
	}
	return answer, nil
}
