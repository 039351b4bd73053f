package spec

import "skillsp/schema"

var skillFields = schema.Fields{
	{
		Name: "name", Type: schema.String, Required: true, Strict: true, MaxLength: 64,
		Help: "The skill's ID: lowercase letters and digits, joined by single hyphens. It must equal the folder's name.",
	},
	{
		Name: "description", Type: schema.String, Required: true, Strict: true, MaxLength: 1024,
		Help: "What the skill does and when to use it. The model uses this text to choose the skill.",
	},
	{Name: "license", Type: schema.String, Inert: true, Help: "The name of a license, or of a bundled license file."},
	{
		Name: "compatibility", Type: schema.String, MaxLength: 500, Inert: true,
		Help: "What the skill needs from its environment, such as programs or network access.",
	},
	{Name: "metadata", Type: schema.Map, Inert: true, Help: "Your own keys, each with a string value."},
	{
		Name: "allowed-tools", Type: schema.String | schema.List, Inert: true,
		Help: "Tools to approve in advance, separated by spaces. This field is experimental, and runtimes handle it differently.",
	},
}
