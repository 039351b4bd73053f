package engine

import (
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/schema/rule"
)

// GarbleEffect is what a runtime does that reads any file as UTF-8.
var GarbleEffect = message.New("garble the text")

// Garbled returns the note on a file that is not UTF-8, for a runtime that reads on.
func Garbled(src string) (Note, bool) {
	p, ok := tree.NotUTF8(src)
	return Note{Rule: rule.FileEncoding, Span: p.Span, Impact: Alters, Effect: GarbleEffect, Cause: p.Cause, Advice: p.Advice}, ok
}
