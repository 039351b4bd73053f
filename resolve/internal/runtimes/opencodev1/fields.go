package opencodev1

import (
	"skillsp/resolve/internal/runtimes/opencode"
	"skillsp/schema"
)

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "The skill's ID, as it is written. The folder's name does not count.",
	},
	opencode.DescriptionField,
}
