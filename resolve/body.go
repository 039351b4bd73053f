package resolve

// rewriting is what a runtime does to a body before the model gets it.
type rewriting struct{}
