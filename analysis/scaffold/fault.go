package scaffold

import "skillsp/analysis/workspace"

// Sound values, which take the place of the author's to show which of those is at fault.
const (
	soundName        = "skill-to-come"
	soundDescription = "Winds the tower clock. Use when the user asks to wind the tower clock."
)

// FieldAtFault returns why Plan refuses a request, and the first of "runtime", "name"
// and "description" that has to change. A form may ask before the later ones are filled in.
func FieldAtFault(snapshot *workspace.Snapshot, launch string, request Request) (field string, fault error) {
	if _, fault = Plan(snapshot, launch, request); fault == nil {
		return "", nil
	}
	request.Description = soundDescription
	_, nameFault := Plan(snapshot, launch, request)
	if nameFault == nil {
		return "description", fault
	}
	request.Name = soundName
	if _, runtimeFault := Plan(snapshot, launch, request); runtimeFault != nil {
		return "runtime", runtimeFault
	}
	return "name", nameFault
}
