package claudecode

import "skillsp/schema"

var (
	skillVariables = []schema.Variable{
		argumentsVariable, skillFolderVariable, projectVariable, sessionVariable, effortVariable, pluginRootVariable, pluginDataVariable,
	}
	commandVariables = []schema.Variable{
		argumentsVariable, projectVariable, sessionVariable, effortVariable, pluginRootVariable, pluginDataVariable,
	}
	subagentVariables = []schema.Variable{onlyInPlugins(projectVariable), pluginRootVariable, pluginDataVariable}
)

var (
	argumentsVariable = schema.Variable{
		Name: "$ARGUMENTS", Meaning: schema.AllArguments, Mistakes: []string{"${ARGUMENTS}"},
		Help: "All arguments, as typed. `$ARGUMENTS[0]` and `$0` are the first argument.",
	}
	skillFolderVariable = schema.Variable{
		Name: "${CLAUDE_SKILL_DIR}", Meaning: schema.SkillFolder, Mistakes: []string{"$CLAUDE_SKILL_DIR", schema.BaseDir},
		Help: "The skill's folder.",
	}
	projectVariable    = schema.Variable{Name: "${CLAUDE_PROJECT_DIR}", Meaning: schema.ProjectFolder, Help: "The project's folder."}
	sessionVariable    = schema.Variable{Name: "${CLAUDE_SESSION_ID}", Help: "The ID of the session."}
	effortVariable     = schema.Variable{Name: "${CLAUDE_EFFORT}", Help: "The current reasoning effort level."}
	pluginRootVariable = schema.Variable{
		Name: "${CLAUDE_PLUGIN_ROOT}", Meaning: schema.PluginFolder, PluginOnly: true, Help: "The plugin's folder.",
	}
	pluginDataVariable = schema.Variable{
		Name: "${CLAUDE_PLUGIN_DATA}", PluginOnly: true, Help: "The folder where the plugin stores its data.",
	}
)

func onlyInPlugins(v schema.Variable) schema.Variable {
	v.PluginOnly = true
	return v
}
