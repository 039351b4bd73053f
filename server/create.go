package server

import (
	"errors"
	"slices"

	"go.lsp.dev/uri"

	"skillsp/analysis/scaffold"
	"skillsp/internal/message"
	"skillsp/internal/save"
	"skillsp/schema/config"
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
		return nil, cannotCreate(st.inEditorsTerms(err))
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
	Field   string  `json:"field"`
	Message string  `json:"message"`
	Remedy  *remedy `json:"remedy,omitempty"`
}

// remedy is what an editor can offer for a problem: a new value of the runtimes setting, or a file to open.
type remedy struct {
	Title    string   `json:"title"`
	Runtimes []string `json:"runtimes,omitempty"`
	URI      uri.URI  `json:"uri,omitempty"`
}

// checkNew says what create would refuse, and creates nothing.
func checkNew(st *state, request *newSkill) (*newProblem, error) {
	launch, err := st.launchNear(request.URI)
	if err != nil {
		return nil, cannotCreate(err)
	}
	field, problem := scaffold.InvalidField(st.snapshot, launch, request.Request)
	if problem == nil {
		return nil, nil
	}
	return &newProblem{field, inert(st.inEditorsTerms(problem).Error()), st.remedyFor(problem)}, nil
}

// inEditorsTerms blames the editor's setting where that names the runtimes, since .skillsp.yaml then has no effect on them.
func (st *state) inEditorsTerms(problem error) error {
	if left, ok := errors.AsType[scaffold.LeftOutError](problem); ok && len(st.settings.Runtimes) > 0 {
		return message.Errorf("the setting skillsp.runtimes leaves out %s, so the skill would not be checked for it; add %s to that setting",
			left.Runtime.Title, left.Runtime.Name)
	}
	return problem
}

func (st *state) remedyFor(problem error) *remedy {
	left, ok := errors.AsType[scaffold.LeftOutError](problem)
	switch {
	case !ok:
		return nil
	case len(st.settings.Runtimes) > 0:
		title := message.New("Add %s for This Workspace", left.Runtime.Title)
		return &remedy{Title: title.String(), Runtimes: append(slices.Clip(st.settings.Runtimes), left.Runtime.Name)}
	default:
		return &remedy{Title: message.New("Open %s", config.FileName).String(), URI: uri.File(left.Config.Full)}
	}
}

func cannotCreate(cause error) error {
	return refusal(message.New("Cannot create the skill: %s.", cause))
}
