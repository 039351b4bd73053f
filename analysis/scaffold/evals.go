package scaffold

import (
	"fmt"
	"path/filepath"

	"skillsp/internal/change"
	"skillsp/schema/evals"
)

// Not evals.json, which other tools write in another shape.
const evalsName = "trigger.json"

const evalsTemplate = `[
  { "query": "%s", "should_trigger": true },
  { "query": "%s", "should_trigger": false }
]
`

// evalsFile returns two requests that are valid for any skill, for the author to add to.
func evalsFile(dir string, request Request) change.Create {
	template := request.template()
	// An accepted name needs no escapes.
	content := fmt.Sprintf(evalsTemplate, fmt.Sprintf(template.OwnRequest, request.Name), template.OtherRequest)
	return change.Create{Path: filepath.Join(dir, evals.Folder, evalsName), Text: content}
}
