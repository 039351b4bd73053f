package server

import "encoding/json"

// MarkSignature checks the signature at a place, with its active parameter between « and », and followed by that
// parameter's documentation. Given no text, it expects none.
func (e *editor) MarkSignature(place string, wants ...string) {
	var got *struct {
		Signatures []struct {
			Label      string
			Parameters []struct {
				Label         json.RawMessage
				Documentation struct{ Value string }
			}
		}
		ActiveParameter int
	}
	e.call("textDocument/signatureHelp", e.at(place), &got)
	if (got == nil) != (len(wants) == 0) {
		e.fail("got %+v", got)
	}
	if got == nil {
		return
	}
	signature := got.Signatures[0]
	shown := signature.Label
	if got.ActiveParameter < len(signature.Parameters) {
		active := signature.Parameters[got.ActiveParameter]
		var columns [2]int
		if json.Unmarshal(active.Label, &columns) == nil {
			start, end := e.offset(shown, position{0, columns[0]}), e.offset(shown, position{0, columns[1]})
			shown = shown[:start] + "«" + shown[start:end] + "»" + shown[end:]
		} else {
			shown += " " + string(active.Label)
		}
		shown += "\n" + active.Documentation.Value
	}
	e.match(shown, wants)
}
