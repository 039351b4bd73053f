package server

import (
	"go.lsp.dev/uri"

	"skillsp/analysis/scaffold"
	"skillsp/internal/message"
	"skillsp/internal/save"
)

const newCommand = name + ".new"

type newSkill struct {
	scaffold.Request
	URI uri.URI `json:"uri"` // a file of the project; the default is the first workspace folder
}

// create writes a skill, and returns its files, SKILL.md first.
func (s *server) create(st *state, request *newSkill) (made []uri.URI, err error) {
	launch, err := st.launchNear(request.URI)
	if err != nil {
		return nil, cannotCreate(err)
	}
	folder, err := scaffold.Plan(st.reread().snapshot, launch, request.Request)
	if err != nil {
		return nil, cannotCreate(err)
	}
	if err := save.Folder(folder.Dir, folder.Texts()); err != nil {
		return nil, cannotCreate(err)
	}
	s.forget(folder.Dir)
	for _, create := range folder.Files {
		made = append(made, uri.File(create.Path))
	}
	return made, nil
}

func (st *state) launchNear(file uri.URI) (string, error) {
	near, ok := pathOf(file)
	if (!ok || !st.snapshot.Workspace().Contains(near)) && len(st.roots) > 0 {
		near = st.roots[0]
	} else if !ok {
		return "", message.Errorf("no folder is open")
	}
	return st.snapshot.Site(near).Launch, nil
}

type newProblem struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}

// checkNew says what create would refuse, and creates nothing.
func checkNew(st *state, request *newSkill) (*newProblem, error) {
	launch, err := st.launchNear(request.URI)
	if err != nil {
		return nil, cannotCreate(err)
	}
	if field, problem := scaffold.InvalidField(st.snapshot, launch, request.Request); problem != nil {
		return &newProblem{field, inert(problem.Error())}, nil
	}
	return nil, nil
}

func cannotCreate(cause error) error {
	return refusal(message.New("Cannot create the skill: %s.", cause))
}
