package skill

import "skillsp/schema"

// vocabulary replaces the vocabulary of the runtimes, which this package cannot import.
var vocabulary = schema.NewVocabulary([]schema.Catalogue{{
	Fields: schema.Fields{
		{Name: "allowed-tools", Aliases: []string{"tools"}, Type: schema.String | schema.List},
		{Name: "paths", Type: schema.String | schema.List},
		{Name: "tags", Type: schema.List},
	},
	Variables: []schema.Variable{
		{Name: "${CLAUDE_SKILL_DIR}", Meaning: schema.SkillFolder},
		{Name: "${SKILL_DIR}", Meaning: schema.SkillFolder},
	},
}}, nil)
