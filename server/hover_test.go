package server

// MarkHover checks that the hover at a place contains each text, and none that
// starts with "!". Given no text, it expects no hover.
func (e *editor) MarkHover(place string, wants ...string) {
	var got *struct{ Contents struct{ Value string } }
	e.call("textDocument/hover", e.at(place), &got)
	if (got == nil) != (len(wants) == 0) {
		e.fail("got %+v", got)
	}
	if got != nil {
		e.match(got.Contents.Value, wants)
	}
}
