package sidcode

import (
	"slices"

	"skillsp/schema"
)

var commandVariables = []schema.Variable{
	{Name: "$ARGUMENTS", Meaning: schema.AllArguments, Help: "All arguments, as typed. `$1` is the first argument; there is no `$0` or `$ARGUMENTS[0]`."},
	{Name: "{{args}}", Meaning: schema.AllArguments, Ambiguous: true, Help: "All arguments, as typed."},
}

var skillVariables = slices.Concat(commandVariables, []schema.Variable{
	{Name: "${SKILL_DIR}", Meaning: schema.SkillFolder, Help: "The skill's folder."},
	{Name: "${CLAUDE_SKILL_DIR}", Meaning: schema.SkillFolder, Help: "The skill's folder."},
	{Name: "${SESSION_ID}", Ambiguous: true, Help: "The ID of the session."},
	{Name: "${CLAUDE_SESSION_ID}", Help: "The ID of the session."},
})
