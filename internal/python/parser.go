package python

import "skillsp/internal/message"

// Parse reads a source. It never returns nil.
func Parse(src string) *Module {
	return &Module{Source: src, origins: origins(nil), Error: &Error{OverLimit: true, Cause: message.New("it cannot be read")}}
}
