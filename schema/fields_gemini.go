package schema

var geminiCLIFields = []Field{
	{
		Name: "name", Type: String, Required: true, Strict: true,
		Help: "The skill's ID and its slash command; the folder's name plays no part. A colon, a slash or another character that a file name cannot hold becomes a hyphen.",
	},
	{
		Name: "description", Type: String, Required: true, Strict: true,
		Help: "What the model chooses the skill by, never cut. Without it the skill is skipped, with no message.",
	},
}
