package schema

import "slices"

// Variable is a placeholder that a runtime replaces in a skill's body.
type Variable struct {
	Name       string // as it is written
	Help       string
	PluginOnly bool
	inHooks    bool
}

var variables = map[string][]Variable{
	"claude-code": {
		{Name: "$ARGUMENTS", Help: "All arguments, as typed. `$ARGUMENTS[0]` and `$0` are the first."},
		{Name: "${CLAUDE_SKILL_DIR}", Help: "The skill's folder."},
		{Name: "${CLAUDE_PROJECT_DIR}", inHooks: true, Help: "The project's folder."},
		{Name: "${CLAUDE_SESSION_ID}", Help: "The ID of the session."},
		{Name: "${CLAUDE_EFFORT}", Help: "The effort level in force."},
		{Name: "${CLAUDE_PLUGIN_ROOT}", inHooks: true, Help: "The plugin's folder.", PluginOnly: true},
		{Name: "${CLAUDE_PLUGIN_DATA}", inHooks: true, Help: "The folder in which the plugin keeps its data.", PluginOnly: true},
	},
	"claude-code/command": {
		{Name: "$ARGUMENTS", Help: "All arguments, as typed. `$ARGUMENTS[0]` and `$0` are the first."},
		{Name: "${CLAUDE_PROJECT_DIR}", Help: "The project's folder."},
		{Name: "${CLAUDE_SESSION_ID}", Help: "The ID of the session."},
		{Name: "${CLAUDE_EFFORT}", Help: "The effort level in force."},
		{Name: "${CLAUDE_PLUGIN_ROOT}", Help: "The plugin's folder.", PluginOnly: true},
		{Name: "${CLAUDE_PLUGIN_DATA}", Help: "The folder in which the plugin keeps its data.", PluginOnly: true},
	},
	"claude-code/subagent": {
		{Name: "${CLAUDE_PROJECT_DIR}", Help: "The project's folder.", PluginOnly: true},
		{Name: "${CLAUDE_PLUGIN_ROOT}", Help: "The plugin's folder.", PluginOnly: true},
		{Name: "${CLAUDE_PLUGIN_DATA}", Help: "The folder in which the plugin keeps its data.", PluginOnly: true},
	},
	"sid-code/command": {
		{Name: "$ARGUMENTS", Help: "All arguments, as typed. `$1` is the first."},
		{Name: "{{args}}", Help: "All arguments, as typed."},
	},
	"sid-code": {
		{Name: "$ARGUMENTS", Help: "All arguments, as typed. `$1` is the first."},
		{Name: "{{args}}", Help: "All arguments, as typed."},
		{Name: "${SKILL_DIR}", Help: "The skill's folder."},
		{Name: "${CLAUDE_SKILL_DIR}", Help: "The skill's folder."},
		{Name: "${SESSION_ID}", Help: "The ID of the session."},
		{Name: "${CLAUDE_SESSION_ID}", Help: "The ID of the session."},
	},
}

// HookVariables returns those that a runtime sets for the commands of hooks.
func HookVariables(runtime string) []Variable {
	return slices.DeleteFunc(slices.Clone(variables[runtime]), func(v Variable) bool { return !v.inHooks })
}

// Variables returns those that a runtime replaces. The caller must not change them.
func Variables(runtime string) []Variable { return variables[runtime] }
