package driver

import (
	"skillsp/internal/message"
)

// Step is one stage on a skill's way to the model, with its outcome.
// A file that its messages name is a message.Path, so that an editor can link to it.
type Step struct {
	Name         string // one of the constants below
	Text, Advice message.Message
}

// The names of the steps that the engine adds. They are also in the JSON output.
const (
	FoundStep      = "found"
	ParsedStep     = "parsed"
	IDStep         = "ID"
	CompetitorStep = "rivals"
	RulesStep      = "rules"
	LineStep       = "line"
	ListedStep     = "listed"
	ApprovalStep   = "approval"
)

// The names of the steps that a runtime may add.
const (
	GatesStep      = "gates"  // the conditions under which the skill loads
	ParametersStep = "params" // the parameters that its side files declare
	ReloadStep     = "reload" // what it takes for an edit to have an effect
	SlashStep      = "slash"  // what its slash command runs
	TextStep       = "text"   // what the listing leaves out
	TrustStep      = "trust"  // whether the user has to trust the folder
)

// Label returns the step's name as a person reads it.
func (s Step) Label() message.Message {
	if s.Name == CompetitorStep {
		return message.New("same ID")
	}
	return message.Verbatim(s.Name)
}

// NoRestart is the reload step of a runtime that watches its sources.
var NoRestart = message.New("an edit needs no restart")
