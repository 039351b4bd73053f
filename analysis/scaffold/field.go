package scaffold

import "skillsp/analysis/workspace"

// These valid values replace the author's, one after the other, to find out which of those causes the error.
const (
	validName        = "your-new-skill" // a message may show it
	validDescription = "Winds the tower clock. Use when the user asks to wind the tower clock."
)

// InvalidField returns why Plan refuses a request, and the first of "runtime", "name"
// and "description" that has to change. A form may ask before the later ones are filled in.
func InvalidField(snapshot *workspace.Snapshot, launch string, request Request) (field string, err error) {
	_, err = Plan(snapshot, launch, request)
	if err == nil {
		return "", nil
	}
	request.Description = validDescription
	_, nameErr := Plan(snapshot, launch, request)
	if nameErr == nil {
		return "description", err
	}
	request.Name = validName
	if _, runtimeErr := Plan(snapshot, launch, request); runtimeErr != nil {
		return "runtime", runtimeErr
	}
	return "name", nameErr
}
