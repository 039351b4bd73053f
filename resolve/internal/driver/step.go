package driver

import (
	"skillsp/internal/message"
)

// Step is one stage on a skill's way to the model, with its outcome in words.
type Step struct {
	Name         string
	Text, Advice message.Message
	Files        []string // the other files that Text names; "" stands for the environment
}

// NoRestart is the reload step of a runtime that watches its sources.
var NoRestart = message.New("an edit needs no restart")
