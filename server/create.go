package server

import (
	"errors"

	"go.lsp.dev/uri"

	"skillsp/internal/change"
	"skillsp/internal/scaffold"
)

const newCommand = name + ".new"

type newSkill struct {
	scaffold.Request
	URI uri.URI `json:"uri"` // a file of the project; the default is the first workspace folder
}

// create has the editor make a skill, and returns its files, SKILL.md first.
func (s *server) create(st *state, request *newSkill) (made []uri.URI, err error) {
	near, ok := pathOf(request.URI)
	if (!ok || !st.snapshot.Workspace().Holds(near)) && len(st.roots) > 0 {
		near = st.roots[0]
	} else if !ok {
		return nil, cannot("create the skill", errors.New("no folder is open"))
	}
	creates, err := scaffold.Plan(st.snapshot, st.snapshot.Site(near).Launch, request.Request)
	if err != nil {
		return nil, cannot("create the skill", err)
	}
	edit, ok := st.workspaceEdit(change.Set{Creates: creates})
	if !ok {
		return nil, cannot("create the skill", errors.New("this editor creates no files; run skillsp new"))
	}
	if result, err := s.apply(st, edit); err != nil || !result.Applied {
		return nil, cannot("create the skill", errors.New("the editor did not take the files"))
	}
	for _, create := range creates {
		made = append(made, uri.File(create.Path))
	}
	return made, nil
}
