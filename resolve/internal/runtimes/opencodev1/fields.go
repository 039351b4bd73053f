package opencodev1

import (
	"skillsp/resolve/internal/runtimes/opencode"
	"skillsp/schema"
)

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true,
		Help: "The skill's ID, exactly as written. The folder's name is not used.",
	},
	opencode.DescriptionField,
}
